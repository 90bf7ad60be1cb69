/* The calls that a factory game's own inserters make before each tick: bb_peek, bb_take_near and
 * bb_insert. Like a scenario's changes, they are no part of the world. */
#ifndef BENCH_SCENARIO_CALLS_H
#define BENCH_SCENARIO_CALLS_H

#include <beltbench/factory.h>

enum {
    CALL_TURNS = 8, /* ticks until a place comes round again; at speed 8 an item goes a spacing */
};

/* This stands beside the bb_feature bits for random worlds, which may then have `calls`. */
#define RANDOM_CALLS (UINT32_C(1) << 31)

typedef struct call_plan {
    const bb_reach *places; /* `count` of them for each turn */
    uint32_t count;         /* of calls a tick; 0 if the scenario has none */
} call_plan;

/* What the calls of one tick did. It starts as all zeros. */
typedef struct call_report {
    int64_t gain;      /* items put on the belts, less those taken */
    const char *fault; /* how the first answer that contradicts another does so, or NULL */
    bb_item at;        /* where that was */
} call_report;

static inline bool takes_calls(const bb_algorithm *algorithm) {
    return algorithm->insert != NULL && algorithm->pick != NULL;
}

static inline const bb_reach *places_after(const call_plan *plan, uint64_t tick) {
    return plan->places + tick % CALL_TURNS * plan->count;
}

/* Makes the next tick's calls. With a `report`, which may be NULL, it also checks their answers
 * against each other, and that takes further calls. */
bb_status make_calls(const call_plan *plan, bb_simulation *simulation, call_report *report);

#endif
