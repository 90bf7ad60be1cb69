#include "problems/tunnel/faults.h"

#include "internal/cell_size.h"
#include "internal/tile_scan.h"
#include "internal/tunnel_sweep.h"

#include <string.h>

/* One wall that the straight move overlaps at some time. */
typedef struct crossed_wall {
    bb_box wall;
    bb_overlap_interval x, y;
    bool is_first; /* entered at the moment of the hit */
} crossed_wall;

typedef bool (*wall_test)(const bb_body *body, const crossed_wall *met,
                          const bb_tunnel_answer *got);

/* Compares the time at which `gap` units of `move` are done with an answer's t. */
static int64_t compare_time(int64_t gap, int32_t move, const bb_tunnel_answer *answer) {
    return gap * answer->t_denominator - bb_abs(move) * answer->t_numerator;
}

static bool any_crossed_wall(const bb_world *world, const bb_tunnel_answer *exact,
                             const bb_tunnel_answer *got, wall_test test) {
    const bb_body *body = &world->bodies[exact->body];
    const bb_cell_size size = bb_tile_size(world);
    bb_tile_scan scan = bb_scan_tiles(world, bb_cells_under(size, bb_move_bounds(body)));
    for (const bb_tile *tile = bb_next_tile(&scan); tile != NULL; tile = bb_next_tile(&scan)) {
        crossed_wall met = {.wall = bb_cell_box(tile->x, tile->y, size.units)};
        met.x = bb_overlap_along_x(body, met.wall);
        met.y = bb_overlap_along_y(body, met.wall);
        const int64_t enter = bb_max(met.x.enter, met.y.enter);
        if (enter < 0 || enter >= bb_min(met.x.leave, met.y.leave)) {
            continue;
        }
        met.is_first = enter == met.x.enter ? compare_time(met.x.gap, body->dx, exact) == 0
                                            : compare_time(met.y.gap, body->dy, exact) == 0;
        if (test(body, &met, got)) {
            return true;
        }
    }
    return false;
}

/* Returns true if the body's centre passes through the wall. The centre is a box of one unit, so
 * that it cannot slip along the seam between two walls. */
static bool centre_enters(const bb_body *body, bb_box wall) {
    const bb_body centre = {.x = body->x + body->w / 2,
                            .y = body->y + body->h / 2,
                            .w = 1,
                            .h = 1,
                            .dx = body->dx,
                            .dy = body->dy};
    if (!bb_boxes_overlap(bb_move_bounds(&centre), wall)) {
        return false;
    }
    const bb_overlap_interval x = bb_overlap_along_x(&centre, wall);
    const bb_overlap_interval y = bb_overlap_along_y(&centre, wall);
    return bb_max(x.enter, y.enter) < bb_min(x.leave, y.leave);
}

static bool goes_through(const bb_body *body, const crossed_wall *met,
                         const bb_tunnel_answer *got) {
    (void)got;
    const bool across_x = met->x.enter >= met->y.enter && met->x.leave <= met->y.leave;
    const bool across_y = met->y.enter >= met->x.enter && met->y.leave <= met->x.leave;
    return (met->is_first && (across_x || across_y)) || centre_enters(body, met->wall);
}

static bool is_past(bb_overlap_interval interval, int64_t size, int32_t move,
                    const bb_tunnel_answer *got) {
    return move != 0 && compare_time(interval.gap + size, move, got) <= 0;
}

static int64_t sample(int32_t start, int32_t move, const bb_tunnel_answer *got) {
    return start + (int64_t)move * got->t_numerator / got->t_denominator;
}

/* Returns true if this is a first wall, and could be what the method saw at its t. That is so if
 * the straight move has not yet left the wall, or the wall is under the rounded sample point, or
 * under the point of a method that moves x and then y. */
static bool explains_hit(const bb_body *body, const crossed_wall *met,
                         const bb_tunnel_answer *got) {
    if (!met->is_first) {
        return false;
    }
    if (!is_past(met->x, met->wall.w + body->w, body->dx, got) &&
        !is_past(met->y, met->wall.h + body->h, body->dy, got)) {
        return true;
    }
    bb_box probe = {sample(body->x, body->dx, got), sample(body->y, body->dy, got), body->w,
                    body->h};
    if (bb_boxes_overlap(probe, met->wall)) {
        return true;
    }
    if (got->face == BB_FACE_X) {
        probe.y = body->y;
    } else if (got->face == BB_FACE_Y) {
        probe.x = (int64_t)body->x + body->dx;
    }
    return bb_boxes_overlap(probe, met->wall);
}

tunnel_fault classify_tunnel_fault(const bb_world *world, const bb_tunnel_answer *exact,
                                   const bb_tunnel_answer *got) {
    if (memcmp(exact, got, sizeof *exact) == 0) {
        return TUNNEL_NO_FAULT;
    }
    if (exact->face == BB_FACE_NONE) {
        return got->face != BB_FACE_NONE ? TUNNEL_FALSE_HIT : TUNNEL_IMPRECISE;
    }
    if (got->face == BB_FACE_NONE) {
        return any_crossed_wall(world, exact, got, goes_through) ? TUNNEL_MISSED_THROUGH
                                                                 : TUNNEL_MISSED_CORNER;
    }
    /* A method that slides may notice the floor late, but if the end is right nothing was passed.
     */
    const bool same_end = got->x == exact->x && got->y == exact->y;
    if (same_end || got->t_denominator == 0 || any_crossed_wall(world, exact, got, explains_hit)) {
        return TUNNEL_IMPRECISE;
    }
    return TUNNEL_LATE_HIT;
}
