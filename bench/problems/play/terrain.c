/* The level's pixels as boxes, for the move laws. */
#include "problems/play/play.h"

#include "internal/tile_scan.h"

#define PIXEL ((int64_t)BB_UNITS_PER_PIXEL)

/* Adds a barrier for each run of like pixels. `first` is the box that the first pixel has. */
static void add_runs(const uint8_t *row, int64_t length, bb_box first, barrier_list *found) {
    for (int64_t x = 0, run = 0; x < length; x += run) {
        for (run = 1; x + run < length && row[x + run] == row[x];) {
            run++;
        }
        if (row[x] != BB_PIXEL_EMPTY) {
            add_barrier(found, (barrier){{first.x + x * PIXEL, first.y, run * PIXEL, first.h},
                                         row[x] == BB_PIXEL_LEDGE});
        }
    }
}

/* Rows that are the same are joined, unless they have ledges, since each of those catches a fall.
 */
static void add_tile(const bb_bitmap *shape, const bb_tile *tile, bb_cell_range pixels,
                     barrier_list *found) {
    const int64_t side = shape->w;
    const int64_t left = bb_max(pixels.min_x - tile->x * side, 0);
    const int64_t length = bb_min(pixels.max_x + 1 - tile->x * side, side) - left;
    const int64_t bottom = bb_min(pixels.max_y + 1 - tile->y * side, side);
    for (int64_t y = bb_max(pixels.min_y - tile->y * side, 0), rows = 0; y < bottom; y += rows) {
        const uint8_t *row = &shape->pixels[y * side + left];
        const bool joins = memchr(row, BB_PIXEL_LEDGE, (size_t)length) == NULL;
        rows = 1;
        while (joins && y + rows < bottom && memcmp(row, row + rows * side, (size_t)length) == 0) {
            rows++;
        }
        add_runs(row, length,
                 (bb_box){(tile->x * side + left) * PIXEL, (tile->y * side + y) * PIXEL, PIXEL,
                          rows * PIXEL},
                 found);
    }
}

static void find_pixels(const void *level, bb_box area, barrier_list *found) {
    const bb_world *world = level;
    bb_tile_scan scan = bb_scan_tiles(world, bb_covered_cells(area, bb_tile_units(world)));
    for (const bb_tile *tile = NULL; (tile = bb_next_tile(&scan)) != NULL;) {
        add_tile(&world->play->shapes[world->play->tile_shapes[tile - world->tiles]], tile,
                 bb_covered_cells(area, PIXEL), found);
    }
}

terrain play_terrain(const scenario *scenario) {
    return (terrain){&scenario->world, find_pixels, scenario->world.play->climb};
}
