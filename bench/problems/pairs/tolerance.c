/* The law of pairs: every overlap is reported, and no two boxes that are apart. Whether touching
 * counts is a design's own choice, and a tolerance widens touching both ways. */
#include "problems/pairs/pairs.h"

#include "check/tolerance.h"
#include "internal/pairs_state.h"

bb_path tested_path(const scenario *scenario, const bb_mover *body) {
    return bb_is_swept(&scenario->world) ? bb_last_path(body, scenario->world.pairs->edges)
                                         : (bb_path){.start = body->box};
}

/* The test uses only the sum of two sizes, so one box may shrink to less than nothing. */
static bool meet_when_grown(bb_path a, bb_path b, int64_t by) {
    a.start = (bb_box){a.start.x - by, a.start.y - by, a.start.w + 2 * by, a.start.h + 2 * by};
    return a.start.w + b.start.w > 0 && a.start.h + b.start.h > 0 && bb_paths_meet(a, b);
}

closeness closeness_of(const scenario *scenario, const bb_mover *a, const bb_mover *b,
                       int64_t margin) {
    const bb_path first = tested_path(scenario, a);
    const bb_path second = tested_path(scenario, b);
    if (meet_when_grown(first, second, -margin)) {
        return OVERLAPPING;
    }
    return meet_when_grown(first, second, margin + 1) ? TOUCHING : APART;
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
    const bool may_meet = a.exists && b.exists && bb_layers_meet(&a.mover, &b.mover);
    const int64_t margin = comparison->tolerance.units;
    return may_meet && closeness_of(comparison->scenario, &a.mover, &b.mover, margin) == TOUCHING
               ? NULL
               : reject_answer(comparison, expected, got);
}

void compare_pairs_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
