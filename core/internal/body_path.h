/* Swept pairs: the straight path of a body over one tick, and the exact test of two paths. */
#ifndef BB_INTERNAL_BODY_PATH_H
#define BB_INTERNAL_BODY_PATH_H

#include "internal/motion.h"
#include "internal/tunnel_sweep.h"

/* After a bounce, this is the straight line to the end, and not the body's own move. */
typedef struct bb_path {
    bb_box start;
    int32_t dx, dy;
} bb_path;

static inline bool bb_is_swept(const bb_world *world) {
    return world->pairs != NULL && world->pairs->swept != 0;
}

static inline bb_path bb_path_between(bb_box start, bb_box end) {
    return (bb_path){start, (int32_t)(end.x - start.x), (int32_t)(end.y - start.y)};
}

/* The body must not have been changed since its move. */
static inline bb_path bb_last_path(const bb_mover *body, bb_edges edges) {
    return bb_path_between(bb_box_before_move(body, edges), body->box);
}

static inline bb_box bb_path_end(bb_path path) {
    return (bb_box){path.start.x + path.dx, path.start.y + path.dy, path.start.w, path.start.h};
}

static inline bb_box bb_path_bounds(bb_path path) {
    return (bb_box){path.start.x + bb_min(path.dx, 0), path.start.y + bb_min(path.dy, 0),
                    path.start.w + bb_abs(path.dx), path.start.h + bb_abs(path.dy)};
}

/* Returns whether the boxes overlap at some moment. If so, `x` and `y` hold when they overlap along
 * each axis, in the time of tunnel_sweep.h. Seen from `b`, this is one box moving toward a wall. */
static inline bool bb_path_intervals(bb_path a, bb_path b, bb_overlap_interval *x,
                                     bb_overlap_interval *y) {
    a.dx -= b.dx;
    a.dy -= b.dy;
    if (!bb_boxes_overlap(bb_path_bounds(a), b.start)) {
        return false;
    }
    *x = bb_overlap_along(a.start.x, a.start.w, a.dx, b.start.x, b.start.w, bb_time_scale(a.dy));
    *y = bb_overlap_along(a.start.y, a.start.h, a.dy, b.start.y, b.start.h, bb_time_scale(a.dx));
    return bb_max(x->enter, y->enter) < bb_min(x->leave, y->leave);
}

/* Returns 1 if -reach < offset < reach, where the offset is in two's complement. */
static inline uint32_t bb_is_within(uint64_t offset, int64_t reach) {
    return offset + (uint64_t)reach - 1 < 2 * (uint64_t)reach - 1;
}

/* Gives the same verdict without a branch. The boxes meet unless an axis separates them: x, y, or
 * the one at right angles to their relative move. Offsets are doubled, to keep centres whole. The
 * products wrap only for boxes that x or y has separated already. */
static inline bool bb_paths_meet(bb_path a, bb_path b) {
    const int64_t dx = (int64_t)a.dx - b.dx;
    const int64_t dy = (int64_t)a.dy - b.dy;
    const int64_t w = a.start.w + b.start.w;
    const int64_t h = a.start.h + b.start.h;
    const uint64_t x =
        2 * (uint64_t)(a.start.x - b.start.x) + (uint64_t)(a.start.w - b.start.w + dx);
    const uint64_t y =
        2 * (uint64_t)(a.start.y - b.start.y) + (uint64_t)(a.start.h - b.start.h + dy);
    const uint64_t across = x * (uint64_t)dy - y * (uint64_t)dx;
    const int64_t reach_across = bb_max(w * bb_abs(dy) + h * bb_abs(dx), 1);
    return (bb_is_within(x, w + bb_abs(dx)) & bb_is_within(y, h + bb_abs(dy)) &
            bb_is_within(across, reach_across)) != 0;
}

#endif
