/* Searching a world's sorted tile array. */
#ifndef BB_INTERNAL_TILES_H
#define BB_INTERNAL_TILES_H

#include <beltbench/world.h>

static inline bool bb_tile_is_before(const bb_tile *tile, int64_t x, int64_t y) {
    return tile->y < y || (tile->y == y && tile->x < x);
}

/* The index of the first tile that is not before cell (x, y); `count` if all are. */
size_t bb_first_tile_from(const bb_tile *tiles, size_t count, int64_t x, int64_t y);

/* The tile listed at the cell, or NULL. */
const bb_tile *bb_find_tile(const bb_tile *tiles, size_t count, int64_t x, int64_t y);

/* The smallest area that holds every tile; all zeros without tiles. */
bb_area bb_tile_bounds(const bb_tile *tiles, size_t count);

#endif
