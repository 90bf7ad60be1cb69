/* Builds the walk of vector.h for eight bodies at once, with AVX2. */
#include "tunnel/swept-walk/swept-walk.h"

#include "base/lanes.h"

#if BB_AVX2_BUILT

enum {
    LANES = BB_WIDEST_VECTOR,
    WALKS_STRAIGHT_MOVES = true,
};

BB_LANES_INLINE bool any_lane(bb_lanes mask) {
    return bb_lanes_signs(mask) != 0;
}

/* Multiplies numbers that fit 15 bits. */
BB_LANES_INLINE bb_lanes times(bb_lanes a, bb_lanes b) {
    return (bb_lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

BB_LANES_INLINE bb_lanes length_of(bb_lanes move) {
    return (bb_lanes)_mm256_abs_epi32((__m256i)move);
}

BB_LANES_INLINE bb_lane_bits shifted(uint32_t bits, bb_lanes count) {
    return bits << (bb_lane_bits)count;
}

/* Drops the first row in the lanes of `mask`. */
BB_LANES_INLINE bb_lane_bits rows_up(bb_lane_bits rows, bb_lanes mask) {
    return rows >> (bb_lane_bits)(mask & BB_BITBOARD_SIDE);
}

BB_LANES_INLINE bb_lanes look_up_bytes(__m128i table, bb_lanes indexes) {
    return (bb_lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)indexes);
}

BB_LANES_INLINE bb_lanes reverse_columns(bb_lanes rows) {
    const __m128i reversed = _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    return look_up_bytes(_mm_slli_epi32(reversed, 4), rows & 0x0F0F0F0F) |
           look_up_bytes(reversed, rows >> 4 & 0x0F0F0F0F);
}

BB_LANES_INLINE bb_lanes reverse_rows(bb_lanes rows) {
    const __m128i order = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    return (bb_lanes)_mm256_shuffle_epi8((__m256i)rows, _mm256_broadcastsi128_si256(order));
}

/* Transposes the 4 by 4 numbers in each half of four vectors, from one body a vector to one field a
 * vector, or back. */
BB_LANES_INLINE void transpose(bb_lanes rows[4]) {
    const __m256 low[2] = {_mm256_unpacklo_ps((__m256)rows[0], (__m256)rows[1]),
                           _mm256_unpacklo_ps((__m256)rows[2], (__m256)rows[3])};
    const __m256 high[2] = {_mm256_unpackhi_ps((__m256)rows[0], (__m256)rows[1]),
                            _mm256_unpackhi_ps((__m256)rows[2], (__m256)rows[3])};
    rows[0] = (bb_lanes)_mm256_shuffle_ps(low[0], low[1], 0x44);
    rows[1] = (bb_lanes)_mm256_shuffle_ps(low[0], low[1], 0xEE);
    rows[2] = (bb_lanes)_mm256_shuffle_ps(high[0], high[1], 0x44);
    rows[3] = (bb_lanes)_mm256_shuffle_ps(high[0], high[1], 0xEE);
}

/* Loads four neighbouring fields of eight bodies, one field to a vector. */
BB_LANES_INLINE void load_fields(const bb_body *bodies, size_t offset, bb_lanes fields[4]) {
    for (size_t i = 0; i < 4; i++) {
        fields[i] =
            (bb_lanes)_mm256_loadu2_m128i((const void *)((const char *)&bodies[i + 4] + offset),
                                          (const void *)((const char *)&bodies[i] + offset));
    }
    transpose(fields);
}

/* Stores the first four fields of eight outcomes. */
BB_LANES_INLINE void store_fields(bb_move_result *outcomes, bb_lanes fields[4]) {
    transpose(fields);
    for (size_t i = 0; i < 4; i++) {
        _mm256_storeu2_m128i((void *)&outcomes[i + 4], (void *)&outcomes[i], (__m256i)fields[i]);
    }
}

#include "tunnel/swept-walk/vector.h"

BB_AVX2 uint64_t bb_walk_bodies_avx2(const bb_walls *walls, const bb_body *bodies,
                                     bb_move_result *outcomes, size_t count) {
    return walk_in_vectors(walls, bodies, outcomes, count);
}

#endif
