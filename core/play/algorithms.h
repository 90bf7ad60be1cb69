/* The built-in play algorithms, one in each file of the same name. */
#ifndef BB_PLAY_ALGORITHMS_H
#define BB_PLAY_ALGORITHMS_H

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_play_naive;
extern const bb_algorithm bb_play_keyed_grid;
extern const bb_algorithm bb_play_axis_split;
extern const bb_algorithm bb_play_corner_probes;

#endif
