/* The built-in pairs algorithms, one in each file of the same name. */
#ifndef BB_PAIRS_ALGORITHMS_H
#define BB_PAIRS_ALGORITHMS_H

#include "base/cpu.h"

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_pairs_naive;
extern const bb_algorithm bb_pairs_keyed_grid;
extern const bb_algorithm bb_pairs_sweep_prune;
extern const bb_algorithm bb_pairs_aabb_tree;
extern const bb_algorithm bb_pairs_sorted_grid;
extern const bb_algorithm bb_pairs_corner_test;
extern const bb_algorithm bb_pairs_endpoint;
extern const bb_algorithm bb_pairs_substep;

/* The `create` of sorted-grid, with a choice of path for the tests. */
bb_status bb_sorted_grid_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                                void **state);

#endif
