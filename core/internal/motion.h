/* How bodies move, bounce and change, for pairs and shapes. */
#ifndef BB_INTERNAL_MOTION_H
#define BB_INTERNAL_MOTION_H

#include "internal/geometry.h"

#include <beltbench/bodies.h>
#include <beltbench/shapes.h>

typedef struct bb_mover {
    bb_box box;
    int32_t dx, dy;
    uint32_t layer, mask;
} bb_mover;

static inline bb_edges bb_world_edges(const bb_world *world) {
    if (world->problem == BB_SHAPES) {
        return world->shapes->edges;
    }
    return world->problem == BB_PAIRS && world->pairs != NULL ? world->pairs->edges
                                                              : (bb_edges){0, 0};
}

static inline bool bb_has_edges(bb_edges edges) {
    return edges.w != 0;
}

/* Every body is inside the unbounded plane. */
static inline bool bb_is_inside_edges(const bb_body *body, bb_edges edges) {
    return !bb_has_edges(edges) || (body->x >= 0 && body->y >= 0 && body->x <= edges.w - body->w &&
                                    body->y <= edges.h - body->h);
}

static inline bb_mover bb_start_mover(const bb_body *body) {
    return (bb_mover){bb_body_box(body), body->dx, body->dy, body->layer, body->mask};
}

static inline bb_body_state bb_state_of_mover(const bb_mover *mover) {
    return (bb_body_state){mover->box.x, mover->box.y, (int32_t)mover->box.w, (int32_t)mover->box.h,
                           mover->dx,    mover->dy,    mover->layer,          mover->mask};
}

/* Mirrors a body that has crossed an edge back inside, and reverses its move for each mirroring. */
void bb_bounce(bb_mover *mover, bb_edges edges);

static inline void bb_move(bb_mover *mover, bb_edges edges) {
    mover->box.x += mover->dx;
    mover->box.y += mover->dy;
    if (bb_has_edges(edges) && ((uint64_t)mover->box.x > (uint64_t)(edges.w - mover->box.w) ||
                                (uint64_t)mover->box.y > (uint64_t)(edges.h - mover->box.h))) {
        bb_bounce(mover, edges);
    }
}

/* Returns where a body was before its last move. A move is undone by making it backward. */
static inline bb_box bb_box_before_move(const bb_mover *mover, bb_edges edges) {
    bb_mover back = {.box = mover->box, .dx = -mover->dx, .dy = -mover->dy};
    bb_move(&back, edges);
    return back.box;
}

static inline bool bb_has_moved(const bb_mover *mover, bb_edges edges) {
    const bb_box before = bb_box_before_move(mover, edges);
    return before.x != mover->box.x || before.y != mover->box.y;
}

/* Copies the named bb_body_field bits, and moves a body that has grown past an edge back inside. */
void bb_set_mover(bb_mover *mover, const bb_body *values, uint32_t fields, bb_edges edges);

/* Returns the change that sets `fields`, which are the move or the position, to the vector. */
static inline bb_body_change bb_change_of_vector(uint32_t fields, bb_body_vector vector) {
    return (bb_body_change){.number = vector.number,
                            .fields = (uint16_t)fields,
                            .body = {.x = vector.x, .y = vector.y, .dx = vector.x, .dy = vector.y}};
}

#endif
