#include "internal/motion.h"

/* A trip to the far edge and back is 2 * room long. Returns how far into its current trip a body is
 * after travelling `distance`. */
static int64_t along_round_trip(int64_t distance, int64_t room) {
    return room == 0 ? 0 : distance - bb_floor_div(distance, 2 * room) * 2 * room;
}

static int64_t fold(int64_t position, int64_t room) {
    const int64_t along = along_round_trip(position, room);
    return along <= room ? along : 2 * room - along;
}

bb_position bb_body_position(const bb_body *body, bb_edges edges, uint64_t tick) {
    const bb_position straight = {body->x + (int64_t)tick * body->dx,
                                  body->y + (int64_t)tick * body->dy};
    if (!bb_has_edges(edges)) {
        return straight;
    }
    return (bb_position){fold(straight.x, edges.w - body->w), fold(straight.y, edges.h - body->h)};
}

/* `room` is the greatest position that keeps the body inside. Ending on an edge is not crossing it.
 */
static void bounce_along(int64_t *position, int32_t *move, int64_t room) {
    if (*position >= 0 && *position <= room) {
        return;
    }
    const int64_t beyond = *position < 0 ? -*position : *position - room;
    if (room > 0 && (beyond - 1) / room % 2 == 0) {
        *move = -*move;
    }
    *position = fold(*position, room);
}

void bb_bounce(bb_mover *mover, bb_edges edges) {
    bounce_along(&mover->box.x, &mover->dx, edges.w - mover->box.w);
    bounce_along(&mover->box.y, &mover->dy, edges.h - mover->box.h);
}

void bb_set_mover(bb_mover *mover, const bb_body *values, uint32_t fields, bb_edges edges) {
    bb_box *box = &mover->box;
    box->x = (fields & BB_FIELD_X) != 0 ? values->x : box->x;
    box->y = (fields & BB_FIELD_Y) != 0 ? values->y : box->y;
    box->w = (fields & BB_FIELD_W) != 0 ? values->w : box->w;
    box->h = (fields & BB_FIELD_H) != 0 ? values->h : box->h;
    mover->dx = (fields & BB_FIELD_DX) != 0 ? values->dx : mover->dx;
    mover->dy = (fields & BB_FIELD_DY) != 0 ? values->dy : mover->dy;
    mover->layer = (fields & BB_FIELD_LAYER) != 0 ? values->layer : mover->layer;
    mover->mask = (fields & BB_FIELD_MASK) != 0 ? values->mask : mover->mask;
    if (bb_has_edges(edges)) {
        box->x = bb_min(box->x, edges.w - box->w);
        box->y = bb_min(box->y, edges.h - box->h);
    }
}
