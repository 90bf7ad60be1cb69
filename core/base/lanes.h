/* Eight 32-bit integers at a time, for functions marked BB_AVX2. C's operators work on every lane,
 * a plain number stands for itself in every lane, and a comparison gives -1 or 0 in each. */
#ifndef BB_BASE_LANES_H
#define BB_BASE_LANES_H

#include "base/cpu.h"

#if BB_AVX2_BUILT

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t bb_lanes __attribute__((vector_size(32)));
typedef uint32_t bb_lane_bits __attribute__((vector_size(32)));

#define BB_LANES_INLINE BB_AVX2 BB_INLINE

BB_LANES_INLINE bb_lanes bb_lanes_of(int32_t value) {
    return (bb_lanes)_mm256_set1_epi32(value);
}

BB_LANES_INLINE bb_lanes bb_lanes_load(const void *eight) {
    return (bb_lanes)_mm256_loadu_si256(eight);
}

BB_LANES_INLINE void bb_lanes_store(void *eight, bb_lanes value) {
    _mm256_storeu_si256(eight, (__m256i)value);
}

BB_LANES_INLINE bb_lanes bb_lanes_min(bb_lanes a, bb_lanes b) {
    return (bb_lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

BB_LANES_INLINE bb_lanes bb_lanes_max(bb_lanes a, bb_lanes b) {
    return (bb_lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

/* Takes `if_set` in each lane where `mask` is negative, and `if_clear` in the others. */
BB_LANES_INLINE bb_lanes bb_lanes_pick(bb_lanes mask, bb_lanes if_set, bb_lanes if_clear) {
    return (bb_lanes)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
}

/* Bit i is the sign of lane i. */
BB_LANES_INLINE uint32_t bb_lanes_signs(bb_lanes mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

/* Lane j of vector i changes places with lane i of vector j. */
BB_LANES_INLINE void bb_lanes_transpose(bb_lanes eight[8]) {
    __m256i twos[8];
    __m256i fours[8];
    for (size_t i = 0; i < 8; i += 2) {
        twos[i] = _mm256_unpacklo_epi32((__m256i)eight[i], (__m256i)eight[i + 1]);
        twos[i + 1] = _mm256_unpackhi_epi32((__m256i)eight[i], (__m256i)eight[i + 1]);
    }
    for (size_t i = 0; i < 8; i += 2) {
        const size_t from = i / 4 * 4 + i / 2 % 2;
        fours[i] = _mm256_unpacklo_epi64(twos[from], twos[from + 2]);
        fours[i + 1] = _mm256_unpackhi_epi64(twos[from], twos[from + 2]);
    }
    for (size_t i = 0; i < 4; i++) {
        eight[i] = (bb_lanes)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
        eight[i + 4] = (bb_lanes)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
    }
}

/* Eight 64-bit values, as their low and high halves. */
typedef struct bb_lane_pairs {
    bb_lanes low, high;
} bb_lane_pairs;

BB_LANES_INLINE __m128 bb_load_two_pairs(const char *first, const char *second) {
    return (__m128)_mm_unpacklo_epi64(_mm_loadu_si64(first), _mm_loadu_si64(second));
}

/* Reads 8 bytes at each of eight multiples of `scale` from `base`. It uses plain loads, because the
 * gather instructions are slower on many processors. */
BB_LANES_INLINE bb_lane_pairs bb_lanes_gather(const void *base, const int32_t at[8],
                                              ptrdiff_t scale) {
    const char *bytes = base;
    const __m256 a =
        _mm256_set_m128(bb_load_two_pairs(bytes + at[4] * scale, bytes + at[5] * scale),
                        bb_load_two_pairs(bytes + at[0] * scale, bytes + at[1] * scale));
    const __m256 b =
        _mm256_set_m128(bb_load_two_pairs(bytes + at[6] * scale, bytes + at[7] * scale),
                        bb_load_two_pairs(bytes + at[2] * scale, bytes + at[3] * scale));
    return (bb_lane_pairs){(bb_lanes)_mm256_shuffle_ps(a, b, 0x88),
                           (bb_lanes)_mm256_shuffle_ps(a, b, 0xDD)};
}

#endif

#endif
