/* keyed-grid: a hash table of belts under a packed integer key. Snap the body to the grid and look
 * up only the cells that it covers: 4 at most for a tile-sized body. That loop is bb_search_cells,
 * in search.h.
 *
 * Cost: one hash look-up a covered cell, however many belts there are, and memory for the belts
 * alone. It wins in a sparse or unbounded world, and is the one to port first. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"

BB_INLINE bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    return bb_slots_are_fewer(base, cells)
               ? bb_search_slots(base, body, checks)
               : bb_search_cells(base, body, cells, checks, bb_belt_table_read);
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
