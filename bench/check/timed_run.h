/* One run of a scenario: it sets up, warms up, runs the ticks and sums up the last answers. It is
 * the unit of timing, and all that `once` does. */
#ifndef BENCH_CHECK_TIMED_RUN_H
#define BENCH_CHECK_TIMED_RUN_H

#include "check/answer_set.h"
#include "check/frames.h"

typedef enum run_extra {
    RUN_PLAIN,
    RUN_COUNT_MEMORY, /* through an allocator that costs a little time */
    RUN_TIME_EXTRAS,
} run_extra;

typedef struct timed_run {
    bb_status status;
    snapshot answers;
    int64_t setup_ns, ticks_ns, whole_ns; /* the last leaves out the extras */
    frame_totals frames;
    bb_counters before, after; /* the timed ticks */
    uint64_t peak_bytes;       /* 0 if it is not known */
    extra_times extras;
} timed_run;

/* Runs the ticks in one batch, with no reads along the way. The judge uses it to catch algorithms
 * that are right only when read each tick. */
timed_run time_run(const scenario *scenario, const candidate *candidate, run_extra extra);

/* Runs the ticks of the loop's scenario as frames. */
timed_run time_frames(frame_loop *loop, const candidate *candidate, run_extra extra);

/* Returns a checksum that also covers what every frame read. */
static inline uint64_t checksum_with_frames(const snapshot *answers, uint64_t frame_digest) {
    return bb_mix(checksum_of(answers) + frame_digest);
}

#endif
