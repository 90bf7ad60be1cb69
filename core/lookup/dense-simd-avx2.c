/* dense-simd's step_packs_portably, for the eight bodies of a pack at once. Where a lane holds a
 * pair, x is its low half and y its high half, and 16-bit instructions work on both. */
#include "lookup/dense-simd.h"

#include "base/lanes.h"

#if BB_AVX2_BUILT

enum {
    /* Packs whose reads are located before any is stepped, so that their cache misses overlap. */
    BATCH = 16,
    PACKS_AHEAD = 32,
    /* Unlike a bb_choice, these have a byte each. */
    CHOSE_RIGHT = 1 << 16,
    CHOSE_LOWER = 1 << 24,
};

BB_LANES_INLINE __m256i pairs_of(int32_t value) {
    return _mm256_set1_epi16((int16_t)value);
}

/* Byte `first` of each lane and the one after it, as the low bytes of a pair. */
BB_LANES_INLINE __m256i pair_of_bytes(bb_lanes lanes, int32_t first) {
    const bb_lanes lane_starts = {0, 4, 8, 12, 0, 4, 8, 12};
    const bb_lane_bits order = (bb_lane_bits)(lane_starts + first) * 0x10001 + 0x80018000;
    return _mm256_shuffle_epi8((__m256i)lanes, (__m256i)order);
}

BB_LANES_INLINE bb_lanes words_under(const bb_pack *pack, __m256i spots) {
    const __m256i cells = _mm256_srli_epi16(spots, BB_SPOT_CELL_SHIFT) & pairs_of(BB_CHUNK_MASK);
    return bb_lanes_load(pack->chunk) +
           (bb_lanes)_mm256_madd_epi16(cells, _mm256_set1_epi32(BB_CHUNK_ROW_WORDS << 16 | 1));
}

/* bb_choose_in_block. */
BB_LANES_INLINE bb_lanes choose_in_blocks(const bb_pack *pack, __m256i spots, bb_lane_pairs columns,
                                          int32_t tile_pixels) {
    const __m256i steps =
        _mm256_srli_epi16(spots, BB_SPOT_STEP_SHIFT) & pairs_of(BB_STEPS_PER_TILE - 1);
    const bb_lanes offsets =
        (bb_lanes)_mm256_mullo_epi16(steps, pairs_of(tile_pixels)) + bb_lanes_load(pack->rest);
    const bb_lanes room = (bb_lanes)pairs_of(tile_pixels * BB_UNITS_PER_PIXEL) - offsets;
    const bb_lanes size = bb_lanes_load(pack->size);
    const bb_lanes inside = (bb_lanes)_mm256_min_epi16((__m256i)size, (__m256i)room);
    /* The widths need no mask: the multiplication meets their high halves with zeros. */
    const bb_lanes widths[2] = {inside, size - inside};
    const bb_lanes heights[2] = {widths[0] >> 16, widths[1] >> 16};
    const bb_lanes drifts[4] = {columns.low & 0xFFFF, columns.high & 0xFFFF,
                                (bb_lanes)((bb_lane_bits)columns.low >> 16),
                                (bb_lanes)((bb_lane_bits)columns.high >> 16)};
    bb_lanes areas[4];
    for (int32_t i = 0; i < 4; i++) {
        /* Both sides fit 15 bits. psignd zeroes the area where the cell is empty. */
        const __m256i area = _mm256_madd_epi16((__m256i)widths[i % 2], (__m256i)heights[i / 2]);
        areas[i] = (bb_lanes)_mm256_sign_epi32(area, (__m256i)drifts[i]);
    }
    const bb_lanes upper = bb_lanes_pick(areas[0] - areas[1], drifts[1] | CHOSE_RIGHT, drifts[0]);
    const bb_lanes lower = bb_lanes_pick(
        areas[2] - areas[3], drifts[3] | (CHOSE_LOWER | CHOSE_RIGHT), drifts[2] | CHOSE_LOWER);
    return bb_lanes_pick(bb_lanes_max(areas[0], areas[1]) - bb_lanes_max(areas[2], areas[3]), lower,
                         upper);
}

