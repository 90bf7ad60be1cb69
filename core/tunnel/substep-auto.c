/* substep-auto (flawed): substep-N, with the least N for which no step is longer than the body
 * along either axis.
 *
 * Cost: one overlap test for each body length moved, so a small fast body is costly. It never jumps
 * a wall head-on. Fault: a slanted move still cuts corners between two points. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

#include <stdlib.h>

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    if (body->dx == 0 && body->dy == 0) {
        return bb_free_move(body);
    }
    const int32_t steps = (int32_t)bb_max((abs(body->dx) + body->w - 1) / body->w,
                                          (abs(body->dy) + body->h - 1) / body->h);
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

const bb_algorithm bb_tunnel_substep_auto = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "substep-auto",
    .summary = "picks N so that no step is longer than the body",
    .step = step,
};
