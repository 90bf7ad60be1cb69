/* Judging designs that are right without being the oracle bit for bit: --tolerance and --laws.
 *
 * Digests cannot be nearly equal, so the candidate runs beside an exact algorithm, and the problem
 * looks at both sets of answers. */
#ifndef BENCH_CHECK_TOLERANCE_H
#define BENCH_CHECK_TOLERANCE_H

#include "check/judge.h"
#include "internal/geometry.h"

/* One tick's answers, each set in trace order. Those of the candidate may hold anything. */
typedef struct tick_comparison {
    const scenario *scenario;
    tolerance tolerance;
    uint32_t tick;
    answer_set expected, got;
    answer_set
        before; /* under the laws, the candidate's answers of the tick before; empty at tick 1 */
    findings *findings;
} tick_comparison;

/* NULL if the answer will do, JUST_WRONG if it differs too much, or else the law that it breaks.
 * A side that has no answer for the object is NULL. */
typedef const char *(*answer_check)(const tick_comparison *comparison, const void *expected,
                                    const void *got);

#define JUST_WRONG ""

/* For a problem's `compare_loosely`: adds a fault for each object that there is an objection to. */
void compare_each_object(const tick_comparison *comparison, answer_check object);

/* Whether two lengths, in units, are within the tolerance. */
static inline bool is_near(const tick_comparison *comparison, int64_t right, int64_t given) {
    return given >= right - comparison->tolerance.units &&
           given <= right + comparison->tolerance.units;
}

/* With `margin` more on every side. A negative one leaves at least a unit. */
static inline bb_box grown_box(bb_box box, int64_t margin) {
    const int64_t x = bb_max(margin, -(box.w - 1) / 2);
    const int64_t y = bb_max(margin, -(box.h - 1) / 2);
    return (bb_box){box.x - x, box.y - y, box.w + 2 * x, box.h + 2 * y};
}

/* Whether a candidate's position is small enough to do geometry with. */
static inline bool is_sane_position(int64_t x, int64_t y) {
    const int64_t limit = INT64_C(1) << 52;
    return x > -limit && x < limit && y > -limit && y < limit;
}

/* As compare_with_recording, for a candidate that has tolerance. */
bb_status compare_loosely(const judge *judge, const candidate *candidate, bool watching,
                          findings *findings);

#endif
