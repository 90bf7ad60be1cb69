#include "random/random_tiles.h"

#include "internal/geometry.h"
#include "random/random_changes.h"
#include "util/allocate.h"
#include "util/number.h"

enum {
    LONGEST_SIDE = 10, /* of the patch, in tiles */
    MOST_BODIES = 24,
    MOST_EDITS = 16,
    /* substep-auto takes a step for each body length, and must not run out of time. */
    MOST_BODY_LENGTHS = 4096,
};

/* A square of cells that the tiles and bodies go in. */
typedef struct patch {
    bb_random *random;
    bool belts;
    int32_t tile; /* in units */
    int32_t left, top, side;
    bool tile_sized; /* every body, for algorithms that support nothing else */
} patch;

static int32_t draw_corner(const patch *patch, int32_t whereabouts) {
    const int32_t limit = BB_MAX_UNITS / patch->tile - LONGEST_SIDE - 2;
    if (whereabouts < 4) {
        return 2;
    }
    if (whereabouts < 9) {
        return bb_random_between(patch->random, -LONGEST_SIDE, 2);
    }
    return bb_random_percent(patch->random, 50) ? limit : -limit;
}

static patch begin_patch(bb_random *random, bool belts, text *yaml) {
    static const int32_t pixels[] = {8, 8, 8, 8, 8, 16, 1, 3, 10, 127, 128, BB_MAX_TILE_PIXELS};
    const int32_t tile = pixels[bb_random_below(random, COUNT_OF(pixels))];
    patch made = {.random = random, .belts = belts, .tile = tile * BB_UNITS_PER_PIXEL};
    /* The lowest three give a world that needs no feature, which any plug-in can run. */
    const int32_t whereabouts = bb_random_between(random, 0, 9);
    made.left = draw_corner(&made, whereabouts);
    made.top = draw_corner(&made, whereabouts);
    made.side = bb_random_between(random, 2, LONGEST_SIDE);
    made.tile_sized = whereabouts < 3 || bb_random_percent(random, 10);
    text_format(yaml, "tile: %d\n", tile);
    return made;
}

/* Writes the tile's keys and the closing brace. */
static void write_tile(const patch *patch, int32_t x, int32_t y, text *yaml) {
    static const char *const facings[] = {"north", "east", "south", "west"};
    text_format(yaml, "at: [%d, %d], type: %s", x, y, patch->belts ? "belt" : "wall");
    if (patch->belts) {
        text_format(yaml, ", facing: %s", facings[bb_random_below(patch->random, 4)]);
        /* Quarters and eighths of a tile keep bodies landing on ties. */
        const int32_t speed = bb_random_percent(patch->random, 70)
                                  ? 32 * bb_random_between(patch->random, 1, 2)
                                  : bb_random_between(patch->random, 1, BB_MAX_BELT_SPEED);
        text_format(yaml, ", speed: %d", speed);
    }
    text_add(yaml, "}\n");
}

static void write_tiles(const patch *patch, text *yaml) {
    const int32_t cells = patch->side * patch->side;
    const int32_t certain = bb_random_between(patch->random, 0, cells - 1);
    const uint32_t percent = (uint32_t)bb_random_between(patch->random, 5, patch->belts ? 100 : 45);
    text_add(yaml, "tiles:\n");
    for (int32_t cell = 0; cell < cells; cell++) {
        if (cell == certain || bb_random_percent(patch->random, percent)) {
            text_add(yaml, "  - {");
            write_tile(patch, patch->left + cell % patch->side, patch->top + cell / patch->side,
                       yaml);
        }
    }
    if (bb_random_percent(patch->random, 10)) {
        text_add(yaml, "  - {");
        write_tile(patch, BB_MAX_TILE_COORDINATE, BB_MAX_TILE_COORDINATE, yaml);
    }
}

/* Edits reach a cell beyond the patch, and now and then far beyond, so that an index must grow. */
static void write_edits(const patch *patch, int32_t last_tick, text *yaml) {
    bb_random *random = patch->random;
    int32_t x = patch->left;
    int32_t y = patch->top;
    text_add(yaml, "edits:\n");
    for (int32_t left = bb_random_between(random, 1, MOST_EDITS); left > 0; left--) {
        if (bb_random_percent(random, 2)) {
            x = y = BB_MAX_TILE_COORDINATE;
        } else if (bb_random_percent(random, 80)) {
            x = patch->left + bb_random_between(random, -1, patch->side);
            y = patch->top + bb_random_between(random, -1, patch->side);
        }
        text_format(yaml, "  - {tick: %d, ", bb_random_between(random, 1, last_tick));
        if (bb_random_percent(random, 50)) {
            text_format(yaml, "at: [%d, %d], type: empty}\n", x, y);
        } else {
            write_tile(patch, x, y, yaml);
        }
    }
}

