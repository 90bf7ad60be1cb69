/* A simulation that counts the items which pass each source, sink and arm. */
#ifndef BENCH_PROBLEMS_TRANSPORT_RATE_COUNTER_H
#define BENCH_PROBLEMS_TRANSPORT_RATE_COUNTER_H

#include "internal/cell_map.h"
#include "scenario/candidate.h"
#include "scenario/findings.h"

#include <beltbench/transport.h>
#include <stdio.h>

enum {
    STEADY_TICKS = 7200, /* the default time over which a steady rate is measured */
};

/* The items of one kind that passed one lane of one source or sink, or that one arm took. */
typedef struct handover_count {
    bb_handover_type role; /* BB_HANDOVER_SOURCE, BB_HANDOVER_SINK or BB_HANDOVER_ARM_TAKE */
    uint32_t index;
    bb_item at; /* its tile, or an arm's `from`, with the lane and kind that were counted */
    uint64_t items;
} handover_count;

/* Hand-overs by rising tick. It starts as all zeros, and free() releases `items`. */
typedef struct handover_list {
    bb_handover *items;
    size_t count, capacity;
} handover_list;

/* The simulation points at it, so it must not move while it is open. */
typedef struct rate_counter {
    const bb_world *world;
    const scenario *calling; /* optional: the scenario whose `calls` are made */
    bb_simulation *simulation;
    bb_status status; /* the first failure; after it, nothing more is run */
    handover_count *counts;
    size_t count, capacity;
    bb_cell_map numbers;    /* finds an element of `counts` */
    int64_t gained;         /* items that the belts gained since the start */
    handover_list inferred; /* optional: what count_over_ticks counts for a trace */
} rate_counter;

/* Call rate_counter_close afterwards, whatever the status. With no candidate there is no
 * simulation, and it counts only what count_handover is given. */
void rate_counter_open(rate_counter *counter, const bb_world *world, const candidate *candidate);
void rate_counter_close(rate_counter *counter);

/* Returns 1 for a hand-over that puts an item on the belts, -1 for one that takes it off, or 0. */
int32_t gain_of(bb_handover_type type);

static inline const char *role_name(bb_handover_type role) {
    return role == BB_HANDOVER_SOURCE ? "source" : role == BB_HANDOVER_SINK ? "sink" : "arm";
}

void count_handover(rate_counter *counter, const bb_handover *handover);

/* A trace reports no hand-overs, so this works them out from how its items come and go. It also
 * adds each breach of the laws to `findings`. */
handover_list infer_handovers(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                              findings *findings);

void run_until_tick(rate_counter *counter, uint64_t tick);

/* Runs past `fewest_ticks` and the last edit, until the belts neither fill nor drain. Returns false
 * if it gives up first. */
bool run_until_steady(rate_counter *counter, uint64_t fewest_ticks);

/* Forgets what was counted, and counts over the next ticks. */
void count_over_ticks(rate_counter *counter, uint32_t ticks);

/* Runs a measurement in a child process, which the time limit or Ctrl-C can end at any moment, and
 * collects what it writes. If it does not finish, this says so under `title` and returns false. */
bool measure_in_child(void (*job)(const void *context, FILE *parent), const void *context,
                      const char *title, double seconds, text *output);

static inline double items_per_second(double items, uint64_t ticks, uint32_t tick_rate) {
    return items * tick_rate / (double)ticks;
}

#endif
