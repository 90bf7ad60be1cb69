/* The law of pairs: every overlap is reported, and no two boxes that are apart. Whether touching
 * counts is a design's own choice, and a tolerance widens touching both ways. */
#include "problems/pairs/pairs.h"

#include "check/tolerance.h"

#include <beltbench/pairs.h>

/* Returns how far two bodies overlap on the axis where that is least. A gap is negative. */
static int64_t depth_of(const tick_comparison *comparison, const bb_body *a, const bb_body *b) {
    const bb_pairs_input *input = comparison->scenario->world.pairs;
    const bb_edges edges = input != NULL ? input->edges : (bb_edges){0};
    const bb_position p = bb_body_position(a, edges, comparison->tick);
    const bb_position q = bb_body_position(b, edges, comparison->tick);
    return bb_min(bb_min(p.x + a->w - q.x, q.x + b->w - p.x),
                  bb_min(p.y + a->h - q.y, q.y + b->h - p.y));
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *got) {
    if (expected != NULL && got != NULL) {
        return NULL;
    }
    const bb_world *world = &comparison->scenario->world;
    const bb_pairs_answer *pair = expected != NULL ? expected : got;
    if (pair == NULL || pair->a >= pair->b || pair->b >= world->body_count) {
        return JUST_WRONG;
    }
    const bb_body *a = &world->bodies[pair->a];
    const bb_body *b = &world->bodies[pair->b];
    const bool may_meet = (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0;
    return may_meet && is_near(comparison, 0, depth_of(comparison, a, b)) ? NULL : JUST_WRONG;
}

void compare_pairs_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
