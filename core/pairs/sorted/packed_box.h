/* A box in 16 bytes, in a form that one vector comparison can test.
 *
 * Two boxes overlap when each one's left is less than the other's right, and likewise on y. With
 * the right and bottom edges negated, all four of those comparisons point the same way. */
#ifndef BB_PAIRS_SORTED_PACKED_BOX_H
#define BB_PAIRS_SORTED_PACKED_BOX_H

#include "base/cpu.h"
#include "internal/geometry.h"

#if BB_AVX2_BUILT
#include <immintrin.h>
#endif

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
    return ((a->left <= bb_last_x(b)) & (a->top <= bb_last_y(b)) & (b->left <= bb_last_x(a)) &
            (b->top <= bb_last_y(a))) != 0;
}

/* Sets bit k of the result if `box` overlaps others[k], for each k below `count`, which is at most
 * 8. Eight boxes may be read whatever the count is. */
typedef uint32_t (*bb_overlap_test)(const bb_packed_box *box, const bb_packed_box *others,
                                    uint32_t count);

BB_INLINE uint32_t bb_overlaps_portable(const bb_packed_box *box, const bb_packed_box *others,
                                        uint32_t count) {
    uint32_t hits = 0;
    for (uint32_t k = 0; k < count; k++) {
        hits |= (uint32_t)bb_packed_boxes_overlap(box, &others[k]) << k;
    }
    return hits;
}

#if BB_AVX2_BUILT

BB_AVX2 BB_INLINE __m256i bb_load_two_boxes(const bb_packed_box *boxes) {
    return _mm256_loadu_si256((const void *)boxes);
}

BB_AVX2 BB_INLINE uint32_t bb_overlaps_avx2(const bb_packed_box *box, const bb_packed_box *others,
                                            uint32_t count) {
    const __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)box));
    /* This is (right, bottom, -left, -top). A box that is below it in all four overlaps. */
    const __m256i limits =
        _mm256_sub_epi32(_mm256_setzero_si256(), _mm256_shuffle_epi32(twice, 0x4E));
    const __m256i first =
        _mm256_packs_epi32(_mm256_cmpgt_epi32(limits, bb_load_two_boxes(others)),
                           _mm256_cmpgt_epi32(limits, bb_load_two_boxes(others + 2)));
    const __m256i second =
        _mm256_packs_epi32(_mm256_cmpgt_epi32(limits, bb_load_two_boxes(others + 4)),
                           _mm256_cmpgt_epi32(limits, bb_load_two_boxes(others + 6)));
    /* Packing leaves each box's four results in one lane, with the even boxes first. */
    const __m256i all_four =
        _mm256_cmpeq_epi32(_mm256_packs_epi16(first, second), _mm256_set1_epi32(-1));
    const __m256i in_order =
        _mm256_permutevar8x32_epi32(all_four, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return _bzhi_u32((uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(in_order)), count);
}

#endif

#endif
