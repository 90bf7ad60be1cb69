#include "pairs/sorted/matches.h"

static bb_box exact_box(const bb_groups *groups, uint32_t number) {
    const uint32_t place = groups->places[number];
    return bb_group_of(groups, place)->exact[bb_slot_of(place)];
}

void bb_confirm_pairs(const bb_search *search, size_t first) {
    const bb_groups *groups = search->groups;
    if (!search->test_layers && !groups->coarse) {
        return;
    }
    bb_pairs_answer *pairs = search->found->pairs;
    size_t kept = first;
    for (size_t i = first; i < search->found->count; i++) {
        const bb_pairs_answer pair = pairs[i];
        const bb_layers a = groups->layers[pair.a];
        const bb_layers b = groups->layers[pair.b];
        const bool overlap = !groups->coarse ||
                             bb_boxes_overlap(exact_box(groups, pair.a), exact_box(groups, pair.b));
        pairs[kept] = pair;
        kept += (size_t)(((a.layer & b.mask) != 0) & ((b.layer & a.mask) != 0) & overlap);
    }
    search->found->count = kept;
}
