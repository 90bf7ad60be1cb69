/* Does what the portable step and read in dense-simd.c do, for the eight bodies of a pack at once.
 * Where a vector lane holds a pair, x is its low half and y its high half, and 16-bit instructions
 * work on both. */
#include "lookup/dense-simd/dense-simd.h"

#include "base/lanes.h"

#if BB_AVX2_BUILT

enum {
    /* This many packs find their cells before any is stepped, so that cache misses overlap. */
    BATCH = 16,
    PACKS_AHEAD = 32,
    /* Unlike the flags of a bb_choice, these have a byte each. */
    CHOSE_RIGHT = 1 << 16,
    CHOSE_LOWER = 1 << 24,
};

BB_LANES_INLINE __m256i pairs_of(int32_t value) {
    return _mm256_set1_epi16((int16_t)value);
}

/* Spreads byte `first` of each lane and the byte after it into the two halves of a pair. */
BB_LANES_INLINE __m256i pair_of_bytes(bb_lanes lanes, int32_t first) {
    const bb_lanes lane_starts = {0, 4, 8, 12, 0, 4, 8, 12};
    const bb_lane_bits order = (bb_lane_bits)(lane_starts + first) * 0x10001 + 0x80018000;
    return _mm256_shuffle_epi8((__m256i)lanes, (__m256i)order);
}

BB_LANES_INLINE bb_lanes words_under(const bb_pack *pack, __m256i positions) {
    const __m256i cells =
        _mm256_srli_epi16(positions, BB_POSITION_CELL_SHIFT) & pairs_of(BB_CHUNK_MASK);
    return bb_lanes_load(pack->chunk) +
           (bb_lanes)_mm256_madd_epi16(cells, _mm256_set1_epi32(BB_CHUNK_ROW_WORDS << 16 | 1));
}

/* Does what bb_position_offset does, for eight pairs. */
BB_LANES_INLINE bb_lanes offsets_in_cells(const bb_pack *pack, __m256i positions,
                                          int32_t tile_pixels) {
    const __m256i steps =
        _mm256_srli_epi16(positions, BB_POSITION_STEP_SHIFT) & pairs_of(BB_STEPS_PER_TILE - 1);
    return (bb_lanes)_mm256_mullo_epi16(steps, pairs_of(tile_pixels)) +
           bb_lanes_load(pack->remainder);
}

/* Does what bb_choose_in_block does, for eight bodies. */
BB_LANES_INLINE bb_lanes choose_in_blocks(const bb_pack *pack, __m256i positions,
                                          bb_lane_pairs columns, int32_t tile_pixels) {
    const bb_lanes offsets = offsets_in_cells(pack, positions, tile_pixels);
    const bb_lanes room = (bb_lanes)pairs_of(tile_pixels * BB_UNITS_PER_PIXEL) - offsets;
    const bb_lanes size = bb_lanes_load(pack->size);
    const bb_lanes inside = (bb_lanes)_mm256_min_epi16((__m256i)size, (__m256i)room);
    /* The widths need no mask: the multiplication meets their high halves with zeros. */
    const bb_lanes widths[2] = {inside, size - inside};
    const bb_lanes heights[2] = {widths[0] >> 16, widths[1] >> 16};
    const bb_lanes velocities[4] = {columns.low & 0xFFFF, columns.high & 0xFFFF,
                                    (bb_lanes)((bb_lane_bits)columns.low >> 16),
                                    (bb_lanes)((bb_lane_bits)columns.high >> 16)};
    bb_lanes areas[4];
    for (int32_t i = 0; i < 4; i++) {
        /* Both sides fit 15 bits. psignd zeroes the area where the cell is empty. */
        const __m256i area = _mm256_madd_epi16((__m256i)widths[i % 2], (__m256i)heights[i / 2]);
        areas[i] = (bb_lanes)_mm256_sign_epi32(area, (__m256i)velocities[i]);
    }
    const bb_lanes upper =
        bb_lanes_pick(areas[0] - areas[1], velocities[1] | CHOSE_RIGHT, velocities[0]);
    const bb_lanes lower =
        bb_lanes_pick(areas[2] - areas[3], velocities[3] | (CHOSE_LOWER | CHOSE_RIGHT),
                      velocities[2] | CHOSE_LOWER);
    return bb_lanes_pick(bb_lanes_max(areas[0], areas[1]) - bb_lanes_max(areas[2], areas[3]), lower,
                         upper);
}

/* Moves eight bodies. In the result, bit 4i + 1 is set if body i has entered another chunk along x,
 * and bit 4i + 3 if it has along y. */
BB_LANES_INLINE uint32_t step_pack(const bb_pack *pack, bb_chunk_position *own,
                                   bb_lane_pairs columns, int32_t tile_pixels) {
    const __m256i positions = (__m256i)bb_lanes_load(own);
    const bb_lanes choice = choose_in_blocks(pack, positions, columns, tile_pixels);
    const __m256i move = _mm256_srai_epi16(_mm256_slli_epi16(pair_of_bytes(choice, 0), 8),
                                           8 - BB_POSITION_STEP_SHIFT);
    const __m256i after = _mm256_add_epi16(positions & pairs_of(BB_POSITION_MASK), move);
    const __m256i belt = _mm256_add_epi16(_mm256_srli_epi16(positions, BB_POSITION_CELL_SHIFT),
                                          pair_of_bytes(choice, 2));
    const bb_lanes moved = ((bb_lanes)move == 0) & BB_POSITION_MOVED;
    bb_lanes_store(own, (bb_lanes)(after | (belt & pairs_of(BB_POSITION_BELT))) |
                            (moved ^ BB_POSITION_MOVED));
    return (uint32_t)_mm256_movemask_epi8(positions ^ after) & 0xAAAAAAAA;
}

