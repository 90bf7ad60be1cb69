/* One tick's answers, either as a sorted set or as a snapshot that only sums them up. */
#ifndef BENCH_CHECK_ANSWER_SET_H
#define BENCH_CHECK_ANSWER_SET_H

#include "scenario/problem.h"
#include "scenario/schedule.h"

#include <stdio.h>

/* It starts as all zeros, and can be read into many times. */
typedef struct answer_set {
    void *records;
    size_t count, capacity;
    size_t record_size;
} answer_set;

/* Reads the answers and sorts them into trace order. `area` may be NULL for everything. */
bb_status read_answers(answer_set *set, const problem *problem, const bb_simulation *simulation,
                       const bb_area *area);

/* Steps to the tick, and reads all its answers in trace order. */
bb_status read_answers_at(answer_set *set, const scenario *scenario, bb_simulation *simulation,
                          uint32_t tick);

/* Reads the answers in the algorithm's own order, as a game would. */
bb_status read_unsorted_answers(answer_set *set, const problem *problem,
                                const bb_simulation *simulation, const bb_area *area);

void answer_set_free(answer_set *set);

static inline const void *answer_at(const answer_set *set, size_t index) {
    return (const char *)set->records + index * set->record_size;
}

/* This goes through two sets of answers object by object. It starts as all zeros. */
typedef struct answer_walk {
    const void *expected, *got; /* NULL on the side that lacks the object */
    size_t expected_done, got_done;
} answer_walk;

/* Moves to the next object, and returns false after the last. */
bool next_in_both(answer_walk *walk, const problem *problem, const answer_set *expected,
                  const answer_set *got);

/* Adds one fault. `expected` or `got` is NULL if that side has no answer for the object. */
void add_wrong_answer(const scenario *scenario, uint32_t tick, const void *expected,
                      const void *got, findings *findings);

/* Adds a fault for each answer that is wrong, missing or one too many. */
void compare_answers(const scenario *scenario, uint32_t tick, const answer_set *expected,
                     const answer_set *got, findings *findings);

typedef struct snapshot {
    uint64_t digest; /* of the records, whatever their order */
    uint64_t count;
    uint64_t hits;
    bb_totals totals;
} snapshot;

bb_status take_snapshot(snapshot *snapshot, const problem *problem,
                        const bb_simulation *simulation);

/* Returns the value of the `checksum` column. */
uint64_t checksum_of(const snapshot *snapshot);

/* Runs the candidate and writes its answers as CSV: a header, then one row an answer. */
bool write_trace(const scenario *scenario, const candidate *candidate, FILE *stream, error *error);

#endif
