/* swept-bounds: the exact swept-box test (sweep.h) against the walls in the move's bounding box.
 *
 * Cost: the cells of that box, so the square of the length of a diagonal move. It wins on
 * simplicity for moves of a few tiles, and is the one to port first. */
#include "tunnel/algorithms.h"
#include "tunnel/sweep.h"
#include "tunnel/walls.h"

static bb_outcome move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const bb_walls *walls = (const bb_walls *)moves;
    bb_sweep sweep = bb_begin_sweep(body, moves->tile.units);
    do {
        bb_visit_walls(walls, bb_cells_under(moves->tile, sweep.reach), checks, bb_sweep_visit,
                       &sweep);
    } while (bb_begin_slide(&sweep));
    return sweep.outcome;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_swept_bounds = {
    BB_TUNNEL_ALGORITHM,
    .promise = BB_EXACT,
    .name = "swept-bounds",
    .summary = "an exact swept box against the walls in the move's bounding box",
    .create = bb_walls_create,
    .step = step,
    .read = bb_moves_read,
    .counters = bb_moves_counters,
    .destroy = bb_walls_destroy,
};
