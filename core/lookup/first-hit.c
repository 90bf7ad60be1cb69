/* first-hit (flawed): the first belt in the list that the body overlaps wins.
 *
 * Cost: half of naive's checks on average. Fault: a sliver of an earlier belt steers a body that
 * is almost wholly on another. */
#include "lookup/algorithms.h"
#include "lookup/belt_list.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_tile_list *belts = &((const bb_belt_list *)base)->belts;
    const bb_cell_range cells = bb_covered_cells(body, base->tile.units);
    for (size_t i = 0; i < belts->count; i++) {
        const bb_tile *belt = &belts->tiles[i];
        if (bb_belt_is_in(belt, cells)) {
            *checks += i + 1;
            return bb_belt_of(belt);
        }
    }
    *checks += belts->count;
    return bb_belt_of(NULL);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_first_hit = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "first-hit",
    .summary = "the first overlapping belt in the list wins, so a sliver can steer",
    .create = bb_belt_list_create,
    .step = step,
    .edit = bb_belt_list_edit,
    .destroy = bb_belt_list_destroy,
};
