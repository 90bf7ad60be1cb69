/* What the flawed methods share: asking whether the body overlaps a wall at points along a line.
 * docs/problems/tunnel.md says what they report. */
#ifndef BB_TUNNEL_SAMPLING_H
#define BB_TUNNEL_SAMPLING_H

#include "tunnel/indexed.h"

/* Returns true if `box` overlaps a wall, other than one that `body` starts on. */
BB_INLINE bool bb_is_blocked(const bb_moves *moves, bb_box box, const bb_body *body,
                             uint64_t *checks) {
    return bb_any_wall(bb_walls_of(moves), bb_cells_under(moves->tile, box), body, checks);
}

/* Records a hit at point `k` of `steps`, unless the move has already had one. */
static inline void bb_note_hit(bb_move_result *end, int32_t k, int32_t steps, bb_face face) {
    if (end->face == BB_FACE_NONE) {
        *end = (bb_move_result){end->x, end->y, k, steps, face};
    }
}

/* Steps through the points k/N of a move, rounded toward its start. Like Bresenham's line, it
 * carries an error term in place of a division for each point. */
typedef struct bb_stride {
    int32_t whole, remainder, sign;
    int32_t error;
} bb_stride;

static inline bb_stride bb_divide_move(int32_t move, int32_t steps) {
    return (bb_stride){move / steps, (int32_t)bb_abs(move % steps), move < 0 ? -1 : 1, 0};
}

static inline int32_t bb_next_stride(bb_stride *stride, int32_t steps) {
    stride->error += stride->remainder;
    const int32_t extra = -(stride->error >= steps);
    stride->error -= steps & extra;
    return stride->whole + (stride->sign & extra);
}

#endif
