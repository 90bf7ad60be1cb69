/* lookup: which belt is this loose object on?
 *
 * Each tick, each body finds the belt tile that it overlaps by the greatest area (a tie goes to the
 * smaller y, then the smaller x) and moves speed/256 of a tile in that belt's direction. On no belt
 * it stays. Bodies have any size and ignore each other. Every tile is a BB_TILE_BELT. */
#ifndef BELTBENCH_LOOKUP_H
#define BELTBENCH_LOOKUP_H

#include "world.h"

/* The answer has one of these records for each body. */
typedef struct bb_lookup_answer {
    int64_t x, y; /* after the move, in units */
    uint32_t body;
    uint32_t on_belt;       /* 0 or 1 */
    int32_t belt_x, belt_y; /* the tile that moved it; 0, 0 if none did */
} bb_lookup_answer;

#endif
