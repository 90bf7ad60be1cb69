#include "base/problem.h"
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

static const bb_algorithm *const algorithms[] = {
    &bb_pairs_naive,     &bb_pairs_keyed_grid,  &bb_pairs_sweep_prune,
    &bb_pairs_aabb_tree, &bb_pairs_sorted_grid, &bb_pairs_corner_test,
    &bb_pairs_endpoint,  &bb_pairs_substep,     NULL,
};

static bb_status check(const bb_world *world, const bb_allocator *allocator,
                       bb_world_report *report) {
    (void)allocator;
    if (bb_is_swept(world) && world->pairs->swept != 1) {
        return bb_reject(report, BB_PART_WORLD, 0, "`swept` must be 0 or 1");
    }
    if (bb_is_swept(world)) {
        report->features |= BB_FEATURE_SWEPT;
    }
    if (bb_layers_matter(world)) {
        report->features |= BB_FEATURE_LAYERS;
    }
    return bb_check_edges(world, bb_world_edges(world), report);
}

const bb_problem_info bb_pairs_info = {
    .name = "pairs",
    .record_size = sizeof(bb_pairs_answer),
    .algorithms = algorithms,
    .body_fields = BB_PAIRS_BODY_FIELDS,
    .check = check,
    .step = bb_step_within_tick_limit,
};
