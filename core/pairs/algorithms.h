/* The built-in pairs algorithms, one in each file of the same name. */
#ifndef BB_PAIRS_ALGORITHMS_H
#define BB_PAIRS_ALGORITHMS_H

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_pairs_naive;
extern const bb_algorithm bb_pairs_keyed_grid;
extern const bb_algorithm bb_pairs_sweep_prune;
extern const bb_algorithm bb_pairs_aabb_tree;
extern const bb_algorithm bb_pairs_sorted_grid;
extern const bb_algorithm bb_pairs_corner_test;

#endif
