/* substep-N (flawed): test the N points k/N of the way, and stop before the first that is blocked.
 *
 * Cost: up to N overlap tests a body. Fault: a fast enough body still jumps a wall, and no N stops
 * a slanted move from cutting a corner between two points. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    if (body->dx == 0 && body->dy == 0) {
        return bb_free_move(body);
    }
    const int32_t steps = (int32_t)moves->parameter;
    bb_stride x = bb_divide_move(body->dx, steps);
    bb_stride y = bb_divide_move(body->dy, steps);
    int32_t free_x = body->x;
    int32_t free_y = body->y;
    for (int32_t k = 1; k <= steps; k++) {
        const bb_box next = {free_x + bb_next_stride(&x, steps), free_y + bb_next_stride(&y, steps),
                             body->w, body->h};
        if (bb_is_blocked(moves, next, body, checks)) {
            return (bb_move_result){free_x, free_y, k, steps, BB_FACE_XY};
        }
        free_x = (int32_t)next.x;
        free_y = (int32_t)next.y;
    }
    return bb_free_move(body);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_substep = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .default_parameter = BB_DEFAULT_SUBSTEPS,
    .name = "substep-N",
    .summary = "tests the N points k/N of the way",
    .step = step,
};
