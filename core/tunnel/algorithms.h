/* The built-in tunnel algorithms. */
#ifndef BB_TUNNEL_ALGORITHMS_H
#define BB_TUNNEL_ALGORITHMS_H

#include <beltbench/algorithm.h>

#define BB_DEFAULT_SUBSTEPS 4

extern const bb_algorithm bb_tunnel_naive;
extern const bb_algorithm bb_tunnel_swept_bounds;
extern const bb_algorithm bb_tunnel_swept_walk;
extern const bb_algorithm bb_tunnel_endpoint;
extern const bb_algorithm bb_tunnel_axis_split;
extern const bb_algorithm bb_tunnel_substep;
extern const bb_algorithm bb_tunnel_axis_substep;
extern const bb_algorithm bb_tunnel_substep_auto;

#endif
