/* How belt tiles join into chains. The oracle has its own copy of these rules, on purpose. */
#ifndef BB_INTERNAL_BELT_CHAINS_H
#define BB_INTERNAL_BELT_CHAINS_H

#include "internal/geometry.h"

#include <beltbench/layout.h>

/* A position on a chain, counted from the chain's start. A loop starts just after its front tile.
 */
typedef struct bb_place {
    uint32_t chain;
    int64_t position;
} bb_place;

/* Whether a belt tile passes its items to the neighbouring cell in the direction `toward`. */
static inline bool bb_tile_feeds(uint32_t type, uint32_t facing, bb_facing toward) {
    return type != BB_TILE_UNDERGROUND_IN && facing == toward;
}

/* Whether a belt tile takes items that arrive moving in the direction `toward`. No tile takes them
 * head on, an underground exit takes none from behind, and a splitter takes none from the side. */
static inline bool bb_tile_accepts(uint32_t type, uint32_t facing, bb_facing toward) {
    return facing == toward ? type != BB_TILE_UNDERGROUND_OUT
                            : facing != bb_turn_around(toward) && type != BB_TILE_SPLITTER;
}

#endif
