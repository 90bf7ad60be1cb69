/* corner-test (flawed): two boxes are taken to overlap if a corner of one lies inside the other.
 *
 * Cost: n(n-1)/2 checks a tick, of eight points each.
 * Fault: a tall box across a wide one, as in a plus sign, has no corner inside it, and is missed.
 * It is right while all boxes are squares or all are one size, which is how it gets shipped. */
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

static bool is_within(int64_t point, int64_t start, int64_t length) {
    return (uint64_t)(point - start) < (uint64_t)length;
}

/* A corner is the box's outermost unit, so boxes that only touch have none inside each other. */
static bool has_corner_inside(bb_box a, bb_box b) {
    return (is_within(a.x, b.x, b.w) || is_within(a.x + a.w - 1, b.x, b.w)) &&
           (is_within(a.y, b.y, b.h) || is_within(a.y + a.h - 1, b.y, b.h));
}

static void search(void *state) {
    bb_pairs_state *common = state;
    const bb_mover *bodies = common->movers.bodies;
    for (uint32_t b = 1; b < common->movers.count; b++) {
        const bb_box later = bodies[b].box;
        for (uint32_t a = 0; a < b; a++) {
            const bb_box earlier = bodies[a].box;
            if (has_corner_inside(earlier, later) || has_corner_inside(later, earlier)) {
                bb_add_pair(common, a, b);
            }
        }
        common->checks += b;
    }
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_pairs_state_create(world, options, sizeof(bb_pairs_state));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

const bb_algorithm bb_pairs_corner_test = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_FLAWED,
    .features = BB_PAIRS_FEATURES & ~(uint32_t)BB_FEATURE_SWEPT,
    .name = "corner-test",
    .summary = "asks only whether a corner of one box lies inside the other",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = bb_pairs_state_destroy,
    BB_MOVERS_CALLS,
};
