/* Small worlds for `validate --random`. Widths straddle the 64-pixel words, and bodies and brushes
 * hang over every side of the terrain. */
#include "problems/shapes/shapes.h"

#include "random/random_changes.h"
#include "yaml/fields.h"

enum {
    SPRITES = 3,
    TICKS = 8,
    TILE = 8,
};

static point draw_size(bb_random *random) {
    static const int32_t widths[] = {1, 2, 3, 5, 8, 13, 63, 64, 65, 129};
    point size = {widths[bb_random_below(random, COUNT_OF(widths))], 0};
    size.y = bb_random_between(random, 1, 6);
    return size;
}

static void add_art(bb_random *random, point size, text *yaml) {
    const uint32_t percent = 100U >> bb_random_below(random, 4);
    for (int32_t y = 0; y < size.y; y++) {
        text_add(yaml, "    ");
        for (int32_t x = 0; x < size.x; x++) {
            /* The last pixel is always solid, so that no bitmap is empty. */
            const bool last = x + 1 == size.x && y + 1 == size.y;
            text_add_char(yaml, last || bb_random_percent(random, percent) ? '#' : '.');
        }
        text_add_char(yaml, '\n');
    }
}

/* Draws a position between just clear of the terrain on one side and just clear on the other. */
static point near_terrain(bb_random *random, bb_area terrain, point size) {
    point at = {terrain.x + bb_random_between(random, -size.x, terrain.w), 0};
    at.y = terrain.y + bb_random_between(random, -size.y, terrain.h);
    return at;
}

typedef struct body_source {
    bb_area terrain;
    const point *sizes; /* of the sprites */
} body_source;

static void draw_body(const void *context, bb_random *random, bb_body_change *values) {
    const body_source *source = context;
    values->sprite = (uint32_t)bb_random_between(random, 0, SPRITES - 1);
    const point at = near_terrain(random, source->terrain, source->sizes[values->sprite]);
    const int32_t step = bb_random_percent(random, 50) ? 1 : BB_UNITS_PER_PIXEL / 2;
    values->body = (bb_body){.x = at.x * BB_UNITS_PER_PIXEL, .y = at.y * BB_UNITS_PER_PIXEL};
    values->body.dx = step * bb_random_between(random, -3, 3);
    values->body.dy = step * bb_random_between(random, -1, 1);
}

static void add_bodies(bb_random *random, random_changes *world, text *yaml) {
    text_add(yaml, "bodies:\n");
    world->body_count = (size_t)bb_random_between(random, 1, 10);
    for (size_t i = 0; i < world->body_count; i++) {
        bb_body_change values = {.fields = world->fields};
        draw_body(world->context, random, &values);
        text_add(yaml, "  - {");
        write_body_keys(&values, yaml);
    }
}

static void add_edits(bb_random *random, bb_area terrain, const point *sizes, text *yaml) {
    int32_t left = bb_random_between(random, 0, 6);
    text_add(yaml, left > 0 ? "edits:\n" : "");
    for (; left > 0; left--) {
        const int32_t sprite = bb_random_between(random, 0, SPRITES - 1);
        const point at = near_terrain(random, terrain, sizes[sprite]);
        const char *verb = bb_random_percent(random, 50) ? "draw" : "erase";
        text_format(yaml, "  - {tick: %d, %s: s%d, x: %d, y: %d}\n",
                    bb_random_between(random, 1, TICKS), verb, sprite, at.x, at.y);
    }
}

void shapes_random_world(bb_random *random, uint32_t features, text *yaml) {
    static const int32_t corners[] = {0, 0, -3, -70, 999000, -999000};
    /* A plain world needs no optional feature: tile-sized sprites, no edits, nothing negative. */
    const bool plain = bb_random_percent(random, 25);
    const int32_t corner = plain ? TILE : corners[bb_random_below(random, COUNT_OF(corners))];
    text_format(yaml, "problem: shapes\nticks: %d\nterrain:\n  x: %d\n  y: %d\n  art: |\n", TICKS,
                corner, corner);
    const point size = draw_size(random);
    add_art(random, size, yaml);
    const bb_area terrain = {corner, corner, size.x, size.y};
    point sizes[SPRITES];
    text_add(yaml, "sprites:\n");
    for (int32_t sprite = 0; sprite < SPRITES; sprite++) {
        text_format(yaml, "  s%d: |\n", sprite);
        sizes[sprite] = plain ? (point){TILE, TILE} : draw_size(random);
        add_art(random, sizes[sprite], yaml);
    }
    random_changes world = {.fields = shapes_changes.fields,
                            .ticks = TICKS,
                            .draw_body = draw_body,
                            .context = &(body_source){terrain, sizes}};
    add_bodies(random, &world, yaml);
    if (!plain) {
        add_edits(random, terrain, sizes, yaml);
    }
    write_random_changes(&world, features, random, yaml);
}
