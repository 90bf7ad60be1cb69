/* One unread run of a scenario: set up, warm up, run the ticks in one batch, and sum up the
 * answers. It is the judge's check on lazy algorithms, the unit of timing, and all that `once`
 * does. */
#ifndef BENCH_JUDGE_PASS_H
#define BENCH_JUDGE_PASS_H

#include "judge/frame.h"

typedef enum pass_extra {
    PASS_PLAIN,
    PASS_COUNT_MEMORY, /* through an allocator that costs a little time */
    PASS_TIME_EXTRAS,
} pass_extra;

typedef struct pass {
    bb_status status;
    snapshot answers;
    int64_t setup_ns, ticks_ns, whole_ns;
    bb_counters before, after; /* the timed ticks */
    uint64_t peak_bytes;
    extra_times extras;
} pass;

pass run_pass(const scenario *scenario, const entrant *entrant, pass_extra extra);

#endif
