/* The reference's answers over a run, as one snapshot a tick, and the comparison against them.
 *
 * The reference runs once however many algorithms are judged, and no world is too large to hold
 * twice. Only when a snapshot differs is a second simulation run alongside, to find out how. */
#ifndef BENCH_CHECK_TAPE_H
#define BENCH_CHECK_TAPE_H

#include "check/answer_set.h"

/* One block without pointers, so that it can come back from a child process. */
typedef struct tape {
    bb_status status;
    uint32_t watched;     /* ticks 1 to this are on it, */
    uint32_t last;        /* and this one, which may be the same */
    snapshot snapshots[]; /* `watched` of them, then the last tick's */
} tape;

/* A blank tape that watches as many ticks as `most_answers` answers allow. free() releases it. */
tape *tape_create(const scenario *scenario, uint64_t most_answers);
size_t tape_bytes(const tape *tape);

void record_tape(tape *tape, const scenario *scenario, const candidate *reference);

static inline const snapshot *final_snapshot(const tape *tape) {
    return &tape->snapshots[tape->watched];
}

/* Totals count only if the candidate reports any. */
bool snapshots_agree(const snapshot *expected, const snapshot *got, const candidate *candidate);

/* The hits among the answers that a comparison checks. */
uint64_t hits_on_tape(const tape *tape);

/* Runs the candidate and adds its faults. `witness` gives the same answers as the tape. Unless
 * `watching`, nothing is read before the last tick. */
bb_status compare_with_tape(const tape *tape, const scenario *scenario, const candidate *candidate,
                            const struct candidate *witness, bool watching, findings *findings);

#endif
