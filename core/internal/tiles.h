/* Searching a world's sorted tile array. */
#ifndef BB_INTERNAL_TILES_H
#define BB_INTERNAL_TILES_H

#include <beltbench/world.h>

static inline bool bb_tile_is_before(const bb_tile *tile, int64_t x, int64_t y) {
    return tile->y < y || (tile->y == y && tile->x < x);
}

/* Returns the index of the first tile at or after cell (x, y), or `count` if there is none. */
size_t bb_first_tile_from(const bb_tile *tiles, size_t count, int64_t x, int64_t y);

/* Returns the tile listed at the cell, or NULL. */
const bb_tile *bb_find_tile(const bb_tile *tiles, size_t count, int64_t x, int64_t y);

/* Returns the smallest area that holds the tiles, in any order, or all zeros if there are none. */
bb_area bb_tile_bounds(const bb_tile *tiles, size_t count);

#endif
