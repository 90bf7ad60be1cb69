/* The terrain comes from `terrain`, from a generator, or from the walls of a map or level. */
#include "problems/shapes/shapes.h"

#include "internal/geometry.h"
#include "yaml/fields.h"

#include <string.h>

enum {
    SLOPE_STEPS = 4, /* slopes are multiples of a quarter, up to 45 degrees */
};

/* The surface wanders in straight stretches within the lower half. */
static void generate_hills(scenario *scenario, const node *request, bb_random *random,
                           error *error) {
    bb_shapes_input *input = scenario->details;
    const int64_t w = as_integer(error, child(request, "width"), 1024, 1, BB_MAX_PIXELS);
    const int64_t h = as_integer(error, child(request, "height"), 128, 2, BB_MAX_PIXELS);
    uint8_t *pixels = new_bitmap(scenario, w, h, request, &input->terrain, error);
    int64_t surface = h * SLOPE_STEPS * 3 / 4;
    int32_t slope = 0;
    for (int64_t x = 0, left = 0; pixels != NULL && x < w; x++, left--) {
        if (left == 0) {
            slope = bb_random_between(random, -SLOPE_STEPS, SLOPE_STEPS);
            left = bb_random_between(random, 8, 48);
        }
        surface = bb_min(bb_max(surface + slope, h / 2 * SLOPE_STEPS), (h - 1) * SLOPE_STEPS);
        for (int64_t y = surface / SLOPE_STEPS; y < h; y++) {
            pixels[y * w + x] = 1;
        }
    }
    if (input->edges.w == 0) {
        input->edges = (bb_edges){(int32_t)w * BB_UNITS_PER_PIXEL, (int32_t)h * BB_UNITS_PER_PIXEL};
    }
}

const generator shapes_generators[] = {
    {"hills", "width height", "Rolling ground with slopes of up to 45 degrees", generate_hills},
    {NULL, NULL, NULL, NULL},
};

static void draw_walls(scenario *scenario, bb_area bounds, error *error) {
    bb_shapes_input *input = scenario->details;
    const int64_t tile = scenario->world.tile_pixels;
    if (bb_max(bb_abs(bounds.x), bb_abs(bounds.y)) * tile > BB_MAX_PIXELS) {
        fail_at(error, scenario->root->place,
                "the walls start more than 1,000,000 pixels from the origin");
    }
    uint8_t *pixels = new_bitmap(scenario, bounds.w * tile, bounds.h * tile, scenario->root,
                                 &input->terrain, error);
    if (pixels == NULL) {
        return;
    }
    input->terrain_x = (int32_t)(bounds.x * tile);
    input->terrain_y = (int32_t)(bounds.y * tile);
    for (size_t i = 0; i < scenario->tile_count; i++) {
        const bb_tile *wall = &scenario->tiles[i];
        for (int64_t row = 0; wall->type == BB_TILE_WALL && row < tile; row++) {
            const int64_t y = (wall->y - bounds.y) * tile + row;
            memset(pixels + y * input->terrain.w + (wall->x - bounds.x) * tile, 1, (size_t)tile);
        }
    }
}

static bool is_empty(const bb_bitmap *bitmap) {
    return bitmap->pixels == NULL ||
           memchr(bitmap->pixels, 1, (size_t)bitmap->w * (size_t)bitmap->h) == NULL;
}

void load_terrain(scenario *scenario, error *error) {
    bb_shapes_input *input = scenario->details;
    const node *terrain = child(scenario->root, "terrain");
    const place where = terrain != NULL ? terrain->key_place : scenario->root->place;
    const bb_area bounds = scenario_bounds(scenario);
    if ((terrain != NULL) + (bounds.w > 0) + (input->terrain.pixels != NULL) != 1) {
        fail_at(error, where,
                "shapes needs exactly one kind of terrain: `terrain`, `generate`, or walls from a "
                "map or level");
    } else if (terrain != NULL) {
        input->terrain = as_bitmap(scenario, terrain, "x y", error);
        input->terrain_x = as_pixels(error, child(terrain, "x"));
        input->terrain_y = as_pixels(error, child(terrain, "y"));
    } else if (bounds.w > 0) {
        draw_walls(scenario, bounds, error);
    }
    if (!failed(error) && child(scenario->root, "edits") == NULL && is_empty(&input->terrain)) {
        fail_at(error, where,
                "the terrain has no solid pixel and no `edits`, so nothing would be checked");
    }
}
