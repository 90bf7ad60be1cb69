/* How bodies move and bounce, for pairs and shapes. bb_body_position states the rule; a mover
 * follows it a tick at a time, without dividing. */
#ifndef BB_INTERNAL_MOTION_H
#define BB_INTERNAL_MOTION_H

#include "internal/geometry.h"

#include <beltbench/algorithm.h>
#include <beltbench/pairs.h>

typedef struct bb_mover {
    bb_box box;
    int32_t dx, dy; /* with edges, shortened so that a move bounces at most once */
    uint32_t layer, mask;
} bb_mover;

static inline bool bb_has_edges(bb_edges edges) {
    return edges.w != 0;
}

/* Returns the move within -room..room that has the same effect as `move`. One exists because a trip
 * to both edges and back leaves a body as it was. */
int32_t bb_shortest_equal_move(int32_t move, int64_t room);

static inline int32_t bb_shorten_move(int32_t move, int64_t room) {
    return bb_abs(move) < room ? move : bb_shortest_equal_move(move, room);
}

static inline bb_mover bb_start_mover(const bb_body *body, bb_edges edges) {
    bb_mover mover = {bb_body_box(body), body->dx, body->dy, body->layer, body->mask};
    if (bb_has_edges(edges)) {
        mover.dx = bb_shorten_move(body->dx, edges.w - body->w);
        mover.dy = bb_shorten_move(body->dy, edges.h - body->h);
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

#endif
