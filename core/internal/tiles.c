#include "internal/tiles.h"

#include "internal/geometry.h"

#include <stdlib.h>

_Static_assert(sizeof(bb_tile) == 16, "the size of a tile is part of the interface");

static int compare_tiles(const void *left, const void *right) {
    const bb_tile *a = left;
    const bb_tile *b = right;
    return bb_tile_is_before(b, a->x, a->y) - bb_tile_is_before(a, b->x, b->y);
}

void bb_sort_tiles(bb_tile *tiles, size_t count) {
    if (count > 1) {
        qsort(tiles, count, sizeof *tiles, compare_tiles);
    }
}

size_t bb_first_tile_from(const bb_tile *tiles, size_t count, int64_t x, int64_t y) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (bb_tile_is_before(&tiles[middle], x, y)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const bb_tile *bb_find_tile(const bb_tile *tiles, size_t count, int64_t x, int64_t y) {
    const size_t index = bb_first_tile_from(tiles, count, x, y);
    return index < count && tiles[index].x == x && tiles[index].y == y ? &tiles[index] : NULL;
}

bb_area bb_tile_bounds(const bb_tile *tiles, size_t count) {
    if (count == 0) {
        return (bb_area){0};
    }
    bb_cell_range all = {tiles[0].x, tiles[0].y, tiles[0].x, tiles[0].y};
    for (size_t i = 1; i < count; i++) {
        all = (bb_cell_range){bb_min(all.min_x, tiles[i].x), bb_min(all.min_y, tiles[i].y),
                              bb_max(all.max_x, tiles[i].x), bb_max(all.max_y, tiles[i].y)};
    }
    return (bb_area){(int32_t)all.min_x, (int32_t)all.min_y, (int32_t)(all.max_x - all.min_x + 1),
                     (int32_t)(all.max_y - all.min_y + 1)};
}
