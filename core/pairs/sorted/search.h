/* One thread's search of one group's strips, and the plain tests of one box at a time. */
#ifndef BB_PAIRS_SORTED_SEARCH_H
#define BB_PAIRS_SORTED_SEARCH_H

#include "internal/memory.h"
#include "pairs/sorted/groups.h"

typedef struct bb_pair_list {
    bb_pairs_answer *pairs;
    size_t count, capacity;
    bool out_of_memory;
} bb_pair_list;

typedef struct bb_search {
    const bb_groups *groups;
    const bb_group *in;
    bool test_layers; /* false if every body on one side meets every body on the other */
    bb_pair_list *found;
    size_t confirmed; /* how many of the found pairs are final */
    uint64_t checks;
} bb_search;

static inline bool bb_reserve_pairs(bb_search *search, size_t more) {
    bb_pair_list *found = search->found;
    found->out_of_memory = found->out_of_memory ||
                           !bb_reserve(&search->groups->allocator, &found->pairs, &found->capacity,
                                       found->count + more, sizeof *found->pairs);
    return !found->out_of_memory;
}

static inline bb_pairs_answer bb_pair_of(uint32_t a, uint32_t b) {
    return (bb_pairs_answer){a < b ? a : b, a < b ? b : a};
}

/* Tests a body's box, in one of its rows, against the entries from `first` up to `end`. */
void bb_search_run(bb_search *search, bb_packed_box box, uint32_t number, int32_t row,
                   uint32_t first, uint32_t end);

/* Finds all that a body of another group overlaps. */
void bb_search_box(bb_search *search, bb_packed_box box, uint32_t number);

/* Drops the new pairs whose layers do not meet, or that only overlap when coarse. */
void bb_confirm_pairs(bb_search *search);

#endif
