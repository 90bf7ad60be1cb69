#include "base/problem.h"
#include "lookup/algorithms.h"

#include <beltbench/bodies.h>
#include <beltbench/lookup.h>

static const bb_algorithm *const algorithms[] = {
    &bb_lookup_naive,
    &bb_lookup_keyed_string,
    &bb_lookup_keyed_grid,
    &bb_lookup_keyed_best_first,
    &bb_lookup_dense_grid,
    &bb_lookup_dense_simd,
    &bb_lookup_first_hit,
    &bb_lookup_unsnapped_key,
    &bb_lookup_top_left,
    &bb_lookup_four_quads,
    NULL,
};

const bb_problem_info bb_lookup_info = {
    .name = "lookup",
    .record_size = sizeof(bb_lookup_answer),
    .algorithms = algorithms,
    .tile_types = BB_TYPE_BIT(BB_TILE_BELT),
    .body_fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS,
};
