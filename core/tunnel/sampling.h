/* What the flawed methods share: asking whether the body overlaps a wall at points along a line.
 * docs/algorithms/tunnel.md says what they report. */
#ifndef BB_TUNNEL_SAMPLING_H
#define BB_TUNNEL_SAMPLING_H

#include "tunnel/walls.h"

/* The walls that a body overlaps at its start are ignored, as in the rule. */
static inline bool bb_is_outside_start(void *start_cells, int64_t x, int64_t y) {
    return !bb_cells_contain(*(const bb_cell_range *)start_cells, x, y);
}

/* The points k/N of a move, rounded toward its start, without a division for each. */
typedef struct bb_stride {
    int32_t whole, rest, sign;
    int32_t owed;
} bb_stride;

static inline bb_stride bb_divide_move(int32_t move, int32_t steps) {
    return (bb_stride){move / steps, (int32_t)bb_abs(move % steps), move < 0 ? -1 : 1, 0};
}

static inline int32_t bb_next_stride(bb_stride *stride, int32_t steps) {
    stride->owed += stride->rest;
    const int32_t extra = -(stride->owed >= steps);
    stride->owed -= steps & extra;
    return stride->whole + (stride->sign & extra);
}

/* Takes `outcome` along the `axes` of the move in `steps` steps, and stops before a point that is
 * blocked. The first such point is the hit, and `axes` is its face. */
BB_INLINE void bb_sample_line(const bb_moves *moves, const bb_body *body, bb_face axes,
                              int32_t steps, bb_outcome *outcome, uint64_t *checks) {
    const int32_t dx = axes != BB_FACE_Y ? body->dx : 0;
    const int32_t dy = axes != BB_FACE_X ? body->dy : 0;
    if (dx == 0 && dy == 0) {
        return;
    }
    bb_cell_range start = bb_cells_under(moves->tile, bb_body_box(body));
    bb_stride x = bb_divide_move(dx, steps);
    bb_stride y = bb_divide_move(dy, steps);
    for (int32_t k = 1; k <= steps; k++) {
        const bb_box next = {outcome->x + bb_next_stride(&x, steps),
                             outcome->y + bb_next_stride(&y, steps), body->w, body->h};
        if (bb_visit_walls((const bb_walls *)moves, bb_cells_under(moves->tile, next), checks,
                           bb_is_outside_start, &start)) {
            if (outcome->face == BB_FACE_NONE) {
                *outcome = (bb_outcome){outcome->x, outcome->y, k, steps, axes};
            }
            return;
        }
        outcome->x = (int32_t)next.x;
        outcome->y = (int32_t)next.y;
    }
}

/* Along the straight move. A blocked point stops both axes. */
BB_INLINE bb_outcome bb_sample_move(const bb_moves *moves, const bb_body *body, int32_t steps,
                                    uint64_t *checks) {
    bb_outcome outcome = {.x = body->x, .y = body->y};
    bb_sample_line(moves, body, BB_FACE_XY, steps, &outcome, checks);
    return outcome;
}

/* Along x, and from there along y. */
BB_INLINE bb_outcome bb_sample_axes(const bb_moves *moves, const bb_body *body, int32_t steps,
                                    uint64_t *checks) {
    bb_outcome outcome = {.x = body->x, .y = body->y};
    bb_sample_line(moves, body, BB_FACE_X, steps, &outcome, checks);
    bb_sample_line(moves, body, BB_FACE_Y, steps, &outcome, checks);
    return outcome;
}

#endif
