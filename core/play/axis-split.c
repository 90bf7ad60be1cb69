/* axis-split (flawed): tests the box where the whole x move would put it, and gives up that move if
 * it is blocked there. Then it does the same for y. A ledge blocks a move down if the box would
 * newly cover it.
 *
 * Cost: a look-up for each cell under the box, for each axis.
 * Faults: a fast body passes a thin floor, ledge or wall. It stops short of what it does see. It
 * catches at the foot of a slope, and bounces down one. */
#include "play/algorithms.h"
#include "play/cells.h"
#include "play/steps.h"

static bool is_blocked(void *table, bb_box box, int32_t dx, int32_t dy) {
    const bb_box target = {box.x + dx, box.y + dy, box.w, box.h};
    const int64_t new_rows = bb_min(dy, box.h);
    const bb_box feet = {target.x, target.y + target.h - new_rows, target.w, new_rows};
    return bb_tile_table_finds(table, target, BB_PIXEL_SOLID) ||
           (dy > 0 && bb_tile_table_finds(table, feet, BB_PIXEL_LEDGE));
}

static bb_play_answer move(void *state, bb_character *body) {
    const bb_play_state *common = state;
    bb_play_move tried = bb_begin_move(&common->input, body);
    tried.stopped_x = tried.wanted_x != 0 && is_blocked(state, tried.box, tried.wanted_x, 0);
    tried.box.x += tried.stopped_x ? 0 : tried.wanted_x;
    tried.stopped_y = tried.wanted_y != 0 && is_blocked(state, tried.box, 0, tried.wanted_y);
    tried.box.y += tried.stopped_y ? 0 : tried.wanted_y;
    tried.stands = bb_has_floor((bb_level_search){bb_tile_table_finds, state}, tried.box, 0);
    return bb_end_move(&tried, body);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_play_state_step(state, ticks, move);
}

const bb_algorithm bb_play_axis_split = {
    BB_PLAIN_PLAY_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "axis-split",
    .summary = "tests the end of the x move and gives it up if blocked, then the same for y",
    .create = bb_tile_table_create,
    .step = step,
    .destroy = bb_tile_table_destroy,
};
