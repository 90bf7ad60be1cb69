/* Chipmunk2D's spatial hash as a tunnel algorithm. Defined only in a build that has it. */
#ifndef BENCH_PEERS_CHIPMUNK_TUNNEL_H
#define BENCH_PEERS_CHIPMUNK_TUNNEL_H

#include <beltbench/algorithm.h>

extern const bb_algorithm chipmunk_tunnel_hash;

#endif
