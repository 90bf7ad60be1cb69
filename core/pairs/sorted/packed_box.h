/* A box in 16 bytes. With the right and bottom edges negated, one vector comparison tells whether
 * the box has crossed any edge of the world. */
#ifndef BB_PAIRS_SORTED_PACKED_BOX_H
#define BB_PAIRS_SORTED_PACKED_BOX_H

#include "internal/geometry.h"

/* A box within this distance of the origin can make any move without overflowing 32 bits. */
#define BB_PACKED_RANGE (INT32_C(1) << 30)

typedef struct bb_packed_box {
    int32_t left, top, minus_right, minus_bottom;
} bb_packed_box;

static inline bb_packed_box bb_pack_box(bb_box box) {
    return (bb_packed_box){(int32_t)box.x, (int32_t)box.y, (int32_t)(-box.x - box.w),
                           (int32_t)(-box.y - box.h)};
}

static inline bb_box bb_unpack_box(bb_packed_box box) {
    return (bb_box){box.left, box.top, -(int64_t)box.minus_right - box.left,
                    -(int64_t)box.minus_bottom - box.top};
}

/* The last column and the last row of units that are inside the box. */
static inline int32_t bb_last_x(const bb_packed_box *box) {
    return ~box->minus_right;
}

static inline int32_t bb_last_y(const bb_packed_box *box) {
    return ~box->minus_bottom;
}

static inline bool bb_packed_boxes_overlap(const bb_packed_box *a, const bb_packed_box *b) {
    /* All four tests are made, because a branch on each would often be mispredicted. */
    return ((int)(a->left <= bb_last_x(b)) & (int)(a->top <= bb_last_y(b)) &
            (int)(b->left <= bb_last_x(a)) & (int)(b->top <= bb_last_y(a))) != 0;
}

#endif
