/* The built-in shapes algorithms, one in each file of the same name. */
#ifndef BB_SHAPES_ALGORITHMS_H
#define BB_SHAPES_ALGORITHMS_H

#include <beltbench/algorithm.h>

extern const bb_algorithm bb_shapes_naive;
extern const bb_algorithm bb_shapes_bit_rows;
extern const bb_algorithm bb_shapes_bounding_box;

#endif
