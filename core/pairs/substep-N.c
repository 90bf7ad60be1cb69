/* substep-N (flawed): tests two bodies at the N moments k/N of the tick.
 *
 * Cost: n(n-1)/2 checks a tick, and up to N tests for two bodies whose paths are near. It is here
 * for its faults; any index would make the same ones.
 * Fault: in a swept world, fast enough bodies pass through each other between two moments, and no N
 * sees every corner that is clipped. In any other world it is right. */
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

typedef struct substep {
    bb_pairs_state common;
    int64_t steps;
} substep;

/* Lengths are multiplied by the number of steps, so that no place has to be rounded. */
static bool meet_at_a_step(const bb_pairs_state *common, uint32_t a, uint32_t b) {
    const int64_t steps = ((const substep *)common)->steps;
    const bb_path own = common->paths[a];
    const bb_path other = common->paths[b];
    const bb_box target = {0, 0, other.start.w * steps, other.start.h * steps};
    bb_box box = {(own.start.x - other.start.x) * steps, (own.start.y - other.start.y) * steps,
                  own.start.w * steps, own.start.h * steps};
    for (int64_t k = 1; k <= steps; k++) {
        box.x += own.dx - other.dx;
        box.y += own.dy - other.dy;
        if (bb_boxes_overlap(box, target)) {
            return true;
        }
    }
    return false;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    substep *self = bb_pairs_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->common.paths_meet = meet_at_a_step;
    self->steps = options->parameter;
    *state = self;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, bb_check_all_pairs);
}

const bb_algorithm bb_pairs_substep = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_FLAWED,
    .features = BB_PAIRS_FEATURES,
    .default_parameter = 4,
    .name = "substep-N",
    .summary = "swept worlds: tests the N moments k/N of the tick",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = bb_pairs_state_destroy,
    BB_MOVERS_CALLS,
};