/* Draws a length of `low` to `high` tiles. Most are a multiple of a quarter tile, or one unit off.
 */
static int64_t draw_length(const patch *patch, int32_t low, int32_t high) {
    const int32_t kind = bb_random_between(patch->random, 0, 9);
    const int32_t step = kind < 2 ? 1 : patch->tile >> kind % 3;
    const int32_t steps = patch->tile / step;
    const int64_t length =
        (int64_t)bb_random_between(patch->random, low * steps, high * steps) * step;
    return kind < 8 ? length : length + bb_random_between(patch->random, -1, 1);
}

static int64_t draw_size(const patch *patch, int64_t move) {
    if (patch->tile_sized) {
        return patch->tile;
    }
    const int64_t size = draw_length(patch, 0, bb_random_percent(patch->random, 70) ? 1 : 4);
    return bb_max(size, bb_abs(move) / MOST_BODY_LENGTHS + 1);
}

static bb_box draw_box(const patch *patch, int64_t dx, int64_t dy) {
    bb_box box = {.x = draw_length(patch, patch->left - 1, patch->left + patch->side)};
    box.y = draw_length(patch, patch->top - 1, patch->top + patch->side);
    box.w = draw_size(patch, dx);
    box.h = draw_size(patch, dy);
    if (!patch->tile_sized && bb_random_percent(patch->random, 2)) {
        box.w = box.h = (int64_t)BB_MAX_UNITS;
    }
    return box;
}

static void write_body(const patch *patch, text *yaml) {
    int64_t dx = 0;
    int64_t dy = 0;
    if (!patch->belts) {
        const int32_t reach = bb_random_percent(patch->random, 70) ? 3 : 12;
        dx = draw_length(patch, -reach, reach);
        /* Some moves are exactly diagonal, so that they meet walls corner to corner. */
        dy = bb_random_percent(patch->random, 30) ? dx * bb_random_between(patch->random, -1, 1)
                                                  : draw_length(patch, -reach, reach);
        if (!patch->tile_sized && bb_random_percent(patch->random, 3)) {
            const int64_t stretch =
                (int64_t)BB_MAX_UNITS / bb_max(bb_max(bb_abs(dx), bb_abs(dy)), 1);
            dx *= stretch;
            dy *= stretch;
        }
    }
    const bb_box box = draw_box(patch, dx, dy);
    text_format(yaml, "  - {x: %s, y: %s", format_pixels(box.x).text, format_pixels(box.y).text);
    text_format(yaml, ", w: %s, h: %s", format_pixels(box.w).text, format_pixels(box.h).text);
    if (!patch->belts) {
        text_format(yaml, ", dx: %s, dy: %s", format_pixels(dx).text, format_pixels(dy).text);
    }
    text_add(yaml, "}\n");
}

static void draw_still_body(const void *context, bb_random *random, bb_body_change *values) {
    (void)random;
    const bb_box box = draw_box(context, 0, 0);
    values->body = (bb_body){
        .x = (int32_t)box.x, .y = (int32_t)box.y, .w = (int32_t)box.w, .h = (int32_t)box.h};
}

void write_random_tiles_and_bodies(bb_random *random, const tile_world *world, text *yaml) {
    const patch patch = begin_patch(random, world->belts, yaml);
    write_tiles(&patch, yaml);
    text_add(yaml, "bodies:\n");
    random_changes changes = {.fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS,
                              .ticks = world->last_tick,
                              .body_count = (size_t)bb_random_between(random, 1, MOST_BODIES),
                              .draw_body = draw_still_body,
                              .context = &patch};
    for (size_t i = 0; i < changes.body_count; i++) {
        write_body(&patch, yaml);
    }
    if (world->belts) {
        write_random_changes(&changes, world->features, random, yaml);
    }
    if ((world->features & BB_FEATURE_TILE_CHANGES) != 0 && bb_random_percent(random, 50)) {
        write_edits(&patch, world->last_tick, yaml);
    }
}
