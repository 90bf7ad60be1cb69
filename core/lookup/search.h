/* Choosing the belt that a body overlaps most, among those that an index has found. */
#ifndef BB_LOOKUP_SEARCH_H
#define BB_LOOKUP_SEARCH_H

#include "lookup/state.h"

typedef struct bb_best_belt {
    bb_belt belt;
    int64_t area;
} bb_best_belt;

/* Returns how much of the span from `start` lies in a cell, or 0 or less if none does. */
static inline int64_t bb_length_in_cell(int64_t start, int64_t size, int64_t cell, int64_t units) {
    return bb_min(start + size, (cell + 1) * units) - bb_max(start, cell * units);
}

/* Keeps `belt` if the body overlaps it more than the best so far. Belts must come in order of y,
 * then x, so that the first of equals is kept, as the rule asks. */
static inline void bb_keep_better_belt(bb_best_belt *best, bb_box body, bb_belt belt,
                                       int64_t units) {
    const int64_t area = bb_max(bb_length_in_cell(body.x, body.w, belt.x, units), 0) *
                         bb_length_in_cell(body.y, body.h, belt.y, units);
    if (belt.velocity != 0 && area > best->area) {
        *best = (bb_best_belt){belt, area};
    }
}

/* Returns true for a body so large that it covers more cells than there are belts. */
static inline bool bb_belt_list_is_cheaper(const bb_lookup_state *base, bb_cell_range cells) {
    return bb_cell_count(cells) > base->world->tile_count + 4;
}

/* Searches the world's sorted belts, with no index. */
bb_belt bb_search_list(const bb_world *world, bb_box body, uint64_t *checks);

/* Returns the velocity of the belt in a cell, or 0 if the cell is empty. */
typedef bb_velocity (*bb_read_cell)(const bb_lookup_state *base, int32_t x, int32_t y);

/* This is keyed-grid's loop for any index. The dense grids use it for bodies larger than a tile. */
BB_INLINE bb_belt bb_search_cells(const bb_lookup_state *base, bb_box body, uint64_t *checks,
                                  bb_read_cell read_cell) {
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    if (bb_belt_list_is_cheaper(base, cells)) {
        return bb_search_list(base->world, body, checks);
    }
    *checks += bb_cell_count(cells);
    bb_best_belt best = {0};
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const bb_velocity velocity = read_cell(base, x, y);
            if (velocity != 0) {
                bb_keep_better_belt(&best, body, (bb_belt){x, y, velocity}, base->tile.units);
            }
        }
    }
    return best.belt;
}

#endif
