/* keyed-grid: a hash table of belts under a packed integer key. Snap the body to the grid and look
 * up only the cells that it covers: 4 at most for a tile-sized body. bb_search_cells, in search.h,
 * is that loop for any size. A body no larger than a tile picks among its cells without a branch.
 *
 * Cost: one hash look-up a covered cell, however many belts there are, and memory for the belts
 * alone. It wins in a sparse or unbounded world, and is the one to port first. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"
#include "lookup/block.h"

__attribute__((noinline)) static bb_belt find_large_belt(const bb_lookup_state *base, bb_box body,
                                                         uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    return bb_slots_are_fewer(base, cells)
               ? bb_search_slots(base, body, checks)
               : bb_search_cells(base, body, cells, checks, bb_belt_table_read);
}

/* Looks up a cell, and the one below if the body reaches it, as one column of a bb_block. */
BB_INLINE uint32_t read_column(const bb_lookup_state *base, int32_t x, int32_t y, bool lower_too) {
    const uint32_t lower = lower_too ? bb_belt_table_read(base, x, y + 1) : 0;
    return lower << 16 | bb_belt_table_read(base, x, y);
}

BB_INLINE bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int64_t units = base->tile.units;
    if (body.w > units || body.h > units) {
        return find_large_belt(base, body, checks);
    }
    const int32_t x = (int32_t)bb_cell_of(base->tile, body.x);
    const int32_t y = (int32_t)bb_cell_of(base->tile, body.y);
    const bb_box within = {body.x - x * units, body.y - y * units, body.w, body.h};
    const bool right_too = within.x + body.w > units;
    const bool lower_too = within.y + body.h > units;
    const bb_block block = {read_column(base, x, y, lower_too),
                            right_too ? read_column(base, x + 1, y, lower_too) : 0};
    *checks += 1U << (right_too + lower_too);
    return bb_chosen_belt(bb_choose_in_block(block, within, units), x, y);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_grid = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-grid",
    .summary = "a hash table under a packed integer key; tests only the covered cells",
    .create = bb_belt_table_create,
    .step = step,
    .edit = bb_belt_table_edit,
    .destroy = bb_belt_table_destroy,
};
