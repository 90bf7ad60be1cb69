/* Chipmunk2D's spatial hash as a tunnel algorithm. Defined only in a build that has it. */
#ifndef BENCH_PROBLEMS_TUNNEL_CHIPMUNK_H
#define BENCH_PROBLEMS_TUNNEL_CHIPMUNK_H

#include <beltbench/algorithm.h>

extern const bb_algorithm chipmunk_tunnel_hash;

#endif
