/* A simulation that counts the items which pass each source and sink. */
#ifndef BENCH_PROBLEMS_TRANSPORT_METER_H
#define BENCH_PROBLEMS_TRANSPORT_METER_H

#include "internal/cell_map.h"
#include "scenario/candidate.h"

#include <beltbench/transport.h>

enum {
    STEADY_TICKS = 7200, /* the default time over which a steady rate is measured */
};

/* The items of one kind that passed one lane of one source or sink. */
typedef struct reading {
    bb_handover_type role; /* BB_HANDOVER_SOURCE or BB_HANDOVER_SINK */
    uint32_t index;
    uint16_t lane, kind;
    uint64_t items;
} reading;

/* It must stay where it is while it is open. */
typedef struct meter {
    const bb_world *world;
    bb_simulation *simulation;
    bb_status status; /* the first failure; after it, nothing more is run */
    reading *readings;
    size_t reading_count, reading_capacity;
    bb_cell_map numbers; /* of the readings */
    int64_t gained;      /* by the belts, since the start */
} meter;

/* meter_close releases it whatever its status. */
void meter_open(meter *meter, const bb_world *world, const candidate *candidate);
void meter_close(meter *meter);

void meter_run_until(meter *meter, uint64_t tick);

/* Runs past `fewest_ticks` and the last edit, until the belts neither fill nor drain. False if they
 * still did when it gave up. */
bool meter_settle(meter *meter, uint64_t fewest_ticks);

/* Forgets what was counted, and counts over the next ticks. */
void meter_measure(meter *meter, uint32_t ticks);

/* The tile of the reading's source or sink, with its lane and kind. */
bb_item reading_place(const meter *meter, const reading *reading);

static inline double items_per_second(double items, uint64_t ticks) {
    return items * BB_TICKS_PER_SECOND / (double)ticks;
}

#endif
