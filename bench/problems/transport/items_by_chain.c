#include "problems/transport/items_by_chain.h"

#include <stdlib.h>

static int front_first(const void *left, const void *right) {
    return compare_numbers(((const rider *)right)->position, ((const rider *)left)->position);
}

/* Most algorithms give a chain's items in one order or the other. */
static void sort_convoy(rider *riders, size_t count) {
    if (count > 1 && riders[0].position < riders[count - 1].position) {
        for (size_t i = 0; i < count / 2; i++) {
            const rider swapped = riders[i];
            riders[i] = riders[count - 1 - i];
            riders[count - 1 - i] = swapped;
        }
    }
    for (size_t i = 1; i < count; i++) {
        if (riders[i - 1].position < riders[i].position) {
            qsort(riders, count, sizeof *riders, front_first);
            return;
        }
    }
}

void take_census(census *census, const bb_layout *layout, const answer_set *items) {
    const uint32_t chains = bb_layout_chain_limit(layout);
    rider *found = must_allocate(items->count, sizeof *found);
    size_t *starts = must_allocate((size_t)chains + 2, sizeof *starts);
    const bb_item *stray = NULL;
    size_t count = 0;
    for (size_t i = 0; i < items->count; i++) {
        const bb_item *item = answer_at(items, i);
        bb_place place;
        if (bb_layout_locate(layout, item, &place)) {
            found[count++] = (rider){place.position, place.chain, item->kind};
            starts[place.chain + 2]++;
        } else if (stray == NULL) {
            stray = item;
        }
    }
    /* A counting sort, in which starts[chain + 1] runs from the chain's start to its end. */
    for (uint32_t chain = 0; chain < chains; chain++) {
        starts[chain + 2] += starts[chain + 1];
    }
    rider *riders = must_allocate(count, sizeof *riders);
    for (size_t i = 0; i < count; i++) {
        riders[starts[found[i].chain + 1]++] = found[i];
    }
    for (uint32_t chain = 0; chain < chains; chain++) {
        sort_convoy(riders + starts[chain], starts[chain + 1] - starts[chain]);
    }
    free(found);
    census_free(census);
    *census = (struct census){riders, count, starts, stray};
}

void census_free(census *census) {
    free(census->riders);
    free(census->starts);
}
