/* The law of pairs: every overlap is reported, and no two boxes that are apart. Whether touching
 * counts is a design's own choice, and a tolerance widens touching both ways. */
#include "problems/pairs/pairs.h"

#include "check/tolerance.h"

#include <beltbench/pairs.h>

/* Returns how far two bodies overlap on the axis where that is least. A gap is negative. */
static int64_t depth_of(bb_box a, bb_box b) {
    return bb_min(bb_min(a.x + a.w - b.x, b.x + b.w - a.x),
                  bb_min(a.y + a.h - b.y, b.y + b.h - a.y));
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *got) {
    if (expected != NULL && got != NULL) {
        return NULL;
    }
    const bb_pairs_answer *pair = expected != NULL ? expected : got;
    if (pair == NULL || pair->a >= pair->b) {
        return JUST_WRONG;
    }
    const live_body a = body_at(comparison->scenario, pair->a, comparison->tick);
    const live_body b = body_at(comparison->scenario, pair->b, comparison->tick);
    const bool may_meet = a.exists && b.exists && (a.mover.layer & b.mover.mask) != 0 &&
                          (b.mover.layer & a.mover.mask) != 0;
    return may_meet && is_near(comparison, 0, depth_of(a.mover.box, b.mover.box)) ? NULL
                                                                                  : JUST_WRONG;
}

void compare_pairs_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
