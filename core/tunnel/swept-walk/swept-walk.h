/* The parts of swept-walk that its files share, and that its tests need. */
#ifndef BB_TUNNEL_SWEPT_WALK_H
#define BB_TUNNEL_SWEPT_WALK_H

#include "tunnel/indexed.h"

/* The most bodies that any path walks at once. */
#define BB_WIDEST_VECTOR 8

/* A body no larger than this covers 7 by 7 cells at most, and so has room to move in a bitboard. */
#define BB_SMALL_BODY_TILES 6

/* Walks one body of any size and speed, in plain C. */
bb_move_result bb_walk(const bb_walls *walls, const bb_body *body, uint64_t *checks);

/* Fills in the outcome of body i for each bit i of `chosen`. Returns the checks made. */
uint64_t bb_walk_singly(const bb_walls *walls, const bb_body *bodies, bb_move_result *outcomes,
                        uint64_t chosen);

/* Fills in the outcome of each body, and returns the checks made. */
typedef uint64_t (*bb_walk_bodies)(const bb_walls *walls, const bb_body *bodies,
                                   bb_move_result *outcomes, size_t count);

uint64_t bb_walk_bodies_portably(const bb_walls *walls, const bb_body *bodies,
                                 bb_move_result *outcomes, size_t count);
#if BB_AVX2_BUILT
uint64_t bb_walk_bodies_avx2(const bb_walls *walls, const bb_body *bodies, bb_move_result *outcomes,
                             size_t count);
#endif

bb_walk_bodies bb_walk_for_path(bb_cpu_path path);

bb_status bb_swept_walk_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif
