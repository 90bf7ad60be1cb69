/* corner-probes (flawed): takes the rule's steps of one pixel, but tests only the corners of the
 * box: for each step, the two that lead.
 *
 * Cost: at most two look-ups for each test, however large the body is.
 * Fault: it misses whatever fits between two corners. A wide body falls past a spike, a tall one
 * walks through a shelf, and any body sinks over the crest of a hill. With whole tiles and bodies
 * no larger than a tile, it is right. */
#include "play/algorithms.h"
#include "play/cells.h"
#include "play/steps.h"

BB_INLINE bool finds_at_ends(void *table, bb_box edge, uint32_t kinds) {
    const bb_box first = {edge.x, edge.y, 1, 1};
    const bb_box last = {edge.x + edge.w - 1, edge.y + edge.h - 1, 1, 1};
    return bb_tile_table_finds(table, first, kinds) || bb_tile_table_finds(table, last, kinds);
}

static bb_play_answer move(void *state, bb_character *body) {
    const bb_play_state *common = state;
    return bb_move_by_steps((bb_level_search){finds_at_ends, state}, &common->input, body);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_play_state_step(state, ticks, move);
}

const bb_algorithm bb_play_corner_probes = {
    BB_PLAIN_PLAY_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "corner-probes",
    .summary = "steps of one pixel that test only the corners of the box",
    .create = bb_tile_table_create,
    .step = step,
    .destroy = bb_tile_table_destroy,
};
