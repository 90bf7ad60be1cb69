/* keyed-best-first: keyed-grid, but look first in the cell that the body overlaps most. A belt
 * there is the answer, since no other can be overlapped more. Only if that cell is empty are the
 * others looked up.
 *
 * Cost: one look-up for a body that is mostly on a belt, and one for each covered cell otherwise.
 * It wins where most bodies ride belts, and by most where a look-up is slow, as in a script. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"

/* Returns the first cell along one axis that holds the most of a body. It is the first or the
 * second that the body covers, because a body that reaches a third fills the second. An area is
 * the product of two such lengths, so the two axes together give the cell that wins every tie. */
BB_INLINE int32_t fullest_cell(int64_t start, int64_t size, int64_t first, int64_t units) {
    const int64_t in_first = (first + 1) * units - start;
    return (int32_t)(first + (bb_min(size - in_first, units) > in_first));
}

__attribute__((noinline)) static bb_belt search_other_cells(const bb_lookup_state *base,
                                                            const bb_box *body, bb_belt tried,
                                                            uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(base->tile, *body);
    if (bb_slots_are_fewer(base, cells)) {
        return bb_search_slots(base, *body, checks);
    }
    *checks += bb_cell_count(cells) - 1;
    bb_best_belt best = {0};
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const bb_velocity velocity =
                x == tried.x && y == tried.y ? 0 : bb_belt_table_read(base, x, y);
            if (velocity != 0) {
                bb_keep_better_belt(&best, *body, (bb_belt){x, y, velocity}, base->tile.units);
            }
        }
    }
    return best.belt;
}

BB_INLINE bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_cell_size tile = base->tile;
    const int32_t x = fullest_cell(body.x, body.w, bb_cell_of(tile, body.x), tile.units);
    const int32_t y = fullest_cell(body.y, body.h, bb_cell_of(tile, body.y), tile.units);
    const bb_belt belt = {x, y, bb_belt_table_read(base, x, y)};
    ++*checks;
    if (belt.velocity != 0) {
        return belt;
    }
    const bb_box copy = body; /* so that `body` itself can stay in registers */
    return search_other_cells(base, &copy, belt, checks);
}

bb_belt bb_search_best_first(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    return find_belt(base, body, checks);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_best_first = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-best-first",
    .summary = "keyed-grid, but stops at the most overlapped cell if that holds a belt",
    .create = bb_belt_table_create,
    .step = step,
    .edit = bb_belt_table_edit,
    .destroy = bb_belt_table_destroy,
};
