/* Boxes sorted into strips: rows that are several boxes tall, cut into columns about one box wide.
 *
 * A box has one entry in each row that it touches, in the column of its left edge. The entries of a
 * row are consecutive and in order of column, so all that a box can overlap in a row is one run of
 * the array. To keep memory independent of the size of the world, the rows are wrapped round a
 * table of about one cell a box. Cells that wrap onto each other only add candidates. */
#ifndef BB_PAIRS_SORTED_STRIPS_H
#define BB_PAIRS_SORTED_STRIPS_H

#include "base/cpu.h"
#include "pairs/sorted/packed_box.h"

enum {
    /* An entry is a box's slot in its list, and in the bits below that, how many rows below the
     * box's top row the entry is. */
    BB_SLOT_BITS = 25,
    BB_ROW_BITS = 32 - BB_SLOT_BITS,
    BB_ROW_MASK = (1 << BB_ROW_BITS) - 1,
};

/* The boxes to sort, with the totals that their cells are sized by. */
typedef struct bb_box_list {
    bb_packed_box *boxes;
    uint32_t *numbers;
    uint32_t count;
    int64_t width_sum, height_sum;
    int64_t widest, tallest; /* these may be too great after boxes have left */
} bb_box_list;

static inline void bb_count_box(bb_box_list *list, bb_box box) {
    list->width_sum += box.w;
    list->height_sum += box.h;
    list->widest = bb_max(list->widest, box.w);
    list->tallest = bb_max(list->tallest, box.h);
}

typedef struct bb_strip_layout {
    uint32_t row_shift, column_shift; /* rows and columns measure 2^shift units */
    uint32_t cell_mask;               /* the table has one more cell than this */
    uint32_t row_pitch;               /* cells from the start of one row to that of the next */
} bb_strip_layout;

/* Starts as all zeros. */
typedef struct bb_strips {
    bb_strip_layout layout;
    uint32_t *starts; /* the entries of cell c are starts[c] up to starts[c + 1] */
    uint32_t entry_count;
    uint32_t *entries;
    uint32_t *cells; /* for each box: the cell of its top-left corner */
    uint64_t *tall;  /* a bit for each box that touches more than one row */
    size_t start_capacity, entry_capacity, cell_capacity, tall_capacity;
} bb_strips;

static inline uint32_t bb_strip_cell(bb_strip_layout layout, int32_t row, int32_t x) {
    return ((uint32_t)row * layout.row_pitch + (uint32_t)(x >> layout.column_shift)) &
           layout.cell_mask;
}

static inline int32_t bb_entry_row(bb_strip_layout layout, uint32_t entry, int32_t top) {
    return (top >> layout.row_shift) + (int32_t)(entry & BB_ROW_MASK);
}

/* The list must not be empty. */
bb_strip_layout bb_choose_strips(const bb_box_list *list);

/* Returns false if memory runs out. */
bool bb_sort_into_strips(bb_strips *strips, const bb_box_list *list, bb_cpu_path path,
                         const bb_allocator *allocator);

void bb_strips_free(bb_strips *strips, const bb_allocator *allocator);

#endif
