/* Judging designs that are right without being the oracle bit for bit: --tolerance and --laws.
 *
 * Digests cannot be nearly equal, so the candidate runs beside an exact algorithm, and the problem
 * looks at both sets of answers. */
#ifndef BENCH_CHECK_TOLERANCE_H
#define BENCH_CHECK_TOLERANCE_H

#include "check/judge.h"
#include "internal/geometry.h"
#include "scenario/live_world.h"

/* One tick's answers, each set in trace order. Those of the candidate may hold anything. */
typedef struct tick_comparison {
    const scenario *scenario; /* as it is on this tick; see scenario_at */
    tolerance tolerance;
    uint32_t tick;
    answer_set expected, got;
    answer_set before; /* the candidate's previous tick, under --laws */
    findings *findings;
    void **kept; /* NULL at first; one allocation that the problem keeps from tick to tick */
} tick_comparison;

/* Returns NULL if the answer is acceptable, JUST_WRONG if it differs too much, or else the law that
 * it breaks. `expected` or `got` is NULL if that side has no answer for the object. */
typedef const char *(*answer_check)(const tick_comparison *comparison, const void *expected,
                                    const void *got);

#define JUST_WRONG ""

/* Adds a breach of a law by one of the candidate's answers. `how` says what is wrong. An
 * answer_check that has called this returns NULL. */
void add_answer_breach(const tick_comparison *comparison, const void *got, uint32_t law,
                       const char *how);

/* A problem that calls reject_answer starts its `laws` with these. */
enum {
    LAW_MISSING,
    LAW_SURPLUS,
};
#define PRESENCE_LAW_NAMES "missing", "surplus"

/* Returns what an answer_check should for an answer that is wrong. Under --laws that is one which
 * only one side has, and this adds the breach. */
const char *reject_answer(const tick_comparison *comparison, const void *expected, const void *got);

/* A problem's `compare_loosely` calls this to add a fault for each object that fails the check. */
void compare_each_object(const tick_comparison *comparison, answer_check object);

/* Returns whether two lengths, in units, are within the tolerance of each other. */
static inline bool is_near(const tick_comparison *comparison, int64_t right, int64_t given) {
    return given >= right - comparison->tolerance.units &&
           given <= right + comparison->tolerance.units;
}

/* Returns the box with `margin` more on every side. A negative margin leaves at least one unit. */
static inline bb_box grown_box(bb_box box, int64_t margin) {
    const int64_t x = bb_max(margin, -(box.w - 1) / 2);
    const int64_t y = bb_max(margin, -(box.h - 1) / 2);
    return (bb_box){box.x - x, box.y - y, box.w + 2 * x, box.h + 2 * y};
}

/* Returns whether a candidate's position is small enough for geometry without overflow. */
static inline bool is_sane_position(int64_t x, int64_t y) {
    const int64_t limit = INT64_C(1) << 52;
    return x > -limit && x < limit && y > -limit && y < limit;
}

/* Does as compare_with_recording does, for a candidate that has a tolerance. */
bb_status compare_loosely(const judge *judge, const candidate *candidate, bool watching,
                          findings *findings);

#endif
