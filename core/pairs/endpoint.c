/* endpoint (flawed): tests the bodies only where they are after the move.
 *
 * Cost: n(n-1)/2 checks a tick. It is here for its faults; any index would make the same ones.
 * Fault: in a swept world, two bodies that close by more than their two sizes in a tick can pass
 * through each other unseen. In any other world it is right. */
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

static bool meet_at_end(const bb_pairs_state *common, uint32_t a, uint32_t b) {
    return bb_boxes_overlap(bb_path_end(common->paths[a]), bb_path_end(common->paths[b]));
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    bb_pairs_state *common = bb_pairs_state_create(world, options, sizeof *common);
    if (common == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    common->paths_meet = meet_at_end;
    *state = common;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, bb_check_all_pairs);
}

const bb_algorithm bb_pairs_endpoint = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_FLAWED,
    .features = BB_PAIRS_FEATURES,
    .name = "endpoint",
    .summary = "swept worlds: tests only the places after the move",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = bb_pairs_state_destroy,
    BB_MOVERS_CALLS,
};
