/* Judging and then timing several algorithms on one scenario. */
#ifndef BENCH_TIMING_MEASURE_H
#define BENCH_TIMING_MEASURE_H

#include "check/candidate_list.h"
#include "timing/sampler.h"
#include "timing/timings.h"
#include "util/statistics.h"

enum {
    DEFAULT_SAMPLES = 9 /* the fewest whose interval leaves out the best and the worst */
};

typedef struct timing_rules {
    judge_rules judging;
    sampler sampler;
    uint32_t samples; /* FEWEST_SAMPLES..MAX_SAMPLES; a row that is short of time takes fewer */
    /* For counting instructions; NULL to count none. See timing/once_words.h. */
    const char *const *counted_command;
    const char *status; /* what the progress line starts with */
} timing_rules;

/* Adds a row for each candidate. After Ctrl-C it adds only those that have enough samples. */
void measure_candidates(const scenario *scenario, const candidate_list *candidates,
                        const timing_rules *rules, timings *timings);

#endif
