/* axis-split (flawed): test x + dx and zero dx if that is blocked, then do the same for y.
 *
 * Cost: two overlap tests a body, and it slides along walls. Fault: it jumps walls as endpoint
 * does, and since it moves round two sides of a rectangle it also hits walls that are not in the
 * way. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    bb_move_result end = bb_free_move(body);
    const bb_box after_x = {end.x, body->y, body->w, body->h};
    if (body->dx != 0 && bb_is_blocked(moves, after_x, body, checks)) {
        end.x = body->x;
        bb_note_hit(&end, 1, 1, BB_FACE_X);
    }
    const bb_box after_y = {end.x, end.y, body->w, body->h};
    if (body->dy != 0 && bb_is_blocked(moves, after_y, body, checks)) {
        end.y = body->y;
        bb_note_hit(&end, 1, 1, BB_FACE_Y);
    }
    return end;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_axis_split = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "axis-split",
    .summary = "tests x + dx and zeroes dx if blocked, then the same for y",
    .step = step,
};
