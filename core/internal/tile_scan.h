/* Lists the tiles in a range of cells, straight from a world's sorted array. It needs no index, and
 * its cost depends on the tiles in those rows, not on the number of cells. */
#ifndef BB_INTERNAL_TILE_SCAN_H
#define BB_INTERNAL_TILE_SCAN_H

#include "internal/geometry.h"

typedef struct bb_tile_scan {
    bb_cell_range cells;
    const bb_tile *tiles;
    size_t next, end; /* what is left of the range's rows */
} bb_tile_scan;

bb_tile_scan bb_scan_tiles(const bb_world *world, bb_cell_range cells);

/* Returns the next tile in order of y and then x, or NULL after the last. */
const bb_tile *bb_next_tile(bb_tile_scan *scan);

#endif
