/* With a tolerance, a body's place and its wanted move may each be that far from the rule's. */
#include "problems/play/play.h"

#include "check/tolerance.h"

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *given) {
    const bb_play_answer *right = expected;
    const bb_play_answer *got = given;
    if (right == NULL || got == NULL) {
        return JUST_WRONG;
    }
    if (comparison->tolerance.laws) {
        return apply_play_laws(comparison, got);
    }
    /* A body that is a little elsewhere may land, or leave an edge, on another tick. */
    const bool same_place = right->x == got->x && right->y == got->y;
    return is_near(comparison, right->x, got->x) && is_near(comparison, right->y, got->y) &&
                   is_near(comparison, right->dx, got->dx) &&
                   is_near(comparison, right->dy, got->dy) &&
                   (right->ground == got->ground || !same_place)
               ? NULL
               : JUST_WRONG;
}

void compare_characters_loosely(const tick_comparison *comparison) {
    if (comparison->tolerance.laws) {
        start_tick_of_laws(comparison);
    }
    compare_each_object(comparison, object);
}
