/* naive: every body against every later one. This is the oracle, so it moves the bodies by the
 * rule's own words instead of trusting the faster bouncing that the others use.
 *
 * Cost: n(n-1)/2 checks a tick, and no index.
 * Wins: below a few dozen bodies, or when nearly everything overlaps. */
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

static void search(void *state) {
    bb_pairs_state *common = state;
    const bb_mover *bodies = common->movers.bodies;
    const uint32_t count = common->movers.count;
    for (uint32_t a = 0; a < count; a++) {
        const bb_box box = bodies[a].box;
        for (uint32_t b = a + 1; b < count; b++) {
            if (bb_boxes_meet(box, bodies[b].box)) {
                bb_add_pair(common, a, b);
            }
        }
        common->checks += count - a - 1;
    }
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    bb_pairs_state *common = bb_pairs_state_create(world, options, sizeof *common);
    if (common == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    common->move = bb_movers_move_by_rule;
    *state = common;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

const bb_algorithm bb_pairs_naive = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_EXACT,
    .features = BB_PAIRS_FEATURES,
    .name = "naive",
    .summary = "every body against every other",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = bb_pairs_state_destroy,
    BB_MOVERS_CALLS,
};
