/* swept-bounds: find the walls in the move's bounding box, work out when the moving box would enter
 * each (bb_sweep_wall), and keep the earliest. After a hit, do the same for the slide.
 *
 * Cost: the cells of that box, so the square of the length of a diagonal move. It wins on
 * simplicity for moves of a few tiles, and is the one to port first. */
#include "internal/tunnel_sweep.h"
#include "tunnel/algorithms.h"
#include "tunnel/indexed.h"

/* Tests each wall in a range of at most 8 by 8 cells. */
BB_INLINE void sweep_cells(const bb_walls *walls, bb_cell_range cells, bb_sweep *sweep,
                           uint64_t *checks) {
    *checks += bb_cell_count(cells);
    for (uint64_t bits = bb_walls_in_range(walls, cells); bits != 0; bits &= bits - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        bb_sweep_wall(sweep, cells.min_x + bit % BB_BITBOARD_SIDE,
                      cells.min_y + bit / BB_BITBOARD_SIDE);
    }
}

__attribute__((noinline, flatten)) static void sweep_many_cells(const bb_walls *walls,
                                                                bb_sweep *sweep, uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(walls->tile, sweep->reach);
    if (bb_wall_list_is_cheaper(walls, cells)) {
        bb_sweep_listed_walls(walls, sweep, checks);
        return;
    }
    for (int64_t y = cells.min_y; y <= cells.max_y; y += BB_BITBOARD_SIDE) {
        for (int64_t x = cells.min_x; x <= cells.max_x; x += BB_BITBOARD_SIDE) {
            sweep_cells(walls, bb_part_at(cells, x, y), sweep, checks);
        }
    }
}

BB_INLINE bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const bb_walls *walls = bb_walls_of(moves);
    bb_sweep sweep = bb_begin_sweep(body, moves->tile.units);
    do { /* once for the move, and once more if the body slides after a hit */
        const bb_cell_range cells = bb_cells_under(moves->tile, sweep.reach);
        if (bb_fits_bitboard(cells)) {
            sweep_cells(walls, cells, &sweep, checks);
        } else {
            sweep_many_cells(walls, &sweep, checks);
        }
    } while (bb_begin_slide(&sweep));
    return sweep.outcome;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

const bb_algorithm bb_tunnel_swept_bounds = {
    BB_INDEXED_TUNNEL_ALGORITHM,
    .promise = BB_EXACT,
    .name = "swept-bounds",
    .summary = "an exact swept box against the walls in the move's bounding box",
    .step = step,
};
