/* One tick's answers: held whole and sorted, or summed up without being held. */
#ifndef BENCH_CHECK_ANSWER_SET_H
#define BENCH_CHECK_ANSWER_SET_H

#include "scenario/problem.h"

/* Starts as all zeros, and can be read into again and again. */
typedef struct answer_set {
    void *records;
    size_t count, capacity;
    size_t record_size;
} answer_set;

/* In trace order. `area` may be NULL for everything. */
bb_status read_answers(answer_set *set, const problem *problem, const bb_simulation *simulation,
                       const bb_area *area);

/* The same, but in the algorithm's own order, as a game would read it. */
bb_status read_unsorted_answers(answer_set *set, const problem *problem,
                                const bb_simulation *simulation, const bb_area *area);

void answer_set_free(answer_set *set);

static inline const void *answer_at(const answer_set *set, size_t index) {
    return (const char *)set->records + index * set->record_size;
}

/* Goes through two frames object by object. Starts as all zeros. */
typedef struct answer_walk {
    const void *expected, *got; /* NULL on the side that lacks the object */
    size_t expected_done, got_done;
} answer_walk;

/* False after the last object. */
bool next_in_both(answer_walk *walk, const problem *problem, const answer_set *expected,
                  const answer_set *got);

/* A side without the record has NULL. */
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

/* The `checksum` column. */
uint64_t checksum_of(const snapshot *snapshot);

#endif
