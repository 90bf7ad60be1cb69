#include "pairs/sorted/strips.h"

#include "base/lanes.h"
#include "internal/memory.h"

#include <string.h>

enum {
    /* Taller rows mean fewer second entries, and more candidates for each entry. */
    ROW_HEIGHT_IN_BOXES = 4,
    BOXES_A_WORD = 64,
};

static uint32_t floor_log2(int64_t value) {
    return 63U - (uint32_t)__builtin_clzll((uint64_t)value | 1);
}

static uint32_t nearest_log2(int64_t value) {
    return (uint32_t)bb_min(floor_log2(value + value / 2), 28);
}

bb_strip_layout bb_choose_strips(const bb_box_list *list) {
    bb_strip_layout layout = {
        .row_shift = nearest_log2(list->height_sum / list->count * ROW_HEIGHT_IN_BOXES),
        .column_shift = nearest_log2(list->width_sum / list->count)};
    while (list->tallest >> layout.row_shift >= BB_ROW_MASK) {
        layout.row_shift++;
    }
    /* If two boxes could reach each other both ways round the table, both would report the pair. */
    const int64_t longest_run = (list->widest >> layout.column_shift) + 2;
    const uint32_t bits = floor_log2(bb_max(list->count - list->count / 4, 2 * longest_run)) + 1;
    layout.cell_mask = (UINT32_C(1) << bits) - 1;
    /* Steps of the golden ratio spread any number of rows nearly evenly round the table. */
    layout.row_pitch = UINT32_C(0x9E3779B9) >> (32 - bits) | 1;
    return layout;
}

/* Fills in `cells` and `tall` for the boxes from `first` on. */
static void find_cells(bb_strips *strips, const bb_box_list *list, uint32_t first) {
    const bb_strip_layout layout = strips->layout;
    for (uint32_t i = first; i < list->count; i++) {
        const bb_packed_box *box = &list->boxes[i];
        const int32_t row = box->top >> layout.row_shift;
        const uint64_t is_tall = bb_last_y(box) >> layout.row_shift != row;
        strips->cells[i] = bb_strip_cell(layout, row, box->left);
        strips->tall[i / BOXES_A_WORD] |= is_tall << i % BOXES_A_WORD;
    }
}

static void sum_counts(uint32_t *counts, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        counts[i] = sum += counts[i];
    }
}

#if BB_AVX2_BUILT

BB_AVX2 BB_INLINE __m256i load_four_apart(const bb_packed_box *box) {
    return _mm256_loadu2_m128i((const void *)(box + 4), (const void *)box);
}

/* Does the work of find_cells for eight boxes at a time, and returns how many it has done. */
BB_AVX2 static uint32_t find_cells_avx2(bb_strips *strips, const bb_box_list *list) {
    const __m256i row_shift = _mm256_set1_epi32((int32_t)strips->layout.row_shift);
    const __m256i column_shift = _mm256_set1_epi32((int32_t)strips->layout.column_shift);
    const __m256i pitch = _mm256_set1_epi32((int32_t)strips->layout.row_pitch);
    const __m256i cell_mask = _mm256_set1_epi32((int32_t)strips->layout.cell_mask);
    const bb_packed_box *boxes = list->boxes;
    uint32_t *cells = strips->cells;
    uint8_t *tall = (uint8_t *)strips->tall;
    const size_t count = list->count & ~7U;
    for (size_t i = 0; i < count; i += 8) {
        const __m256i a = load_four_apart(&boxes[i]);
        const __m256i b = load_four_apart(&boxes[i + 1]);
        const __m256i c = load_four_apart(&boxes[i + 2]);
        const __m256i d = load_four_apart(&boxes[i + 3]);
        const __m256i corners_ab = _mm256_unpacklo_epi32(a, b);
        const __m256i corners_cd = _mm256_unpacklo_epi32(c, d);
        const __m256i minus_bottom =
            _mm256_unpackhi_epi64(_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
        const __m256i column =
            _mm256_srav_epi32(_mm256_unpacklo_epi64(corners_ab, corners_cd), column_shift);
        const __m256i row =
            _mm256_srav_epi32(_mm256_unpackhi_epi64(corners_ab, corners_cd), row_shift);
        const __m256i last_row =
            _mm256_srav_epi32(_mm256_xor_si256(minus_bottom, _mm256_set1_epi32(-1)), row_shift);
        const __m256i cell = _mm256_add_epi32(_mm256_mullo_epi32(row, pitch), column);
        _mm256_storeu_si256((void *)&cells[i], _mm256_and_si256(cell, cell_mask));
        tall[i / 8] =
            (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(last_row, row)));
    }
    return (uint32_t)count;
}

