/* keyed-grid: a hash table of belts under a packed integer key. Snap the body to the grid and look
 * up only the cells that it covers: 4 at most for a tile-sized body.
 *
 * Cost: one hash look-up a covered cell, however many belts there are, and memory for the belts
 * alone. It wins in a sparse or unbounded world, and is the one to port first. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"
#include "lookup/search.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_belt_table *table = (const bb_belt_table *)base;
    const bb_cell_range cells = bb_cells_under(base->tile, body);
    if (bb_belt_list_is_cheaper(base, cells)) {
        return bb_search_list(base->world, body, checks);
    }
    *checks += bb_cell_count(cells);
    bb_best_belt best = {0};
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const uint32_t found = bb_cell_map_get(&table->velocities, bb_cell_key(x, y));
            if (found != BB_NO_INDEX) {
                bb_keep_better_belt(&best, body, (bb_belt){x, y, (bb_velocity)found},
                                    base->tile.units);
            }
        }
    }
    return best.belt;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_grid = {
    BB_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-grid",
    .summary = "a hash table under a packed integer key; tests only the covered cells",
    .create = bb_belt_table_create,
    .step = step,
    .read = bb_lookup_state_read,
    .counters = bb_lookup_state_counters,
    .destroy = bb_belt_table_destroy,
};
