/* The exact swept-box test, for algorithms that differ in how they find the walls to give it:
 *
 *     bb_sweep sweep = bb_begin_sweep(body, tile_units);
 *     do {
 *         for each wall that may overlap sweep.reach: bb_sweep_wall(&sweep, x, y);
 *     } while (bb_begin_slide(&sweep));
 *
 * Walls may come in any order and more than once, and those out of reach do no harm.
 *
 * Time runs from 0 to |dx|·|dy|, so that crossing a gap g along x takes g·|dy| and every moment
 * that matters is a whole number. An axis that does not move counts as 1 in those products. */
#ifndef BB_INTERNAL_TUNNEL_SWEEP_H
#define BB_INTERNAL_TUNNEL_SWEEP_H

#include "internal/geometry.h"

#include <beltbench/tunnel.h>

static inline bb_move_result bb_free_move(const bb_body *body) {
    return (bb_move_result){.x = body->x + body->dx, .y = body->y + body->dy};
}

typedef struct bb_sweep {
    const bb_body *body;
    int64_t tile_units;
    bb_box reach; /* the bounding box of the move, and then of the slide */
    bool sliding;
    int64_t first; /* the time of the earliest hit so far */
    bb_move_result outcome;
} bb_sweep;

/* The open interval in which the body overlaps a wall along one axis. */
typedef struct bb_overlap_interval {
    int64_t gap; /* units to go until it opens */
    int64_t enter, leave;
} bb_overlap_interval;

static inline int64_t bb_time_scale(int32_t other_move) {
    return bb_max(bb_abs(other_move), 1);
}

static inline bb_box bb_move_bounds(const bb_body *body) {
    return (bb_box){body->x + bb_min(body->dx, 0), body->y + bb_min(body->dy, 0),
                    body->w + bb_abs(body->dx), body->h + bb_abs(body->dy)};
}

static inline bb_overlap_interval bb_overlap_along(int64_t start, int64_t size, int32_t move,
                                                   int64_t wall, int64_t tile_units,
                                                   int64_t scale) {
    if (move == 0) {
        return (bb_overlap_interval){0, INT64_MIN, INT64_MAX};
    }
    const int64_t gap = move > 0 ? wall - start - size : start - wall - tile_units;
    return (bb_overlap_interval){gap, gap * scale, (gap + tile_units + size) * scale};
}

/* These two need a `wall` that overlaps the move's bounding box. */
static inline bb_overlap_interval bb_overlap_along_x(const bb_body *body, bb_box wall) {
    return bb_overlap_along(body->x, body->w, body->dx, wall.x, wall.w, bb_time_scale(body->dy));
}

static inline bb_overlap_interval bb_overlap_along_y(const bb_body *body, bb_box wall) {
    return bb_overlap_along(body->y, body->h, body->dy, wall.y, wall.h, bb_time_scale(body->dx));
}

/* Returns the position after `distance` units of a move. */
static inline int32_t bb_advance(int32_t start, int32_t move, int64_t distance) {
    return (int32_t)(move < 0 ? start - distance : start + distance);
}

static inline bb_sweep bb_begin_sweep(const bb_body *body, int64_t tile_units) {
    return (bb_sweep){.body = body,
                      .tile_units = tile_units,
                      .reach = bb_move_bounds(body),
                      .first = INT64_MAX,
                      .outcome = bb_free_move(body)};
}

static inline void bb_keep_earlier_hit(bb_sweep *sweep, bb_overlap_interval x,
                                       bb_overlap_interval y) {
    const int64_t enter = bb_max(x.enter, y.enter);
    if (enter < 0 || enter >= bb_min(x.leave, y.leave) || enter > sweep->first) {
        return;
    }
    const bb_body *body = sweep->body;
    bb_move_result *outcome = &sweep->outcome;
    const bool by_x = x.enter > y.enter;
    if (enter < sweep->first) {
        sweep->first = enter;
        outcome->face = BB_FACE_CORNER;
        outcome->t_numerator = (int32_t)(by_x ? x.gap : y.gap);
        outcome->t_denominator = (int32_t)bb_abs(by_x ? body->dx : body->dy);
    }
    if (x.enter != y.enter) {
        outcome->face = (outcome->face & BB_FACE_XY) | (by_x ? BB_FACE_X : BB_FACE_Y);
    }
}

/* A wall in the slide's path stops it if the free axis gets there no sooner than the first hit. */
static inline void bb_shorten_slide(const bb_sweep *sweep, bb_overlap_interval free, int32_t start,
                                    int32_t move, int32_t *end) {
    if (free.enter >= sweep->first && free.gap < bb_abs(*end - start)) {
        *end = bb_advance(start, move, free.gap);
    }
}

static inline void bb_sweep_wall(bb_sweep *sweep, int64_t x, int64_t y) {
    const bb_body *body = sweep->body;
    const bb_box wall = bb_cell_box(x, y, sweep->tile_units);
    if (!bb_boxes_overlap(sweep->reach, wall)) {
        return;
    }
    if (!sweep->sliding) {
        bb_keep_earlier_hit(sweep, bb_overlap_along_x(body, wall), bb_overlap_along_y(body, wall));
    } else if (sweep->outcome.face == BB_FACE_X) {
        bb_shorten_slide(sweep, bb_overlap_along_y(body, wall), body->y, body->dy,
                         &sweep->outcome.y);
    } else {
        bb_shorten_slide(sweep, bb_overlap_along_x(body, wall), body->x, body->dx,
                         &sweep->outcome.x);
    }
}

/* Stops the blocked axes. Returns true if the other axis slides on, and the caller then gives the
 * sweep the walls in its new `reach`. */
static inline bool bb_begin_slide(bb_sweep *sweep) {
    const bb_body *body = sweep->body;
    bb_move_result *outcome = &sweep->outcome;
    if (sweep->sliding || outcome->face == BB_FACE_NONE) {
        return false;
    }
    sweep->sliding = true;
    const bool x_blocked = (outcome->face & BB_FACE_X) != 0;
    const bool y_blocked = outcome->face != BB_FACE_X;
    if (x_blocked) {
        outcome->x = bb_advance(body->x, body->dx, sweep->first / bb_time_scale(body->dy));
        sweep->reach.x = outcome->x;
        sweep->reach.w = body->w;
    }
    if (y_blocked) {
        outcome->y = bb_advance(body->y, body->dy, sweep->first / bb_time_scale(body->dx));
        sweep->reach.y = outcome->y;
        sweep->reach.h = body->h;
    }
    return (!x_blocked && body->dx != 0) || (!y_blocked && body->dy != 0);
}

#endif
