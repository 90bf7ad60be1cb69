/* tunnel: does this fast box hit a wall on its way?
 *
 * Each body makes one straight move by (dx, dy), every tick from its start. Walls that it overlaps
 * at its start are ignored for it. It hits if it overlaps any other wall at some time in [0, 1].
 * Then it slides: each blocked axis stops at the contact, and a free axis goes on to its target or
 * to the next wall. Every tile is a BB_TILE_WALL. */
#ifndef BELTBENCH_TUNNEL_H
#define BELTBENCH_TUNNEL_H

#include "world.h"

/* Which faces a body hits, over all the walls that it enters at the earliest moment. */
typedef enum bb_face {
    BB_FACE_NONE = 0,   /* no hit */
    BB_FACE_X = 1,      /* a vertical face: x is blocked */
    BB_FACE_Y = 2,      /* a horizontal face: y is blocked */
    BB_FACE_XY = 3,     /* both */
    BB_FACE_CORNER = 4, /* only corner to corner: y is blocked */
} bb_face;

/* The answer has one of these records for each body. */
typedef struct bb_tunnel_answer {
    int64_t x, y; /* the end position, in units */
    uint32_t body;
    uint32_t face; /* a bb_face */
    /* The time at which overlap begins, in lowest terms. It is 0/1 for a hit at the very start of
     * the move, and 0/0 if there is no hit. */
    uint32_t t_numerator, t_denominator;
} bb_tunnel_answer;

/* The same answer as the calls of wall_set.h give it, which is cheaper to make. */
typedef struct bb_move_result {
    int32_t x, y;
    int32_t t_numerator, t_denominator; /* not always in lowest terms; 0/0 if there is no hit */
    uint32_t face;                      /* a bb_face */
} bb_move_result;

#endif
