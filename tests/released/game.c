/* Builds a belt world, steps it, edits it, and reads the items in a rectangle. */
#include <beltbench/beltbench.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    LINE_TILES = 8,
    MOST_ON_SCREEN = 64,
};

static void check(bb_status status) {
    if (status != BB_OK) {
        fprintf(stderr, "beltbench: %s\n", bb_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void draw(const bb_simulation *belts, bb_area screen) {
    bb_item items[MOST_ON_SCREEN];
    bb_answers visible = {.records = items, .capacity = MOST_ON_SCREEN};
    check(bb_read(belts, &screen, &visible));
    printf("tick %u: %zu items on screen\n", (unsigned)bb_tick(belts), visible.count);
    for (size_t i = 0; i < visible.count; i++) {
        printf("  tile [%d, %d], offset %d\n", items[i].x, items[i].y, items[i].offset);
    }
}

int main(void) {
    bb_tile tiles[LINE_TILES];
    for (int32_t x = 0; x < LINE_TILES; x++) {
        tiles[x] = (bb_tile){.x = x, .type = BB_TILE_BELT, .facing = BB_EAST, .speed = 8};
    }
    const bb_source source = {.x = 0, .every = 32};
    const bb_sink sink = {.x = LINE_TILES - 1, .every = 1};

    bb_transport_input transport = bb_default_transport_input();
    transport.sources = &source;
    transport.source_count = 1;
    transport.sinks = &sink;
    transport.sink_count = 1;

    /* The arrays must outlive the simulation. */
    bb_world world = bb_default_world(BB_TRANSPORT);
    world.tiles = tiles;
    world.tile_count = LINE_TILES;
    world.transport = &transport;

    bb_simulation *belts = NULL;
    check(bb_create(bb_find_algorithm(BB_TRANSPORT, "gap", NULL), &world, NULL, &belts));
    const bb_area screen = {.x = 2, .y = 0, .w = 2, .h = 1};
    check(bb_step(belts, 300));
    draw(belts, screen);

    /* The player picks up a belt, and the items behind it back up. */
    check(bb_edit(belts, &(bb_tile){.x = 4, .type = BB_TILE_EMPTY}, 1));
    check(bb_step(belts, 300));
    draw(belts, screen);

    bb_destroy(belts);
    return EXIT_SUCCESS;
}
