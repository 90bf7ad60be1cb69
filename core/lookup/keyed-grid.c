/* keyed-grid: a hash table of belts under a packed integer key. Snap the body to the grid and look
 * up only the cells that it covers: 4 at most for a tile-sized body.
 *
 * Cost: one hash look-up a covered cell, however many belts there are, and memory for the belts
 * alone. It wins in a sparse or unbounded world, and is the one to port first. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"
#include "lookup/search.h"

static bb_belt find_belt(const bb_riders *riders, bb_box body, uint64_t *checks) {
    return bb_search_cells(riders, body, checks, bb_belt_table_read);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_ride(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_keyed_grid = {
    BB_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "keyed-grid",
    .summary = "a hash table under a packed integer key; tests only the covered cells",
    .create = bb_belt_table_create,
    .step = step,
    .read = bb_riders_read,
    .counters = bb_riders_counters,
    .destroy = bb_belt_table_destroy,
};
