/* The reference's answers over a run, as one snapshot a tick, and the comparison against them.
 *
 * The reference runs once however many algorithms are judged, and no world is too large to hold
 * twice. Only when a snapshot differs is a second simulation run alongside, to find out how. */
#ifndef BENCH_CHECK_RECORDING_H
#define BENCH_CHECK_RECORDING_H

#include "check/answer_set.h"

/* It is one block without pointers, so that it can come back from a child process. */
typedef struct recording {
    bb_status status;
    double cpu_seconds; /* that the reference took */
    uint32_t watched;   /* every tick from 1 to this one is recorded */
    uint32_t last;      /* the last tick is recorded too, and may equal `watched` */
    uint32_t save_tick; /* after which the reference saves; 0 if it is not to, or cannot */
    uint64_t save_digest;
    snapshot snapshots[]; /* `watched` of them, then the last tick's */
} recording;

/* Returns an empty recording of as many ticks as `most_answers` answers allow. free() releases it.
 */
recording *recording_create(const scenario *scenario, uint64_t most_answers);
size_t recording_bytes(const recording *recording);

void record_reference(recording *recording, const scenario *scenario, const candidate *reference);

static inline const snapshot *final_snapshot(const recording *recording) {
    return &recording->snapshots[recording->watched];
}

/* Totals count only if the candidate reports any. */
bool snapshots_agree(const snapshot *expected, const snapshot *got, const candidate *candidate);

/* Returns how many of the recorded answers are hits. */
uint64_t recorded_hits(const recording *recording);

/* Runs the candidate and adds its faults. `fastest_match` gives the same answers as the recording.
 * Unless `watching`, nothing is read before the last tick. A trace is compared on every tick, even
 * those that are not recorded. */
bb_status compare_with_recording(const recording *recording, const scenario *scenario,
                                 const candidate *candidate, const struct candidate *fastest_match,
                                 bool watching, findings *findings);

/* Does the same for a simulation that has begun, from its present tick on. */
bb_status compare_rest_with_recording(const recording *recording, const scenario *scenario,
                                      const candidate *candidate,
                                      const struct candidate *fastest_match,
                                      bb_simulation *simulation, findings *findings);

/* Appends the bytes of bb_save to `file`. */
bb_status save_game(bb_simulation *simulation, text *file);
uint64_t digest_of_save(const text *file);

#endif
