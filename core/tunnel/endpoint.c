/* endpoint (flawed): test only where the move would end, and stay put if that is blocked.
 *
 * Cost: one overlap test a body. Fault: a move longer than the body and the wall together jumps the
 * wall, and a slanted move of any length can cut a corner. */
#include "tunnel/algorithms.h"
#include "tunnel/sampling.h"

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const bb_box target = {body->x + body->dx, body->y + body->dy, body->w, body->h};
    if ((body->dx != 0 || body->dy != 0) && bb_is_blocked(moves, target, body, checks)) {
        return (bb_move_result){body->x, body->y, 1, 1, BB_FACE_XY};
    }
    return bb_free_move(body);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_endpoint = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "endpoint",
    .summary = "tests only where the move would end",
    .step = step,
};
