/* A window on a level of patterns: 32 pixels wide, and 32 or 64 high. */
#ifndef BB_PLAY_WINDOW_H
#define BB_PLAY_WINDOW_H

#include "base/lanes.h"
#include "play/patterns.h"

/* A window starts at a multiple of 8 pixels, so it is sure to hold 7 fewer than its size. */
enum {
    BB_PATTERN_SPAN = 25,
    BB_TALLEST_IN_LOW_WINDOW = 25,
    BB_TALLEST_IN_WINDOW = 57,
};

typedef struct bb_pixel_window {
    const bb_pattern *patterns;
    const uint32_t *numbers; /* of its patterns, from the top */
    int64_t x, y;            /* of its top-left corner, in pixels */
    bool tall;
} bb_pixel_window;

/* The chunk that a body used last, which is nearly always the one that it needs next. */
typedef struct bb_chunk_hint {
    int32_t x, y;
    const bb_pattern_chunk *chunk;
    const uint32_t *last; /* the numbers of its last window */
} bb_chunk_hint;

/* `x` and `y` count chunks. Far from any tile, the chunk is the empty one. */
bb_chunk_hint bb_hint_at(const bb_pattern_level *level, int32_t x, int32_t y);

/* Returns a window that holds `rows` rows from (x, y), which must fit in 32 bits. */
BB_INLINE bb_pixel_window bb_open_window(const bb_pattern_level *level, bb_chunk_hint *hint,
                                         int64_t x, int64_t y, int64_t rows) {
    const int32_t chunk_x = (int32_t)(x >> BB_CHUNK_X_SHIFT);
    const int32_t chunk_y = (int32_t)(y >> BB_CHUNK_Y_SHIFT);
    if (__builtin_expect(hint->x != chunk_x || hint->y != chunk_y, 0)) {
        *hint = bb_hint_at(level, chunk_x, chunk_y);
    }
    hint->last = &hint->chunk->patterns[BB_PLACE_IN_CHUNK(x, y)];
    return (bb_pixel_window){level->patterns, hint->last, x & -BB_PATTERN_STEP,
                             y & -BB_PATTERN_STEP, rows > BB_TALLEST_IN_LOW_WINDOW};
}

/* Finishes a move that bb_begin_move has begun, for a body of any size and speed. */
bb_play_answer bb_move_in_window(bb_play_state *common, const bb_pattern_level *level,
                                 bb_chunk_hint *hint, bb_character *body, int32_t wanted_x,
                                 int32_t wanted_y);

#if BB_AVX2_BUILT
bb_play_answer bb_move_in_window_with_avx2(bb_play_state *common, const bb_pattern_level *level,
                                           bb_chunk_hint *hint, bb_character *body,
                                           int32_t wanted_x, int32_t wanted_y);

/* Returns a bit for each row of four patterns that has a pixel in any of `columns`. Narrowing with
 * saturation keeps whatever is not 0 from becoming 0. */
BB_LANES_INLINE int32_t bb_find_32_rows(const bb_pattern *patterns, const uint32_t four[4],
                                        bb_plane plane, int32_t columns) {
    __m256i words[4];
    for (int32_t i = 0; i < 4; i++) {
        words[i] =
            (__m256i)(bb_lanes_load(bb_pattern_at(patterns, four[i])->rows[plane]) & columns);
    }
    const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(words[0], words[1]),
                                             _mm256_packs_epi32(words[2], words[3]));
    const __m256i ordered =
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(ordered, _mm256_setzero_si256()));
}
#endif

#endif
