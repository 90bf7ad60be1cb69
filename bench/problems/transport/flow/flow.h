/* Measures the steady rate at each lane of each source, sink and arm. */
#ifndef BENCH_PROBLEMS_TRANSPORT_FLOW_FLOW_H
#define BENCH_PROBLEMS_TRANSPORT_FLOW_FLOW_H

#include "problems/transport/chain_table.h"
#include "problems/transport/rate_counter.h"
#include "util/table.h"

enum {
    MOST_WATCHED_TICKS = 1200 /* by find_bottlenecks, which then runs one more */
};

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
    CAUSE_ARM,
} bottleneck_cause;

typedef struct bottleneck {
    bottleneck_cause cause;
    int32_t x, y;
} bottleneck;

typedef struct lane_rate {
    bb_handover_type role;
    bb_item at;      /* the tile, lane and kind; for a source, its offset too */
    bool has_kind;   /* false for a sink or arm that got nothing */
    double rate;     /* items a second, as are the next two */
    double capacity; /* of the lane; not-a-number if an edit has removed it */
    double offered;  /* what a source would make, or an arm move, if nothing held it up */
    bool held_back;
    bottleneck bottleneck;
} lane_rate;

typedef struct lane_rate_list {
    lane_rate *rates;
    size_t count, capacity;
    uint64_t warmup; /* the ticks before those that were measured */
    uint32_t ticks, tick_rate;
} lane_rate_list;

/* Measures over the next `ticks`. Sources come first, then sinks, then arms. Within each, the order
 * is by y, x, lane and kind. The caller frees `rates`. */
lane_rate_list measure_lane_rates(rate_counter *counter, uint32_t ticks, uint32_t tick_rate);

/* Finds what holds back each source that is `held_back`. It runs a few more seconds to see where
 * items wait, and the table must be up to date. */
void find_bottlenecks(lane_rate_list *list, rate_counter *counter, const chain_table *table);

typedef struct flow_request {
    const char *title;
    const scenario *scenario;
    const candidate *candidate;
    uint64_t warmup;
    bool exact_warmup, exact_ticks; /* if not, `warmup` and the scenario's ticks are minimums */
    bool lacks_machines;            /* its blueprint has some, which were left out */
    double seconds;                 /* the time limit, or INFINITY */
} flow_request;

table flow_table(void);
/* Adds the rates to a flow_table and, unless `stream` is NULL, writes a summary for people. It
 * returns false, and says why, if the algorithm crashed or ran out of time, or if a program gave no
 * trace or broke the laws. */
bool measure_flow(const flow_request *request, table *rows, FILE *stream, error *error);

#endif
