#include "problems/transport/items_by_chain.h"

#include <stdlib.h>

static int front_first(const void *left, const void *right) {
    return compare_numbers(((const chain_item *)right)->position,
                           ((const chain_item *)left)->position);
}

/* Most algorithms give a chain's items in one order or the other. */
static void sort_front_first(chain_item *items, size_t count) {
    if (count > 1 && items[0].position < items[count - 1].position) {
        for (size_t i = 0; i < count / 2; i++) {
            const chain_item swapped = items[i];
            items[i] = items[count - 1 - i];
            items[count - 1 - i] = swapped;
        }
    }
    for (size_t i = 1; i < count; i++) {
        if (items[i - 1].position < items[i].position) {
            qsort(items, count, sizeof *items, front_first);
            return;
        }
    }
}

static bool locate(const bb_layout *layout, bb_item item, int64_t overhang, bb_place *place) {
    if (bb_layout_locate(layout, &item, place)) {
        return true;
    }
    const int32_t back = (int32_t)bb_max(0, bb_min(overhang, item.offset));
    item.offset -= back;
    bb_chain_info chain;
    if (!bb_layout_locate(layout, &item, place) || !bb_layout_chain(layout, place->chain, &chain)) {
        return false;
    }
    place->position += back;
    place->position %= chain.end == BB_END_LOOP ? chain.length : INT64_MAX;
    return true;
}

void sort_items_by_chain(items_by_chain *sorted, const bb_layout *layout, const answer_set *answers,
                         int64_t overhang) {
    const uint32_t chains = bb_layout_chain_limit(layout);
    chain_item *found = must_allocate(answers->count, sizeof *found);
    size_t *starts = must_allocate((size_t)chains + 2, sizeof *starts);
    const bb_item *stray = NULL;
    size_t count = 0;
    for (size_t i = 0; i < answers->count; i++) {
        const bb_item *item = answer_at(answers, i);
        bb_place place;
        if (locate(layout, *item, overhang, &place)) {
            found[count++] = (chain_item){place.position, place.chain, item->kind};
            starts[place.chain + 2]++;
        } else if (stray == NULL) {
            stray = item;
        }
    }
    /* A counting sort, in which starts[chain + 1] runs from the chain's start to its end. */
    for (uint32_t chain = 0; chain < chains; chain++) {
        starts[chain + 2] += starts[chain + 1];
    }
    chain_item *items = must_allocate(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[starts[found[i].chain + 1]++] = found[i];
    }
    for (uint32_t chain = 0; chain < chains; chain++) {
        sort_front_first(items + starts[chain], starts[chain + 1] - starts[chain]);
    }
    free(found);
    items_by_chain_free(sorted);
    *sorted = (struct items_by_chain){items, count, starts, stray};
}

void items_by_chain_free(items_by_chain *sorted) {
    free(sorted->items);
    free(sorted->starts);
}
