/* Chipmunk2D's three spatial indexes as pairs algorithms. Defined only in a build that has it. */
#ifndef BENCH_PROBLEMS_PAIRS_CHIPMUNK_H
#define BENCH_PROBLEMS_PAIRS_CHIPMUNK_H

#include <beltbench/algorithm.h>

extern const bb_algorithm chipmunk_pairs_hash;
extern const bb_algorithm chipmunk_pairs_tree;
extern const bb_algorithm chipmunk_pairs_sweep;

#endif
