/* Sorts one tick's items by chain, and by position along it. */
#ifndef BENCH_PROBLEMS_TRANSPORT_ITEMS_BY_CHAIN_H
#define BENCH_PROBLEMS_TRANSPORT_ITEMS_BY_CHAIN_H

#include "check/answer_set.h"
#include "internal/belt_layout.h"

typedef struct chain_item {
    int64_t position;
    uint32_t chain;
    uint16_t kind;
} chain_item;

/* The items of one chain, from its front to its back. */
typedef struct item_slice {
    const chain_item *items;
    size_t count;
} item_slice;

/* It starts as all zeros, and each sort replaces what it held. */
typedef struct items_by_chain {
    chain_item *items;
    size_t count;
    size_t *starts;       /* into `items`, by chain, and one more */
    const bb_item *stray; /* the first answer that is on no lane, or NULL */
} items_by_chain;

/* An item may be listed at up to `overhang` offsets past the last of its tile. At the end of a
 * chain that is no loop, its position is then past the end too. */
void sort_items_by_chain(items_by_chain *sorted, const bb_layout *layout, const answer_set *answers,
                         int64_t overhang);
void items_by_chain_free(items_by_chain *sorted);

static inline item_slice items_of_chain(const items_by_chain *sorted, uint32_t chain) {
    return (item_slice){sorted->items + sorted->starts[chain],
                        sorted->starts[chain + 1] - sorted->starts[chain]};
}

#endif
