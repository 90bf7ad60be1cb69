/* dense-simd's step_lane, for the eight bodies of a pack at once. */
#include "lookup/dense-simd.h"

#include "base/lanes.h"

#if BB_AVX2_BUILT

/* Packs whose reads are located before any is stepped, so that their cache misses overlap. */
enum {
    BATCH = 16
};

BB_LANES_INLINE bb_lanes words_under(const bb_pack *pack) {
    return bb_lanes_load(pack->chunk) +
           (bb_lanes_load(pack->cell_y) & BB_CHUNK_MASK) * BB_CHUNK_ROW_WORDS +
           (bb_lanes_load(pack->cell_x) & BB_CHUNK_MASK);
}

/* bb_choose_in_block. */
BB_LANES_INLINE bb_lanes choose_in_blocks(const bb_pack *pack, bb_lane_pairs columns,
                                          int32_t units) {
    const bb_lanes w = bb_lanes_load(pack->w);
    const bb_lanes h = bb_lanes_load(pack->h);
    const bb_lanes left = bb_lanes_min(w, units - bb_lanes_load(pack->offset_x));
    const bb_lanes top = bb_lanes_min(h, units - bb_lanes_load(pack->offset_y));
    const bb_lanes widths[2] = {left, w - left};
    const bb_lanes heights[2] = {top, h - top};
    const bb_lanes drifts[4] = {columns.low & 0xFFFF, columns.high & 0xFFFF,
                                (bb_lanes)((bb_lane_bits)columns.low >> 16),
                                (bb_lanes)((bb_lane_bits)columns.high >> 16)};
    bb_lanes areas[4];
    for (int32_t i = 0; i < 4; i++) {
        /* Both sides fit 15 bits. psignd zeroes the area where the cell is empty. */
        const __m256i area = _mm256_madd_epi16((__m256i)widths[i % 2], (__m256i)heights[i / 2]);
        areas[i] = (bb_lanes)_mm256_sign_epi32(area, (__m256i)drifts[i]);
    }
    const bb_lanes upper =
        bb_lanes_pick(areas[0] - areas[1], drifts[1] | BB_CHOICE_RIGHT, drifts[0]);
    const bb_lanes lower =
        bb_lanes_pick(areas[2] - areas[3], drifts[3] | (BB_CHOICE_LOWER | BB_CHOICE_RIGHT),
                      drifts[2] | BB_CHOICE_LOWER);
    return bb_lanes_pick(bb_lanes_max(areas[0], areas[1]) - bb_lanes_max(areas[2], areas[3]), lower,
                         upper);
}

/* Moves along one axis by a signed byte at the top of each lane. Returns the bits of the cell
 * coordinate that changed. */
BB_LANES_INLINE bb_lanes move_along(int32_t *cells, int32_t *offsets, bb_lane_bits drift,
                                    int32_t tile_pixels) {
    const int32_t units = tile_pixels * BB_UNITS_PER_PIXEL;
    const __m256i move =
        _mm256_madd_epi16((__m256i)((bb_lanes)drift >> 24), _mm256_set1_epi32(tile_pixels));
    const bb_lanes offset = bb_lanes_load(offsets) + (bb_lanes)move;
    const bb_lanes carry = (offset >> 31) - (offset > units - 1);
    const bb_lanes cell = bb_lanes_load(cells);
    bb_lanes_store(offsets,
                   offset - (bb_lanes)_mm256_sign_epi32(_mm256_set1_epi32(units), (__m256i)carry));
    bb_lanes_store(cells, cell + carry);
    return cell ^ (cell + carry);
}

/* Returns a bit for each lane that has entered another chunk. */
BB_LANES_INLINE uint32_t step_pack(bb_pack *pack, bb_lane_pairs columns, int32_t tile_pixels) {
    const bb_lanes choice = choose_in_blocks(pack, columns, tile_pixels * BB_UNITS_PER_PIXEL);
    bb_lanes_store(pack->choice, choice);
    const bb_lanes changed =
        move_along(pack->cell_x, pack->offset_x, (bb_lane_bits)choice << 24, tile_pixels) |
        move_along(pack->cell_y, pack->offset_y, (bb_lane_bits)choice << 16, tile_pixels);
    return bb_lanes_signs((bb_lanes)((bb_lane_bits)changed << (31 - BB_CHUNK_SHIFT)));
}

BB_LANES_INLINE void step_batch(bb_pack *packs, size_t count, const bb_belt_chunks *chunks,
                                int32_t tile_pixels) {
    int32_t words[BATCH][BB_PACK_LANES];
    bb_lane_pairs columns[BATCH];
    uint8_t crossed[BATCH] = {0};
    for (size_t i = 0; i < count; i++) {
        bb_lanes_store(words[i], words_under(&packs[i]));
    }
    for (size_t i = 0; i < count; i++) {
        columns[i] = bb_lanes_gather(chunks->words, words[i], sizeof *chunks->words);
    }
    for (size_t i = 0; i < count; i++) {
        crossed[i] = (uint8_t)step_pack(&packs[i], columns[i], tile_pixels);
    }
    for (size_t first = 0; first < count; first += 8) {
        uint64_t bodies = 0;
        memcpy(&bodies, &crossed[first], sizeof bodies);
        for (; bodies != 0; bodies &= bodies - 1) {
            const size_t body = (size_t)__builtin_ctzll(bodies);
            bb_pack *pack = &packs[first + body / BB_PACK_LANES];
            const size_t lane = body % BB_PACK_LANES;
            pack->chunk[lane] = bb_chunk_start(chunks, pack->cell_x[lane], pack->cell_y[lane]);
        }
    }
}

BB_AVX2 void bb_step_packs_avx2(bb_pack *packs, size_t count, const bb_belt_chunks *chunks,
                                int32_t tile_pixels) {
    for (size_t first = 0; first < count; first += BATCH) {
        step_batch(&packs[first], count - first < BATCH ? count - first : BATCH, chunks,
                   tile_pixels);
    }
}

#endif
