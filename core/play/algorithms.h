/* The built-in play algorithms, one in each file of the same name. */
#ifndef BB_PLAY_ALGORITHMS_H
#define BB_PLAY_ALGORITHMS_H

#include "base/cpu.h"

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_play_naive;
extern const bb_algorithm bb_play_keyed_grid;
extern const bb_algorithm bb_play_bit_window;
extern const bb_algorithm bb_play_axis_split;
extern const bb_algorithm bb_play_corner_probes;

bb_status bb_create_bit_window(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif
