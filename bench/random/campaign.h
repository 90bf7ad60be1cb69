/* Judges algorithms on many seeded random worlds of one problem. */
#ifndef BENCH_RANDOM_CAMPAIGN_H
#define BENCH_RANDOM_CAMPAIGN_H

#include "check/candidate_list.h"
#include "load/sweep.h"
#include "random/attempt.h"

typedef struct campaign {
    const problem_table *problems;
    const problem *problem;
    uint64_t seed;
    uint64_t first, stride, last; /* the worlds' numbers, which count from 1 */
    const setting *settings;      /* applied to every world */
    size_t setting_count;
    double timeout; /* seconds for one world */
} campaign;

/* How one algorithm has done. It leaves the campaign at its first failure. */
typedef struct standing {
    candidate candidate;
    uint64_t worlds, skipped_worlds;
    uint64_t checked;             /* answers */
    char why_skipped[NOTE_BYTES]; /* the first time */
    uint64_t failing_world;       /* 0 if there is none */
    failure failure;
} standing;

typedef struct standings {
    standing rows[MAX_CANDIDATES + 1]; /* the oracle joins them if it crashes */
    size_t count;
    uint64_t refused_worlds; /* that did not load with the settings */
} standings;

/* Builds the world with this number. Both are to be freed whether or not it succeeded. */
bool build_random_world(const campaign *campaign, uint64_t number, sweep *sweep, scenario *scenario,
                        error *error);

/* Runs until the last world, an error or Ctrl-C. */
bool run_campaign(const campaign *campaign, const candidate_list *candidates, standings *standings,
                  error *error);

#endif
