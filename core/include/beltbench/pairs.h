/* pairs: which moving boxes overlap each other?
 *
 * Each tick every body moves by (dx, dy), bouncing off the world's edges if it has any. The answer
 * is each pair a < b that then shares positive area, and for which `a.layer & b.mask` and
 * `b.layer & a.mask` are both non-zero. A body whose layer or mask is 0 meets nothing. Bodies pass
 * through each other. There are no tiles.
 *
 * In a swept world, a pair counts if it overlaps at any moment of the tick. Each body is taken to
 * go straight, at an even pace, from its place before the move to its place after it. */
#ifndef BELTBENCH_PAIRS_H
#define BELTBENCH_PAIRS_H

#include "tunnel.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BB_DEFAULT_LAYER 1U
#define BB_DEFAULT_MASK 0xFFFFFFFFU

/* The most ticks that pairs and shapes can run, which is over two years of play. The limit keeps
 * the position of the fastest body within 61 bits. Past it, bb_step returns BB_BAD_INPUT. */
#define BB_MAX_MOVING_TICKS UINT64_C(0xFFFFFFFF)

/* A world that reaches from (0, 0) to (w, h), in units; 0, 0 is the unbounded plane. Every body
 * starts wholly inside. The part of a move that would cross an edge is mirrored back, as often as
 * it takes, and each mirroring reverses the body's direction on that axis. */
typedef struct bb_edges {
    int32_t w, h;
} bb_edges;

/* This struct can grow (see base.h), so start from bb_default_pairs_input(). */
typedef struct bb_pairs_input {
    uint32_t struct_size;
    bb_edges edges;
    uint32_t swept; /* 0 or 1 */
} bb_pairs_input;

/* Returns the input for a world with no edges. */
static inline bb_pairs_input bb_default_pairs_input(void) {
    bb_pairs_input input = {sizeof(bb_pairs_input), {0, 0}, 0};
    return input;
}

/* The answer has one of these records for each overlapping pair. */
typedef struct bb_pairs_answer {
    uint32_t a, b; /* body numbers, a < b */
} bb_pairs_answer;

typedef struct bb_position {
    int64_t x, y; /* in units */
} bb_position;

typedef struct bb_meeting {
    uint32_t t_numerator, t_denominator; /* the share of the move at which overlap begins */
    uint32_t face; /* a bb_face: X, Y or CORNER, or NONE if the boxes overlap from the start */
} bb_meeting;

/* Moves two boxes, each by its own (dx, dy), and returns whether they overlap at any moment. If so,
 * it fills in `meeting`, with the time in lowest terms. It needs no simulation, and ignores layers.
 * Both boxes must keep to the limits of a world's bodies. */
bool bb_sweep_boxes(const bb_body *a, const bb_body *b, bb_meeting *meeting);

/* Returns where a body of a checked world is after `tick` ticks, up to BB_MAX_MOVING_TICKS. */
bb_position bb_body_position(const bb_body *body, bb_edges edges, uint64_t tick);

#ifdef __cplusplus
}
#endif

#endif
