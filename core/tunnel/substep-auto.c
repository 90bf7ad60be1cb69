/* substep-auto (flawed): substep-N, with the least N for which no step is longer than the body
 * along either axis.
 *
 * Cost: one overlap test for each body length moved, so a small fast body is dear. It never jumps a
 * wall head-on. Fault: a slanted move still cuts corners between two points. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

#include <stdlib.h>

static bb_outcome move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const int32_t across = (abs(body->dx) + body->w - 1) / body->w;
    const int32_t down = (abs(body->dy) + body->h - 1) / body->h;
    return bb_sample_move(moves, body, (int32_t)bb_max(across, down), checks);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_substep_auto = {
    BB_TUNNEL_ALGORITHM,         .promise = BB_FLAWED,
    .name = "substep-auto",      .summary = "picks N so that no step is longer than the body",
    .create = bb_walls_create,   .step = step,
    .read = bb_moves_read,       .counters = bb_moves_counters,
    .destroy = bb_walls_destroy,
};