/* Prefetches later bodies, and one row of the chunk that some of them are in. Where a chunk has a
 * body in every cell, its eight packs prefetch all eight rows. */
BB_LANES_INLINE void fetch_ahead(const bb_packed *packed, size_t pack) {
    const size_t soon = pack + PACKS_AHEAD;
    const size_t later = soon + PACKS_AHEAD;
    if (later < packed->pack_count) {
        __builtin_prefetch(packed->packs[later].chunk);
        __builtin_prefetch(packed->packs[later].remainder);
        __builtin_prefetch(&packed->positions[later * BB_PACK_BODIES]);
        __builtin_prefetch(&packed->chunks.words[packed->packs[soon].chunk[0] +
                                                 bb_word_in_chunk(0, (int32_t)soon)]);
    }
}

BB_LANES_INLINE void step_batch(const bb_packed *packed, size_t first, size_t count) {
    const bb_pack *packs = &packed->packs[first];
    bb_chunk_position *positions = &packed->positions[first * BB_PACK_BODIES];
    const uint32_t *cells = packed->chunks.words;
    const int32_t tile_pixels = packed->tile_pixels;
    int32_t words[BATCH][BB_PACK_BODIES];
    bb_lane_pairs columns[BATCH];
    uint32_t crossed[BATCH] = {0};
    for (size_t i = 0; i < count; i++) {
        bb_lanes_store(words[i], words_under(&packs[i], (__m256i)bb_lanes_load(
                                                            &positions[i * BB_PACK_BODIES])));
    }
    for (size_t i = 0; i < count; i++) {
        columns[i] = bb_lanes_gather(cells, words[i], sizeof *cells);
    }
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(packed, first + i);
        crossed[i] = step_pack(&packs[i], &positions[i * BB_PACK_BODIES], columns[i], tile_pixels);
    }
    for (size_t i = 0; i < count; i += 2) {
        uint64_t bits = 0; /* one for each byte of 16 positions */
        memcpy(&bits, &crossed[i], sizeof bits);
        for (; bits != 0; bits &= bits - 1) {
            const size_t half = (size_t)__builtin_ctzll(bits) / 2;
            bb_cross_chunks(packed, (first + i) * BB_PACK_BODIES + half / 2, half % 2);
        }
    }
}

BB_AVX2 void bb_step_packs_avx2(const bb_packed *packed, size_t first, size_t end) {
    for (; first < end; first += BATCH) {
        step_batch(packed, first, end - first < BATCH ? end - first : BATCH);
    }
}

/* Stores the halves of a vector as the same half of two answers, which are two apart. */
BB_LANES_INLINE void store_halves(void *first, __m256i halves) {
    _mm256_storeu2_m128i((void *)((char *)first + 2 * sizeof(bb_lookup_answer)), first, halves);
}

/* Does what bb_unpack_answer does, for four bodies. Here a pair is two 32-bit lanes. */
BB_LANES_INLINE void read_four(__m128i positions, __m128i offsets, const int32_t *corners,
                               const uint32_t *numbers, __m256i units, bb_lookup_answer *answers) {
    const bb_lanes along = (bb_lanes)_mm256_cvtepu16_epi32(positions);
    const bb_lanes cells =
        bb_lanes_load(corners) + (along >> BB_POSITION_CELL_SHIFT & BB_CHUNK_MASK);
    /* All ones in both lanes of a body that has BB_POSITION_MOVED. */
    const bb_lanes moved =
        (bb_lanes)_mm256_shuffle_epi32((__m256i)((along & BB_POSITION_MOVED) > 0), 0xA0);
    const __m256i belts =
        (__m256i)((cells - 1 + ((along - (cells - 1)) & BB_POSITION_BELT)) & moved);
    const __m256i names = _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)numbers)) |
                          ((__m256i)moved & (INT64_C(1) << 32));
    const __m256i within = _mm256_cvtepu16_epi32(offsets);
    const __m256i x = _mm256_mul_epi32((__m256i)cells, units) + (within & UINT16_MAX);
    const __m256i y = _mm256_mul_epi32(_mm256_srli_epi64((__m256i)cells, 32), units) +
                      _mm256_srli_epi64(within, 32);
    store_halves(&answers[0].x, _mm256_unpacklo_epi64(x, y));
    store_halves(&answers[0].body, _mm256_unpacklo_epi64(names, belts));
    store_halves(&answers[1].x, _mm256_unpackhi_epi64(x, y));
    store_halves(&answers[1].body, _mm256_unpackhi_epi64(names, belts));
}

BB_AVX2 void bb_read_packs_avx2(const bb_packed *packed, size_t first, size_t count,
                                bb_lookup_answer *answers) {
    const bb_packed own = *packed; /* so that no store to an answer can seem to change it */
    const __m256i units = _mm256_set1_epi64x(own.tile.units);
    for (size_t i = first; i < first + count; i++, answers += BB_PACK_BODIES) {
        const bb_pack_labels *labels = &own.labels[i];
        const __m256i positions = (__m256i)bb_lanes_load(&own.positions[i * BB_PACK_BODIES]);
        const __m256i offsets =
            (__m256i)offsets_in_cells(&own.packs[i], positions, own.tile_pixels);
        read_four(_mm256_castsi256_si128(positions), _mm256_castsi256_si128(offsets),
                  labels->corner[0], &labels->number[0], units, answers);
        read_four(_mm256_extracti128_si256(positions, 1), _mm256_extracti128_si256(offsets, 1),
                  labels->corner[4], &labels->number[4], units, answers + 4);
    }
}

#endif
