/* Checks the answers that timed frames read, so that no algorithm gains by skipping work there. */
#ifndef BENCH_TIMING_FRAME_CHECK_H
#define BENCH_TIMING_FRAME_CHECK_H

#include "check/judge.h"

typedef struct timed_frames {
    check_result *result;
    uint64_t digest; /* of its frames; 0 if it has none */
} timed_frames;

/* Makes one run of frames in a child process. */
child_result run_frames_in_child(const scenario *scenario, const candidate *candidate,
                                 double seconds, timed_run *run);

/* Fails each exact candidate that has passed so far, but whose frames differ from the reference's.
 * Where the reference was not timed, agreement with another built-in algorithm is enough. */
void check_timed_frames(const judge *judge, const timed_frames *all, size_t count);

/* Fails the result with this note, unless it has failed already. */
void fail_timed_row(check_result *result, const char *note);

#endif
