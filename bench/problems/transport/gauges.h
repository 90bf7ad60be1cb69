/* The steady rate at each lane of each source and sink. */
#ifndef BENCH_PROBLEMS_TRANSPORT_GAUGES_H
#define BENCH_PROBLEMS_TRANSPORT_GAUGES_H

#include "problems/transport/bottleneck.h"

enum {
    MOST_TRACED_ITEMS = 10000000, /* a larger world is not searched for bottlenecks */
};

typedef struct gauge {
    bb_handover_type role;
    bb_item at;      /* the tile, lane and kind; for a source, its offset too */
    bool has_kind;   /* false for a sink that nothing reached */
    double rate;     /* items a second, as are the next two */
    double capacity; /* of the lane; not-a-number if an edit has removed it */
    double offered;  /* by a source: what it would make if there were always room */
    bool held_back;
    bottleneck bottleneck;
} gauge;

/* Starts as all zeros. */
typedef struct gauge_list {
    gauge *gauges;
    size_t count, capacity;
} gauge_list;

/* Measures over the meter's next ticks. Sources come first, then by y, x, lane and kind. free()
 * releases `gauges`. */
gauge_list read_gauges(meter *meter, uint32_t ticks);

#endif
