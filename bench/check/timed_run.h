/* One run of a scenario with no reads along the way: it sets up, warms up, runs the ticks in one
 * batch and sums up the answers. The judge uses it to catch algorithms that are right only when
 * read each tick. It is also the unit of timing, and all that `once` does. */
#ifndef BENCH_CHECK_TIMED_RUN_H
#define BENCH_CHECK_TIMED_RUN_H

#include "check/answer_set.h"

typedef enum run_extra {
    RUN_PLAIN,
    RUN_COUNT_MEMORY, /* through an allocator that costs a little time */
    RUN_TIME_EXTRAS,
} run_extra;

typedef struct timed_run {
    bb_status status;
    snapshot answers;
    int64_t setup_ns, ticks_ns, whole_ns;
    bb_counters before, after; /* the timed ticks */
    uint64_t peak_bytes;
    extra_times extras;
} timed_run;

timed_run time_run(const scenario *scenario, const candidate *candidate, run_extra extra);

#endif