/* Sets bit 2i + 1 of its result if half i of the spots has entered another chunk. */
BB_LANES_INLINE uint32_t step_pack(const bb_pack *pack, bb_spot *own, bb_lane_pairs columns,
                                   int32_t tile_pixels) {
    const __m256i spots = (__m256i)bb_lanes_load(own);
    const bb_lanes choice = choose_in_blocks(pack, spots, columns, tile_pixels);
    const __m256i move =
        _mm256_srai_epi16(_mm256_slli_epi16(pair_of_bytes(choice, 0), 8), 8 - BB_SPOT_STEP_SHIFT);
    const __m256i position = _mm256_add_epi16(spots & pairs_of(BB_SPOT_POSITION), move);
    const __m256i belt =
        _mm256_add_epi16(_mm256_srli_epi16(spots, BB_SPOT_CELL_SHIFT), pair_of_bytes(choice, 2));
    const bb_lanes moved = ((bb_lanes)move == 0) & BB_SPOT_MOVED;
    bb_lanes_store(own, (bb_lanes)(position | (belt & pairs_of(BB_SPOT_BELT))) |
                            (moved ^ BB_SPOT_MOVED));
    return (uint32_t)_mm256_movemask_epi8(spots ^ position) & 0xAAAAAAAA;
}

/* Asks early for later bodies, and for a row of the chunk that some of them are in. Where a chunk
 * has a body a cell, its packs ask for all of its rows. */
BB_LANES_INLINE void fetch_ahead(const bb_packed *packed, size_t pack) {
    const size_t soon = pack + PACKS_AHEAD;
    const size_t later = soon + PACKS_AHEAD;
    if (later < packed->pack_count) {
        __builtin_prefetch(packed->packs[later].chunk);
        __builtin_prefetch(packed->packs[later].rest);
        __builtin_prefetch(&packed->spots[later * BB_PACK_LANES]);
        __builtin_prefetch(&packed->chunks.words[packed->packs[soon].chunk[0] +
                                                 bb_word_in_chunk(0, (int32_t)soon)]);
    }
}

BB_LANES_INLINE void step_batch(const bb_packed *packed, size_t first, size_t count) {
    const bb_pack *packs = &packed->packs[first];
    bb_spot *spots = &packed->spots[first * BB_PACK_LANES];
    const uint32_t *cells = packed->chunks.words;
    const int32_t tile_pixels = packed->tile_pixels;
    int32_t words[BATCH][BB_PACK_LANES];
    bb_lane_pairs columns[BATCH];
    uint32_t crossed[BATCH] = {0};
    for (size_t i = 0; i < count; i++) {
        bb_lanes_store(words[i],
                       words_under(&packs[i], (__m256i)bb_lanes_load(&spots[i * BB_PACK_LANES])));
    }
    for (size_t i = 0; i < count; i++) {
        columns[i] = bb_lanes_gather(cells, words[i], sizeof *cells);
    }
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(packed, first + i);
        crossed[i] = step_pack(&packs[i], &spots[i * BB_PACK_LANES], columns[i], tile_pixels);
    }
    for (size_t i = 0; i < count; i += 2) {
        uint64_t bits = 0; /* one for each byte of 16 spots */
        memcpy(&bits, &crossed[i], sizeof bits);
        for (; bits != 0; bits &= bits - 1) {
            const size_t half = (size_t)__builtin_ctzll(bits) / 2;
            bb_cross_chunks(packed, (first + i) * BB_PACK_LANES + half / 2, half % 2);
        }
    }
}

BB_AVX2 void bb_step_packs_avx2(const bb_packed *packed, size_t first, size_t end) {
    for (; first < end; first += BATCH) {
        step_batch(packed, first, end - first < BATCH ? end - first : BATCH);
    }
}

#endif
