/* Choosing a belt from the 2 by 2 cells under a body that is no larger than a tile. */
#ifndef BB_LOOKUP_BLOCK_H
#define BB_LOOKUP_BLOCK_H

#include "lookup/state.h"

/* A column has its upper cell's velocity in the low half, and its lower cell's in the high. */
typedef struct bb_block {
    uint32_t left, right;
} bb_block;

/* The belt chosen from a 2 by 2 block: its velocity in the low 16 bits, and then one bit each for
 * whether it is in the right column and in the lower row. */
typedef int32_t bb_choice;

enum {
    BB_CHOICE_RIGHT = 1 << 16,
    BB_CHOICE_LOWER = 1 << 17,
    BB_CHOICE_BITS = 18,
};

static inline bb_belt bb_chosen_belt(bb_choice choice, int64_t block_x, int64_t block_y) {
    return (bb_belt){(int32_t)block_x + ((choice & BB_CHOICE_RIGHT) != 0),
                     (int32_t)block_y + ((choice & BB_CHOICE_LOWER) != 0), (bb_velocity)choice};
}

/* Returns a rank that is greater for the better cell, with the bb_choice in its low bits, or 0 for
 * an empty cell. The position bits are inverted, so that a tie goes to the earlier cell. */
static inline int64_t bb_rank_cell(int64_t area, bb_choice position, bb_velocity velocity) {
    const int64_t inverted = position ^ (BB_CHOICE_RIGHT | BB_CHOICE_LOWER);
    return (area << BB_CHOICE_BITS | inverted | velocity) & -(int64_t)(velocity != 0);
}

/* Chooses a belt, given how much of the body is in each column and each row. */
BB_INLINE bb_choice bb_choose_by_parts(bb_block block, int64_t left, int64_t top, int64_t right,
                                       int64_t bottom) {
    const int64_t upper =
        bb_max(bb_rank_cell(left * top, 0, (bb_velocity)block.left),
               bb_rank_cell(right * top, BB_CHOICE_RIGHT, (bb_velocity)block.right));
    const int64_t lower =
        bb_max(bb_rank_cell(left * bottom, BB_CHOICE_LOWER, (bb_velocity)(block.left >> 16)),
               bb_rank_cell(right * bottom, BB_CHOICE_LOWER | BB_CHOICE_RIGHT,
                            (bb_velocity)(block.right >> 16)));
    const int64_t best = bb_max(upper, lower);
    return best >> BB_CHOICE_BITS != 0 ? (bb_choice)(best & ((1 << BB_CHOICE_BITS) - 1)) ^
                                             (BB_CHOICE_RIGHT | BB_CHOICE_LOWER)
                                       : 0;
}

/* `body` is relative to the block's corner, and starts in its first cell. */
BB_INLINE bb_choice bb_choose_in_block(bb_block block, bb_box body, int64_t units) {
    const int64_t left = bb_min(body.w, units - body.x);
    const int64_t top = bb_min(body.h, units - body.y);
    return bb_choose_by_parts(block, left, top, body.w - left, body.h - top);
}

#endif
