/* Judges algorithms on many seeded random worlds of one problem. */
#ifndef BENCH_RANDOM_JUDGE_WORLDS_H
#define BENCH_RANDOM_JUDGE_WORLDS_H

#include "check/candidate_list.h"
#include "load/sweep.h"
#include "random/attempt.h"

typedef struct random_plan {
    const problem_table *problems;
    const problem *problem;
    uint64_t seed;
    uint64_t first, stride, last; /* the worlds' numbers, which count from 1 */
    const setting *settings;      /* applied to every world */
    size_t setting_count;
    double timeout;   /* seconds for one world */
    bool keeps_whole; /* failing worlds are not shrunk */
} random_plan;

/* How one algorithm has done. It gets no more worlds after its first failure. */
typedef struct outcome {
    candidate candidate;
    uint64_t worlds, skipped_worlds;
    uint64_t checked, given;      /* answers: the reference's, and its own */
    char why_skipped[NOTE_BYTES]; /* the first time */
    bool ran_out;                 /* it skipped some world for lack of memory */
    uint64_t failing_world;       /* 0 if there is none */
    failure failure;
} outcome;

typedef struct outcome_list {
    outcome rows[MAX_CANDIDATES + 1]; /* the oracle joins them if it crashes */
    size_t count;
    uint64_t refused_worlds; /* that did not load with the settings */
} outcome_list;

/* Builds the world with this number, as the candidate gets it. Free the sweep and the scenario even
 * if it fails. */
bool build_random_world(const random_plan *plan, const candidate *candidate, uint64_t number,
                        sweep *sweep, scenario *scenario, error *error);

/* Runs until the last world, an error or Ctrl-C. */
bool judge_random_worlds(const random_plan *plan, const candidate_list *candidates,
                         outcome_list *outcomes, error *error);

#endif
