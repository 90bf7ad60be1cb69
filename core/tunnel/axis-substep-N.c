/* axis-substep-N (flawed): axis-split, with N points along x and then N along y.
 *
 * Cost: up to 2·N overlap tests a body. Fault: more points stop it jumping walls, but the path is
 * still two sides of a rectangle, so it misses walls on the diagonal and hits others beside it. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

static bb_outcome move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    return bb_sample_axes(moves, body, (int32_t)moves->parameter, checks);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_axis_substep = {
    BB_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .default_parameter = BB_DEFAULT_SUBSTEPS,
    .name = "axis-substep-N",
    .summary = "axis-split, with N points along each axis",
    .create = bb_walls_create,
    .step = step,
    .read = bb_moves_read,
    .counters = bb_moves_counters,
    .destroy = bb_walls_destroy,
};
