/* Choosing the belt with the greatest overlap among the cells that a body covers, for any index
 * that can tell what is in one cell. */
#ifndef BB_LOOKUP_SEARCH_H
#define BB_LOOKUP_SEARCH_H

#include "lookup/riders.h"

typedef struct bb_best_belt {
    bb_belt belt;
    int64_t area;
} bb_best_belt;

/* How much of the span from `start` lies in a cell; 0 or less if none does. */
static inline int64_t bb_length_in_cell(int64_t start, int64_t size, int64_t cell, int64_t units) {
    return bb_min(start + size, (cell + 1) * units) - bb_max(start, cell * units);
}

/* Offer belts in order of y, then x: the first of equals is kept, as the rule asks. */
static inline void bb_offer_belt(bb_best_belt *best, bb_box body, bb_belt belt, int64_t units) {
    const int64_t area = bb_max(bb_length_in_cell(body.x, body.w, belt.x, units), 0) *
                         bb_length_in_cell(body.y, body.h, belt.y, units);
    if (belt.drift != 0 && area > best->area) {
        *best = (bb_best_belt){belt, area};
    }
}

/* Through the world's sorted belts, for a body that covers more cells than there are belts. */
bb_belt bb_search_list(const bb_world *world, bb_box body, uint64_t *checks);

/* 0 for an empty cell. */
typedef bb_drift (*bb_read_cell)(const bb_riders *riders, int32_t x, int32_t y);

BB_INLINE bb_belt bb_search_cells(const bb_riders *riders, bb_box body, uint64_t *checks,
                                  bb_read_cell read_cell) {
    const bb_cell_range cells = bb_cells_under(riders->tile, body);
    if (bb_cell_count(cells) > riders->world->tile_count + 4) {
        return bb_search_list(riders->world, body, checks);
    }
    *checks += bb_cell_count(cells);
    bb_best_belt best = {0};
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const bb_drift drift = read_cell(riders, x, y);
            if (drift != 0) {
                bb_offer_belt(&best, body, (bb_belt){x, y, drift}, riders->tile.units);
            }
        }
    }
    return best.belt;
}

#endif
