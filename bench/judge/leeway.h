/* Judging designs that are right without being the oracle bit for bit: --tolerance and --laws.
 *
 * Digests cannot be nearly equal, so the entrant runs beside an exact algorithm, and the problem
 * looks at both sets of answers. */
#ifndef BENCH_JUDGE_LEEWAY_H
#define BENCH_JUDGE_LEEWAY_H

#include "base/geometry.h"
#include "judge/judge.h"

/* One tick's answers, each set in trace order. Those of the entrant may hold anything. */
typedef struct hearing {
    const scenario *scenario;
    leeway leeway;
    uint32_t tick;
    frame expected, got;
    frame before; /* under the laws, the entrant's answers of the tick before; empty at tick 1 */
    findings *findings;
} hearing;

/* NULL if the answer will do, JUST_WRONG if it differs too much, or else the law that it breaks.
 * A side that has no answer for the object is NULL. */
typedef const char *(*objection)(const hearing *hearing, const void *expected, const void *got);

#define JUST_WRONG ""

/* For a problem's `compare_loosely`: adds a fault for each object that there is an objection to. */
void hear_each_object(const hearing *hearing, objection object);

/* Whether two lengths, in units, are within the tolerance. */
static inline bool is_near(const hearing *hearing, int64_t right, int64_t given) {
    return given >= right - hearing->leeway.tolerance && given <= right + hearing->leeway.tolerance;
}

/* With `margin` more on every side. A negative one leaves at least a unit. */
static inline bb_box grown_box(bb_box box, int64_t margin) {
    const int64_t x = bb_max(margin, -(box.w - 1) / 2);
    const int64_t y = bb_max(margin, -(box.h - 1) / 2);
    return (bb_box){box.x - x, box.y - y, box.w + 2 * x, box.h + 2 * y};
}

/* Whether an entrant's position is small enough to do geometry with. */
static inline bool is_sane_position(int64_t x, int64_t y) {
    const int64_t limit = INT64_C(1) << 52;
    return x > -limit && x < limit && y > -limit && y < limit;
}

/* As compare_with_tape, for an entrant that has leeway. */
bb_status compare_loosely(const judge *judge, const entrant *entrant, bool watching,
                          findings *findings);

#endif
