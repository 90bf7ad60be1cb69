/* Measures the steady rate at each lane of each source and sink. */
#ifndef BENCH_PROBLEMS_TRANSPORT_FLOW_FLOW_H
#define BENCH_PROBLEMS_TRANSPORT_FLOW_FLOW_H

#include "problems/transport/flow/bottleneck.h"
#include "util/table.h"

enum {
    MOST_TRACED_ITEMS = 10000000, /* a larger world is not searched for bottlenecks */
};

typedef struct lane_rate {
    bb_handover_type role;
    bb_item at;      /* the tile, lane and kind; for a source, its offset too */
    bool has_kind;   /* false for a sink that nothing reached */
    double rate;     /* items a second, as are the next two */
    double capacity; /* of the lane; not-a-number if an edit has removed it */
    double offered;  /* by a source: what it would make if there were always room */
    bool held_back;
    bottleneck bottleneck;
} lane_rate;

/* Starts as all zeros. */
typedef struct lane_rate_list {
    lane_rate *rates;
    size_t count, capacity;
} lane_rate_list;

/* Measures over the next `ticks`. Sources come first, then the order is by y, x, lane and kind. The
 * caller frees `rates`. */
lane_rate_list measure_lane_rates(rate_counter *counter, uint32_t ticks);

typedef struct flow_request {
    const char *title;
    const scenario *scenario;
    const candidate *candidate;
    uint64_t warmup;
    bool exact_warmup, exact_ticks; /* if not, `warmup` and the scenario's ticks are minimums */
} flow_request;

table flow_table(void);
/* Adds the rates to a flow_table and, unless `stream` is NULL, writes a summary for people. */
void measure_flow(const flow_request *request, table *rows, FILE *stream, error *error);

#endif
