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

/* Keeps `belt` if the body overlaps it more than the best so far, or as much and the rule's order
 * puts it first. Belts may come in any order. */
static inline void bb_keep_better_belt(bb_best_belt *best, bb_box body, bb_belt belt,
                                       int64_t units) {
    const int64_t area = bb_max(bb_length_in_cell(body.x, body.w, belt.x, units), 0) *
                         bb_length_in_cell(body.y, body.h, belt.y, units);
    if (belt.velocity == 0 || area <= 0 || area < best->area) {
        return;
    }
    if (area > best->area || belt.y < best->belt.y ||
        (belt.y == best->belt.y && belt.x < best->belt.x)) {
        *best = (bb_best_belt){belt, area};
    }
}

/* Returns the velocity of the belt in a cell, or 0 if the cell is empty. */
typedef bb_velocity (*bb_read_cell)(const bb_lookup_state *base, int32_t x, int32_t y);

/* Reads each of `cells`, which the body covers, and returns the best belt among them. They come in
 * order of y, then x, so the first of equals is kept, as the rule asks. */
BB_INLINE bb_belt bb_search_cells(const bb_lookup_state *base, bb_box body, bb_cell_range cells,
                                  uint64_t *checks, bb_read_cell read_cell) {
    const int64_t units = base->tile.units;
    bb_best_belt best = {0};
    *checks += bb_cell_count(cells);
    for (int64_t y = cells.min_y; y <= cells.max_y; y++) {
        const int64_t height = bb_length_in_cell(body.y, body.h, y, units);
        for (int64_t x = cells.min_x; x <= cells.max_x; x++) {
            const bb_velocity velocity = read_cell(base, (int32_t)x, (int32_t)y);
            const int64_t area = bb_length_in_cell(body.x, body.w, x, units) * height;
            if (velocity != 0 && area > best.area) {
                best = (bb_best_belt){{(int32_t)x, (int32_t)y, velocity}, area};
            }
        }
    }
    return best.belt;
}

#endif
