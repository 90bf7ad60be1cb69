/* The built-in lookup algorithms. */
#ifndef BB_LOOKUP_ALGORITHMS_H
#define BB_LOOKUP_ALGORITHMS_H

#include <beltbench/algorithm.h>

/* The fields that are the same in all of them. */
#define BB_LOOKUP_ALGORITHM                                                                        \
    .struct_size = sizeof(bb_algorithm), .problem = BB_LOOKUP, .features = BB_ALL_FEATURES

extern const bb_algorithm bb_lookup_naive;
extern const bb_algorithm bb_lookup_keyed_string;
extern const bb_algorithm bb_lookup_keyed_grid;
extern const bb_algorithm bb_lookup_dense_grid;
extern const bb_algorithm bb_lookup_dense_simd;
extern const bb_algorithm bb_lookup_first_hit;
extern const bb_algorithm bb_lookup_unsnapped_key;
extern const bb_algorithm bb_lookup_top_left;
extern const bb_algorithm bb_lookup_four_quads;

#endif
