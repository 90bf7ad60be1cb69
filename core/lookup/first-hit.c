/* first-hit (flawed): the first belt in the list that the body overlaps wins.
 *
 * Cost: half of naive's checks on average. Fault: a sliver of an earlier belt steers a body that
 * is almost wholly on another. */
#include "lookup/algorithms.h"
#include "lookup/state.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_world *world = base->world;
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_tile *belt = &world->tiles[i];
        if (bb_boxes_overlap(body, bb_cell_box(belt->x, belt->y, base->tile.units))) {
            *checks += i + 1;
            return bb_belt_of(belt);
        }
    }
    *checks += world->tile_count;
    return bb_belt_of(NULL);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_first_hit = {
    BB_LOOKUP_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "first-hit",
    .summary = "the first overlapping belt in the list wins, so a sliver can steer",
    .create = bb_lookup_state_create,
    .step = step,
    .read = bb_lookup_state_read,
    .counters = bb_lookup_state_counters,
    .destroy = bb_lookup_state_destroy,
};
