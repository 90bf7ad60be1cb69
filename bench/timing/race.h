/* Judging and then timing several algorithms on one scenario. */
#ifndef BENCH_TIMING_RACE_H
#define BENCH_TIMING_RACE_H

#include "check/candidate_list.h"
#include "timing/sampler.h"
#include "timing/timings.h"
#include "util/statistics.h"

enum {
    DEFAULT_SAMPLES = 9 /* the fewest whose interval leaves out the best and the worst */
};

typedef struct race_rules {
    judge_rules judging;
    sampler sampler;
    uint32_t samples;   /* FEWEST_SAMPLES..MAX_SAMPLES; a row that is short of time takes fewer */
    const char *status; /* what the progress line starts with */
} race_rules;

/* Adds a row for each candidate. After Ctrl-C, only for those that have enough samples. */
void run_race(const scenario *scenario, const candidate_list *candidates, const race_rules *rules,
              timings *timings);

#endif
