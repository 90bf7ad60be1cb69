/* Finds why a source is held back, by following its queue downstream to the head. */
#ifndef BENCH_PROBLEMS_TRANSPORT_FLOW_BOTTLENECK_H
#define BENCH_PROBLEMS_TRANSPORT_FLOW_BOTTLENECK_H

#include "problems/transport/chain_table.h"
#include "problems/transport/rate_counter.h"

typedef enum bottleneck_cause {
    CAUSE_NONE,
    CAUSE_NO_GAP, /* at a side-load or a source */
    CAUSE_SLOWER_BELT,
    CAUSE_INSERTION, /* pushes the queue back */
    CAUSE_SINK,
    CAUSE_BUILDING,
    CAUSE_SPLITTER,
    CAUSE_DEAD_END,
    CAUSE_RING,
} bottleneck_cause;

typedef struct bottleneck {
    bottleneck_cause cause;
    int32_t x, y;
} bottleneck;

/* Where items were seen to wait. */
typedef struct queues {
    const bb_transport_input *input;
    const chain_table *table;
    size_t *first_bins;   /* by chain; a bin is one tile's length of it */
    uint16_t *bins;       /* 0, or 1 + the furthest-forward place in the bin where an item waited */
    bottleneck *followed; /* by chain: what the queue at its end led to */
    uint32_t *passed;     /* room for the chains of one walk */
} queues;

/* Runs a few more seconds to see where items wait. The layout and table must be up to date. */
queues watch_queues(rate_counter *counter, const bb_layout *layout, const chain_table *table);
void queues_free(queues *queues);

/* Returns what keeps items from being put at this place any faster. */
bottleneck find_bottleneck(queues *queues, bb_place from);

/* Returns a word for a table, such as "slower-belt", which is empty for CAUSE_NONE. */
const char *cause_name(bottleneck_cause cause);

/* Returns a clause for people, such as "the belt gets slower". */
const char *cause_text(bottleneck_cause cause);

#endif