/* The same as sum_counts, for a count that is a multiple of 8. */
BB_AVX2 static void sum_counts_avx2(uint32_t *counts, size_t count) {
    __m256i before = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += 8) {
        __m256i sums = _mm256_loadu_si256((const void *)&counts[i]);
        sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 4));
        sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
        const __m256i half_totals = _mm256_shuffle_epi32(sums, 0xFF);
        sums = _mm256_add_epi32(sums, _mm256_permute2x128_si256(half_totals, half_totals, 0x08));
        _mm256_storeu_si256((void *)&counts[i], _mm256_add_epi32(sums, before));
        before = _mm256_add_epi32(before, _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(7)));
    }
}

#endif

/* Counts the entries that tall boxes have below their top rows or, with `place`, writes them. */
BB_INLINE void visit_lower_rows(bb_strips *strips, const bb_box_list *list, bool place) {
    const bb_strip_layout layout = strips->layout;
    const bb_packed_box *boxes = list->boxes;
    const uint32_t *cells = strips->cells;
    uint32_t *entries = strips->entries;
    uint32_t *counters = strips->starts + (place ? 1 : 2);
    for (size_t word = 0; word * BOXES_A_WORD < list->count; word++) {
        for (uint64_t bits = strips->tall[word]; bits != 0; bits &= bits - 1) {
            const size_t i = word * BOXES_A_WORD + (size_t)__builtin_ctzll(bits);
            const bb_packed_box *box = &boxes[i];
            const int32_t rows =
                (bb_last_y(box) >> layout.row_shift) - (box->top >> layout.row_shift);
            uint32_t cell = cells[i];
            int32_t row = 1;
            do {
                cell = (cell + layout.row_pitch) & layout.cell_mask;
                const uint32_t at = counters[cell]++;
                if (place) {
                    entries[at] = (uint32_t)i << BB_ROW_BITS | (uint32_t)row;
                }
            } while (++row <= rows);
        }
    }
}

/* Leaves in starts[c + 1] where cell c begins. Placing its entries then advances that to where cell
 * c + 1 begins, so the table ends up right without another pass. */
static void count_entries(bb_strips *strips, const bb_box_list *list, bb_cpu_path path) {
    const size_t cell_count = (size_t)strips->layout.cell_mask + 1;
    uint32_t *counts = strips->starts + 2;
    uint32_t done = 0;
    void (*sum)(uint32_t *, size_t) = sum_counts;
#if BB_AVX2_BUILT
    if (path == BB_AVX2_PATH) {
        done = find_cells_avx2(strips, list);
        sum = sum_counts_avx2;
    }
#endif
    (void)path;
    find_cells(strips, list, done);
    const uint32_t *cells = strips->cells;
#pragma GCC unroll 4
    for (size_t i = 0, count = list->count; i < count; i++) {
        counts[cells[i]]++;
    }
    visit_lower_rows(strips, list, false);
    sum(counts, cell_count);
    strips->entry_count = counts[cell_count - 1];
}

static void place_top_rows(bb_strips *strips, uint32_t count) {
    const uint32_t *cells = strips->cells;
    uint32_t *entries = strips->entries;
    uint32_t *next = strips->starts + 1;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        entries[next[cells[i]]++] = i << BB_ROW_BITS;
    }
}

bool bb_sort_into_strips(bb_strips *strips, const bb_box_list *list, bb_cpu_path path,
                         const bb_allocator *allocator) {
    strips->layout = bb_choose_strips(list);
    const size_t start_count = (size_t)strips->layout.cell_mask + 3;
    const size_t word_count = list->count / BOXES_A_WORD + 1;
    if (!bb_reserve(allocator, &strips->starts, &strips->start_capacity, start_count,
                    sizeof *strips->starts) ||
        !bb_reserve(allocator, &strips->cells, &strips->cell_capacity, list->count,
                    sizeof *strips->cells) ||
        !bb_reserve(allocator, &strips->tall, &strips->tall_capacity, word_count,
                    sizeof *strips->tall)) {
        return false;
    }
    memset(strips->starts, 0, start_count * sizeof *strips->starts);
    memset(strips->tall, 0, word_count * sizeof *strips->tall);
    count_entries(strips, list, path);
    /* The entries vary in number from tick to tick, so a little slack saves growing the array. */
    if (strips->entry_count > strips->entry_capacity &&
        !bb_grow(allocator, &strips->entries, &strips->entry_capacity,
                 (size_t)strips->entry_count + strips->entry_count / 16, sizeof *strips->entries)) {
        return false;
    }
    place_top_rows(strips, list->count);
    visit_lower_rows(strips, list, true);
    return true;
}

void bb_strips_free(bb_strips *strips, const bb_allocator *allocator) {
    bb_release(allocator, strips->starts);
    bb_release(allocator, strips->entries);
    bb_release(allocator, strips->cells);
    bb_release(allocator, strips->tall);
    *strips = (bb_strips){0};
}
