/* From overlapping entries to pairs of bodies.
 *
 * Whether a test finds an overlap cannot be predicted, so the search does not branch on it. It
 * writes every result into a small buffer, and keeps those that are not empty. This file then turns
 * a buffer at a time into pairs, again without a branch for each. */
#ifndef BB_PAIRS_SORTED_MATCHES_H
#define BB_PAIRS_SORTED_MATCHES_H

#include "internal/pairs_state.h"
#include "pairs/sorted/groups.h"

enum {
    BB_MATCH_BUFFER = 256
};

typedef struct bb_pair_list {
    bb_pairs_answer *pairs;
    size_t count, capacity;
    bool out_of_memory;
} bb_pair_list;

/* One box, in one row, overlaps the entry `first` + k for each bit k of `hits`. */
typedef struct bb_match {
    uint32_t tag;
    int32_t row;
    uint32_t first, hits;
} bb_match;

/* The search of one group's strips by one thread. */
typedef struct bb_search {
    const bb_groups *groups;
    const bb_strips *strips;
    bool test_layers; /* false if every body on one side meets every body on the other */
    bb_pair_list *found;
    bb_match matches[BB_MATCH_BUFFER];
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

/* Drops the pairs, from `first` on, whose layers do not meet or that only overlap when coarse. */
void bb_confirm_pairs(const bb_search *search, size_t first);

/* Adds the pairs of the first `count` matches. Two boxes can share several rows, so a pair counts
 * only in the row where one of them has its top. Each pass takes one hit from every match, and
 * keeps the matches that have more. */
BB_INLINE void bb_add_matches(bb_search *search, size_t count) {
    if (count == 0 || !bb_reserve_pairs(search, count * 8)) {
        return;
    }
    const bb_packed_box *boxes = search->strips->boxes;
    const uint32_t *tags = search->strips->tags;
    const uint32_t row_shift = search->strips->layout.row_shift;
    const size_t first = search->found->count;
    bb_pairs_answer *next = &search->found->pairs[first];
    for (bb_match *end = search->matches + count; end != search->matches;) {
        bb_match *kept = search->matches;
        for (const bb_match *match = search->matches; match != end; match++) {
            const uint32_t entry = match->first + (uint32_t)__builtin_ctz(match->hits);
            const uint32_t other_hits = match->hits & (match->hits - 1);
            const uint32_t tag = tags[entry];
            *next = bb_pair_of(match->tag & ~BB_CONTINUED, tag & ~BB_CONTINUED);
            next += ((uint32_t)(boxes[entry].top >> row_shift ^ match->row) |
                     (match->tag & tag & BB_CONTINUED)) == 0;
            *kept = *match;
            kept->hits = other_hits;
            kept += other_hits != 0;
        }
        end = kept;
    }
    search->found->count = (size_t)(next - search->found->pairs);
    bb_confirm_pairs(search, first);
}

#endif
