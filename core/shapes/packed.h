/* The terrain and sprites at one bit a pixel, for bit-rows and bounding-box. */
#ifndef BB_SHAPES_PACKED_H
#define BB_SHAPES_PACKED_H

#include "shapes/stage.h"

#define BB_WORD_PIXELS 64

/* Bit k of word c in row y is pixel (64c + k, y). The words of one column lie together, top to
 * bottom, so that a small sprite covers a few cache lines instead of one for each row. An empty
 * column stands on either side, so that a shifted read needs no test at the ends. */
typedef struct bb_packed {
    uint64_t *words;
    int64_t h;
} bb_packed;

typedef struct bb_packed_stage {
    bb_stage stage;
    bb_packed terrain;
    bb_packed *sprites;
} bb_packed_stage;

/* `column` runs from -1 to one past the last. */
static inline uint64_t *bb_packed_column(bb_packed bitmap, int64_t column) {
    return bitmap.words + (column + 1) * bitmap.h;
}

/* 64 pixels of each row, starting at any x, as two columns and how far into the first it starts. */
typedef struct bb_window {
    const uint64_t *left, *right;
    uint32_t shift;
} bb_window;

/* `x` is over -64, and less than the width. */
static inline bb_window bb_window_at(bb_packed bitmap, int64_t x) {
    const uint64_t *left = bb_packed_column(bitmap, bb_floor_div(x, BB_WORD_PIXELS));
    return (bb_window){left, left + bitmap.h, (uint32_t)x % BB_WORD_PIXELS};
}

/* The right half is shifted in two steps, because shifting by 64 is undefined. */
static inline uint64_t bb_window_row(bb_window window, int64_t y) {
    return window.left[y] >> window.shift | window.right[y] << 1 << (63 - window.shift);
}

/* Counts a word of pixels that are solid in both. Columns come left to right, so only a higher row
 * can hold an earlier pixel. */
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
