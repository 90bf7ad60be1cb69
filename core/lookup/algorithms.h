/* The built-in lookup algorithms. */
#ifndef BB_LOOKUP_ALGORITHMS_H
#define BB_LOOKUP_ALGORITHMS_H

#include "lookup/state.h"

/* The fields that are the same in all of them. */
#define BB_LOOKUP_ALGORITHM                                                                        \
    .struct_size = sizeof(bb_algorithm), .problem = BB_LOOKUP,                                     \
    .features = BB_ALL_FEATURES | BB_FEATURE_BODY_CHANGES | BB_FEATURE_TILE_CHANGES

/* The same, for one that keeps all its bodies in its bb_lookup_state. */
#define BB_PLAIN_LOOKUP_ALGORITHM                                                                  \
    BB_LOOKUP_ALGORITHM, .read = bb_lookup_state_read, .counters = bb_lookup_state_counters,       \
                         .change_bodies = bb_lookup_state_change,                                  \
                         .set_positions = bb_lookup_state_set_positions,                           \
                         .get_body = bb_lookup_state_get

extern const bb_algorithm bb_lookup_naive;
extern const bb_algorithm bb_lookup_keyed_string;
extern const bb_algorithm bb_lookup_keyed_grid;
extern const bb_algorithm bb_lookup_keyed_best_first;
extern const bb_algorithm bb_lookup_dense_grid;
extern const bb_algorithm bb_lookup_dense_simd;
extern const bb_algorithm bb_lookup_first_hit;
extern const bb_algorithm bb_lookup_unsnapped_key;
extern const bb_algorithm bb_lookup_top_left;
extern const bb_algorithm bb_lookup_four_quads;

#endif
