/* The parts of the pairs descriptor. A scenario's `details` is its bb_pairs_input. */
#ifndef BENCH_PROBLEMS_PAIRS_PAIRS_H
#define BENCH_PROBLEMS_PAIRS_PAIRS_H

#include "internal/body_path.h"
#include "scenario/changes.h"
#include "scenario/live_world.h"
#include "scenario/problem.h"

#include <beltbench/pairs.h>

/* load.c */
extern const change_rules pairs_changes;
void pairs_prepare(scenario *scenario, error *error);
void pairs_load(scenario *scenario, error *error);
/* Gives `count` bodies from `first` the `layer` and `mask` of an entry. */
void read_layers(scenario *scenario, const node *entry, size_t first, size_t count, error *error);

/* explain.c */
void explain_wrong_pair(const scenario *scenario, uint32_t tick, const void *expected,
                        const void *got, text *cause);

/* generate.c */
extern const generator pairs_generators[];

/* random.c */
void pairs_random_world(bb_random *random, uint32_t features, text *yaml);
void compare_pairs_loosely(const struct tick_comparison *comparison);

/* Returns what the rule tests of a body after its move: its path or, unless swept, only its end. */
bb_path tested_path(const scenario *scenario, const bb_mover *body);

typedef enum closeness {
    APART,
    TOUCHING, /* within the margin of that, either way */
    OVERLAPPING,
} closeness;

closeness closeness_of(const scenario *scenario, const bb_mover *a, const bb_mover *b,
                       int64_t margin);

#endif
