/* One tick's items, sorted onto the chains that they ride. */
#ifndef BENCH_PROBLEMS_TRANSPORT_ITEMS_BY_CHAIN_H
#define BENCH_PROBLEMS_TRANSPORT_ITEMS_BY_CHAIN_H

#include "check/answer_set.h"
#include "internal/belt_layout.h"

typedef struct rider {
    int64_t position;
    uint32_t chain;
    uint16_t kind;
} rider;

/* The riders of one chain, from its front to its back. */
typedef struct convoy {
    const rider *riders;
    size_t count;
} convoy;

/* Starts as all zeros, and can be taken again and again. */
typedef struct census {
    rider *riders;
    size_t count;
    size_t *starts;       /* in `riders`, by chain, and one more */
    const bb_item *stray; /* in the frame: the first item that is on no lane, or NULL */
} census;

void take_census(census *census, const bb_layout *layout, const answer_set *items);
void census_free(census *census);

static inline convoy convoy_on(const census *census, uint32_t chain) {
    return (convoy){census->riders + census->starts[chain],
                    census->starts[chain + 1] - census->starts[chain]};
}

#endif
