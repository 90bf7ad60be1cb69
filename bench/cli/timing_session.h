/* Times the scenarios that a command line names, and shows and saves the rows as they come. */
#ifndef BENCH_CLI_TIMING_SESSION_H
#define BENCH_CLI_TIMING_SESSION_H

#include "cli/results.h"
#include "timing/measure.h"

typedef struct timing_session {
    /* The caller sets these, and the rest start as zeros. */
    const arguments *arguments;
    results results;
    uint32_t default_samples;
    bool quiet; /* it prints no tables, and logs one line for each scenario */

    uint32_t samples;
    timings timings;
    tally tally;
    const sweep *sweep;     /* the scenario that is being run */
    size_t summarised_rows; /* the rows of the scenarios before it */
} timing_session;

/* Returns true once the rows are saved, even if Ctrl-C cut them short. The caller frees `timings`
 * either way. */
bool run_timing_session(timing_session *self, error *error);

#endif
