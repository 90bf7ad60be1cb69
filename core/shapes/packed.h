/* The terrain and sprites at one bit a pixel, for bit-rows and bounding-box. */
#ifndef BB_SHAPES_PACKED_H
#define BB_SHAPES_PACKED_H

#include "shapes/state.h"

#define BB_WORD_PIXELS 64

/* Bit k of word c in row y is pixel (64c + k, y). The words of one column lie together, top to
 * bottom, so that a small sprite covers a few cache lines instead of one for each row. An empty
 * column stands on either side, so that a shifted read needs no test at the ends. */
typedef struct bb_packed {
    uint64_t *words;
    int64_t h;
} bb_packed;

typedef struct bb_packed_state {
    bb_shapes_state common;
    bb_packed terrain;
    bb_packed *sprites;
} bb_packed_state;

/* `column` runs from -1 to one past the last. */
static inline uint64_t *bb_packed_column(bb_packed bitmap, int64_t column) {
    return bitmap.words + (column + 1) * bitmap.h;
}

/* A column of a bitmap that is 64 pixels wide and starts at any x. It spans two stored columns, and
 * starts `shift` pixels into the left one. */
typedef struct bb_shifted_column {
    const uint64_t *left, *right;
    uint32_t shift;
} bb_shifted_column;

/* `x` must be greater than -64 and less than the width. */
static inline bb_shifted_column bb_shifted_column_at(bb_packed bitmap, int64_t x) {
    const uint64_t *left = bb_packed_column(bitmap, bb_floor_div(x, BB_WORD_PIXELS));
    return (bb_shifted_column){left, left + bitmap.h, (uint32_t)x % BB_WORD_PIXELS};
}

/* The right half is shifted in two steps, because shifting by 64 is undefined. */
static inline uint64_t bb_shifted_word(bb_shifted_column shifted, int64_t y) {
    return shifted.left[y] >> shifted.shift | shifted.right[y] << 1 << (63 - shifted.shift);
}

/* Adds a word of pixels that are solid in both sprite and terrain. Columns are visited from left to
 * right, so a later word holds the first pixel only if its row is higher. */
static inline void bb_add_contact(bb_shapes_answer *contact, uint64_t both, int64_t x, int64_t y) {
    if (both == 0) {
        return;
    }
    if (contact->pixels == 0 || y < contact->y) {
        contact->x = (int32_t)(x + __builtin_ctzll(both));
        contact->y = (int32_t)y;
    }
    contact->pixels += (uint32_t)__builtin_popcountll(both);
}

bb_status bb_packed_create(const bb_world *world, const bb_options *options, void **state);
void bb_packed_destroy(void *state);
void bb_packed_paint(void *state, bb_stamp brush, bool erase);

#endif
