/* Why a source is held back: the queue that reaches it is followed downstream to its head. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BOTTLENECK_H
#define BENCH_PROBLEMS_TRANSPORT_BOTTLENECK_H

#include "problems/transport/meter.h"
#include "problems/transport/track.h"

typedef enum holdup {
    HOLDUP_NONE,
    HOLDUP_NO_GAP, /* at a side-load or a source */
    HOLDUP_SLOWER_BELT,
    HOLDUP_INSERTION, /* pushes the queue back */
    HOLDUP_SINK,
    HOLDUP_BUILDING,
    HOLDUP_SPLITTER,
    HOLDUP_DEAD_END,
    HOLDUP_RING,
} holdup;

typedef struct bottleneck {
    holdup holdup;
    int32_t x, y;
} bottleneck;

/* Where items were seen to wait. */
typedef struct queues {
    const bb_transport_input *input;
    const track *track;
    size_t *first_bins;   /* by chain; a bin is one tile's length of it */
    uint16_t *bins;       /* 0, or 1 + the furthest-forward place in the bin where an item waited */
    bottleneck *followed; /* by chain: what the queue at its end led to */
    uint32_t *passed;     /* room for the chains of one walk */
} queues;

/* Runs the meter on for a few seconds. The layout and the track are those of its present tick. */
queues watch_queues(meter *meter, const bb_layout *layout, const track *track);
void queues_free(queues *queues);

/* For something that cannot put its items at this place as fast as it would. */
bottleneck find_bottleneck(queues *queues, bb_place from);

/* A word for a table, such as "slower-belt"; empty for none. */
const char *holdup_name(holdup holdup);

/* A clause for people, such as "the belt gets slower". */
const char *holdup_text(holdup holdup);

#endif
