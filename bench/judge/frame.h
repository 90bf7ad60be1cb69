/* One tick's answers: held whole and sorted, or summed up without being held. */
#ifndef BENCH_JUDGE_FRAME_H
#define BENCH_JUDGE_FRAME_H

#include "problems/problem.h"

/* Starts as all zeros, and can be read into again and again. */
typedef struct frame {
    void *records;
    size_t count, capacity;
    size_t record_size;
} frame;

/* In trace order. `area` may be NULL for everything. */
bb_status read_frame(frame *frame, const problem *problem, const bb_simulation *simulation,
                     const bb_area *area);

/* The same, but in the algorithm's own order, as a game would read it. */
bb_status read_unsorted_frame(frame *frame, const problem *problem, const bb_simulation *simulation,
                              const bb_area *area);

void frame_free(frame *frame);

static inline const void *frame_record(const frame *frame, size_t index) {
    return (const char *)frame->records + index * frame->record_size;
}

/* Goes through two frames object by object. Starts as all zeros. */
typedef struct frame_walk {
    const void *expected, *got; /* NULL on the side that lacks the object */
    size_t expected_done, got_done;
} frame_walk;

/* False after the last object. */
bool next_in_both(frame_walk *walk, const problem *problem, const frame *expected,
                  const frame *got);

/* A side without the record has NULL. */
void add_wrong_answer(const scenario *scenario, uint32_t tick, const void *expected,
                      const void *got, findings *findings);

/* Adds a fault for each answer that is wrong, missing or one too many. */
void compare_frames(const scenario *scenario, uint32_t tick, const frame *expected,
                    const frame *got, findings *findings);

typedef struct snapshot {
    uint64_t digest; /* of the records, whatever their order */
    uint64_t count;
    uint64_t hits;
    bb_totals totals;
} snapshot;

bb_status take_snapshot(snapshot *snapshot, const problem *problem,
                        const bb_simulation *simulation);

/* The `checksum` column. */
uint64_t checksum_of(const snapshot *snapshot);

#endif
