/* substep-N (flawed): test the N points k/N of the way, and stop before the first that is blocked.
 *
 * Cost: up to N overlap tests a body. Fault: a fast enough body still jumps a wall, and no N stops
 * a slanted move from cutting a corner between two points. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

static bb_outcome move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    return bb_sample_move(moves, body, (int32_t)moves->parameter, checks);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_substep = {
    BB_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .default_parameter = BB_DEFAULT_SUBSTEPS,
    .name = "substep-N",
    .summary = "tests the N points k/N of the way",
    .create = bb_walls_create,
    .step = step,
    .read = bb_moves_read,
    .counters = bb_moves_counters,
    .destroy = bb_walls_destroy,
};
