#include "scenario/terrain.h"

#include "internal/tile_scan.h"
#include "util/allocate.h"

void add_barrier(barrier_list *list, barrier barrier) {
    list->items = must_reserve(list->items, &list->capacity, list->count + 1, sizeof barrier);
    list->items[list->count++] = barrier;
}

static void find_tiles(const void *level, bb_box area, barrier_list *found) {
    const int64_t side = bb_tile_units(level);
    bb_tile_scan scan = bb_scan_tiles(level, bb_covered_cells(area, side));
    for (const bb_tile *tile = NULL; (tile = bb_next_tile(&scan)) != NULL;) {
        add_barrier(found, (barrier){.box = bb_cell_box(tile->x, tile->y, side)});
    }
}

terrain terrain_of_tiles(const bb_world *world) {
    return (terrain){.level = world, .find_barriers = find_tiles};
}
