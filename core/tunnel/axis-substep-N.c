/* axis-substep-N (flawed): axis-split, with N points along x and then N along y.
 *
 * Cost: up to 2·N overlap tests a body. Fault: more points stop it jumping walls, but the path is
 * still two sides of a rectangle, so it misses walls on the diagonal and hits others beside it. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

/* Takes `end` along one axis, and stops before the first point that is blocked. */
BB_INLINE void move_along(const bb_moves *moves, const bb_body *body, bb_face axis,
                          bb_move_result *end, uint64_t *checks) {
    const int32_t move = axis == BB_FACE_X ? body->dx : body->dy;
    if (move == 0) {
        return;
    }
    const int32_t steps = (int32_t)moves->parameter;
    int32_t *position = axis == BB_FACE_X ? &end->x : &end->y;
    bb_stride stride = bb_divide_move(move, steps);
    for (int32_t k = 1; k <= steps; k++) {
        const int32_t last_free = *position;
        *position += bb_next_stride(&stride, steps);
        if (bb_is_blocked(moves, (bb_box){end->x, end->y, body->w, body->h}, body, checks)) {
            *position = last_free;
            bb_note_hit(end, k, steps, axis);
            return;
        }
    }
}

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    bb_move_result end = {.x = body->x, .y = body->y};
    move_along(moves, body, BB_FACE_X, &end, checks);
    move_along(moves, body, BB_FACE_Y, &end, checks);
    return end;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_axis_substep = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .default_parameter = BB_DEFAULT_SUBSTEPS,
    .name = "axis-substep-N",
    .summary = "axis-split, with N points along each axis",
    .step = step,
};
