/* The search's inner loop: one body's reach against a run of slots. */
#ifndef BB_PAIRS_SORTED_SCAN_H
#define BB_PAIRS_SORTED_SCAN_H

#include "pairs/sorted/grid.h"

typedef struct bb_probe {
    uint32_t slot;
    uint32_t left, top, right, bottom;
    /* Rows share cells of the ring, so a slot counts only if `top & row_mask` is `row_top`. */
    uint32_t row_mask, row_top;
} bb_probe;

/* Adds the slots from `begin` to `end` that the probe meets. `near` has room for all of them. */
typedef void (*bb_scan)(const bb_sorted_grid *grid, const bb_probe *probe, uint32_t begin,
                        uint32_t end, bb_pair_list *near);

BB_INLINE void bb_scan_portable(const bb_sorted_grid *grid, const bb_probe *probe, uint32_t begin,
                                uint32_t end, bb_pair_list *near) {
    const bb_reaches *all = &grid->reaches;
    for (uint32_t slot = begin; slot < end; slot++) {
        uint32_t meets = ((probe->left - all->right[slot]) & (all->left[slot] - probe->right) &
                          (probe->top - all->bottom[slot]) & (all->top[slot] - probe->bottom)) >>
                         31;
        meets &= (all->top[slot] & probe->row_mask) == probe->row_top;
        if (grid->layers_matter) {
            meets &= (all->layer[slot] & all->mask[probe->slot]) != 0;
            meets &= (all->mask[slot] & all->layer[probe->slot]) != 0;
        }
        /* Written whether it counts or not, to save a branch that cannot be predicted. */
        near->a[near->count] = probe->slot;
        near->b[near->count] = slot;
        near->count += meets;
    }
}

#if BB_AVX2_BUILT
BB_AVX2 BB_INLINE __m256i bb_all_lanes(uint32_t value) {
    return _mm256_set1_epi32((int32_t)value);
}

/* Negative in the lanes whose span overlaps `low` to `high`. */
BB_AVX2 BB_INLINE __m256i bb_spans_meet(const uint32_t *lows, const uint32_t *highs, uint32_t low,
                                        uint32_t high) {
    return _mm256_and_si256(_mm256_sub_epi32(bb_all_lanes(low), bb_load_lanes(highs)),
                            _mm256_sub_epi32(bb_load_lanes(lows), bb_all_lanes(high)));
}

/* All ones in the lanes where `values & mask` is `wanted`. */
BB_AVX2 BB_INLINE __m256i bb_masked_equal(const uint32_t *values, uint32_t mask, uint32_t wanted) {
    return _mm256_cmpeq_epi32(_mm256_and_si256(bb_load_lanes(values), bb_all_lanes(mask)),
                              bb_all_lanes(wanted));
}

BB_AVX2 BB_INLINE void bb_scan_avx2(const bb_sorted_grid *grid, const bb_probe *probe,
                                    uint32_t begin, uint32_t end, bb_pair_list *near) {
    const bb_reaches *all = &grid->reaches;
    uint32_t at = begin;
    do { /* even for an empty run, which is cheaper than guessing wrong about it */
        __m256i meets = _mm256_and_si256(
            bb_spans_meet(all->left + at, all->right + at, probe->left, probe->right),
            bb_spans_meet(all->top + at, all->bottom + at, probe->top, probe->bottom));
        meets = _mm256_and_si256(meets,
                                 bb_masked_equal(all->top + at, probe->row_mask, probe->row_top));
        if (grid->layers_matter) {
            const __m256i apart =
                _mm256_or_si256(bb_masked_equal(all->layer + at, all->mask[probe->slot], 0),
                                bb_masked_equal(all->mask + at, all->layer[probe->slot], 0));
            meets = _mm256_andnot_si256(apart, meets);
        }
        const uint32_t chosen = _bzhi_u32((uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(meets)),
                                          (uint32_t)bb_min(end - at, BB_LANES));
        const __m256i offsets = bb_chosen_lanes(grid, chosen);
        bb_store_lanes(near->a + near->count, bb_all_lanes(probe->slot));
        bb_store_lanes(near->b + near->count, _mm256_add_epi32(bb_all_lanes(at), offsets));
        near->count += (size_t)_mm_popcnt_u32(chosen);
        at += BB_LANES;
    } while (at < end);
}
#endif

#endif
