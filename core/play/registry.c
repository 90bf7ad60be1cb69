#include "base/problem.h"
#include "play/algorithms.h"
#include "play/check.h"

#include <beltbench/bodies.h>

static const bb_algorithm *const algorithms[] = {
    &bb_play_naive,      &bb_play_keyed_grid,    &bb_play_bit_window,
    &bb_play_axis_split, &bb_play_corner_probes, NULL,
};

const bb_problem_info bb_play_info = {
    .name = "play",
    .record_size = sizeof(bb_play_answer),
    .algorithms = algorithms,
    .tile_types = BB_TYPE_BIT(BB_TILE_WALL),
    .body_fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS | BB_MOVE_FIELDS,
    .body_defect = bb_play_body_defect,
    .check = bb_check_play,
    .step = bb_step_within_tick_limit,
};
