#include "pairs/sorted/search.h"

void bb_search_run(bb_search *search, bb_packed_box box, uint32_t number, int32_t row,
                   uint32_t first, uint32_t end) {
    if (first >= end || !bb_reserve_pairs(search, end - first)) {
        return;
    }
    const bb_box_list list = search->in->list;
    const uint32_t *entries = search->in->strips.entries;
    const bb_strip_layout layout = search->in->strips.layout;
    /* Two boxes can share several rows, so a pair counts only in a row where one has its top. */
    const uint32_t must_be_zero = box.top >> layout.row_shift == row ? 0 : BB_ROW_MASK;
    bb_pairs_answer *next = &search->found->pairs[search->found->count];
    for (uint32_t at = first; at < end; at++) {
        const uint32_t entry = entries[at];
        const bb_packed_box *other = &list.boxes[entry >> BB_ROW_BITS];
        const uint32_t wrong_row =
            (entry & must_be_zero) | (uint32_t)(bb_entry_row(layout, entry, other->top) ^ row);
        next->b = entry; /* Hits cannot be predicted, so each is written and then kept or not. */
        next += (uint32_t)bb_packed_boxes_overlap(&box, other) & (wrong_row == 0);
    }
    for (bb_pairs_answer *hit = &search->found->pairs[search->found->count]; hit < next; hit++) {
        *hit = bb_pair_of(number, list.numbers[hit->b >> BB_ROW_BITS]);
    }
    search->found->count = (size_t)(next - search->found->pairs);
    search->checks += end - first;
}

static void search_whole_list(bb_search *search, bb_packed_box box, uint32_t number) {
    const bb_box_list *list = &search->in->list;
    for (uint32_t i = 0; i < list->count; i++) {
        if (bb_packed_boxes_overlap(&box, &list->boxes[i]) && bb_reserve_pairs(search, 1)) {
            search->found->pairs[search->found->count++] = bb_pair_of(number, list->numbers[i]);
        }
    }
    search->checks += list->count;
}

void bb_search_box(bb_search *search, bb_packed_box box, uint32_t number) {
    const bb_strips *strips = &search->in->strips;
    const bb_strip_layout layout = strips->layout;
    /* An entry is filed under its left edge, so the search starts one widest box further left. */
    const int32_t from_x = (int32_t)bb_max(box.left - search->in->list.widest + 1, INT32_MIN);
    const int32_t first_row = box.top >> layout.row_shift;
    const int32_t last_row = bb_last_y(&box) >> layout.row_shift;
    const int64_t columns =
        (int64_t)(bb_last_x(&box) >> layout.column_shift) - (from_x >> layout.column_shift) + 1;
    if (columns * ((int64_t)last_row - first_row + 1) > layout.cell_mask) {
        search_whole_list(search, box, number); /* it has fewer boxes than this one has cells */
        return;
    }
    for (int32_t row = first_row; row <= last_row; row++) {
        const uint32_t first_cell = bb_strip_cell(layout, row, from_x);
        const uint32_t last_cell = (first_cell + (uint32_t)columns - 1) & layout.cell_mask;
        uint32_t first = strips->starts[first_cell];
        if (last_cell < first_cell) { /* the run wraps round the end of the table */
            bb_search_run(search, box, number, row, first, strips->entry_count);
            first = 0;
        }
        bb_search_run(search, box, number, row, first, strips->starts[last_cell + 1]);
    }
}

BB_INLINE bb_path path_of(const bb_groups *groups, uint32_t number) {
    const uint32_t place = groups->places[number];
    return bb_group_of(groups, place)->exact[bb_slot_of(place)];
}

void bb_confirm_pairs(bb_search *search) {
    const bb_groups *groups = search->groups;
    if (!search->test_layers && !groups->coarse) {
        return;
    }
    bb_pairs_answer *pairs = search->found->pairs;
    size_t kept = search->confirmed;
    for (size_t i = kept; i < search->found->count; i++) {
        const bb_pairs_answer pair = pairs[i];
        const bb_layers a = groups->layers[pair.a];
        const bb_layers b = groups->layers[pair.b];
        const bool overlap =
            !groups->coarse || bb_paths_meet(path_of(groups, pair.a), path_of(groups, pair.b));
        pairs[kept] = pair;
        kept += (size_t)(((a.layer & b.mask) != 0) & ((b.layer & a.mask) != 0) & overlap);
    }
    search->confirmed = search->found->count = kept;
}
