/* How bodies move and bounce, for pairs and shapes. bb_body_position states the rule; a mover
 * follows it a tick at a time, without dividing. */
#ifndef BB_PAIRS_MOTION_H
#define BB_PAIRS_MOTION_H

#include "internal/geometry.h"

#include <beltbench/algorithm.h>
#include <beltbench/pairs.h>

typedef struct bb_mover {
    bb_box box;
    int32_t dx, dy; /* between edges, short enough that a move bounces at most once */
    uint32_t layer, mask;
} bb_mover;

static inline bool bb_has_edges(bb_edges edges) {
    return edges.w != 0;
}

/* Whole round trips change nothing, so every move has an equal within -room..room. */
int32_t bb_shortest_equal_move(int32_t move, int64_t room);

static inline int32_t bb_shortened(int32_t move, int64_t room) {
    return bb_abs(move) < room ? move : bb_shortest_equal_move(move, room);
}

static inline bb_mover bb_start_mover(const bb_body *body, bb_edges edges) {
    bb_mover mover = {bb_body_box(body), body->dx, body->dy, body->layer, body->mask};
    if (bb_has_edges(edges)) {
        mover.dx = bb_shortened(body->dx, edges.w - body->w);
        mover.dy = bb_shortened(body->dy, edges.h - body->h);
    }
    return mover;
}

/* `room` is the greatest position that keeps the body inside. */
static inline void bb_bounce(int64_t *position, int32_t *move, int64_t room) {
    if (*position < 0 || *position > room) {
        *position = (*position < 0 ? 0 : 2 * room) - *position;
        *move = -*move;
    }
}

static inline void bb_move(bb_mover *mover, bb_edges edges) {
    mover->box.x += mover->dx;
    mover->box.y += mover->dy;
    if (bb_has_edges(edges)) {
        bb_bounce(&mover->box.x, &mover->dx, edges.w - mover->box.w);
        bb_bounce(&mover->box.y, &mover->dy, edges.h - mover->box.h);
    }
}

/* Sets `objects` and `moved`, which follow from the world and the tick alone. */
void bb_count_motion(const bb_world *world, bb_edges edges, uint64_t tick, bb_counters *counters);

/* Checks the edges, and that every body starts inside them. */
bb_status bb_check_edges(const bb_world *world, bb_edges edges, bb_world_report *report);

/* A bb_rules.step that stops at BB_MAX_MOVING_TICKS. */
bb_status bb_step_within_reach(const bb_algorithm *algorithm, void *state, const bb_world *world,
                               const bb_allocator *allocator, uint64_t done, uint32_t ticks);

#endif
