/* naive: an exact swept box against every wall. This is the oracle.
 *
 * Along each axis the body overlaps a wall during one open interval of time. It hits the wall if
 * the two intervals meet within the move, and the axis whose interval opens later gives the face.
 * Times are fractions, compared by cross-multiplying.
 *
 * Cost: m checks a body for m walls, and m more for a slide. It wins only with a handful of walls.
 */
#include "internal/memory.h"
#include "internal/tile_list.h"
#include "internal/tunnel_moves.h"
#include "tunnel/algorithms.h"

typedef struct naive {
    bb_moves moves;
    bb_tile_list walls;
} naive;

static const bb_tile_list *walls_of(const bb_moves *moves) {
    return &((const naive *)moves)->walls;
}

typedef struct fraction {
    int64_t numerator, denominator; /* `denominator` is positive */
} fraction;

static bool is_less(fraction a, fraction b) {
    return a.numerator * b.denominator < b.numerator * a.denominator;
}

/* The body along one axis. */
typedef struct axis {
    int64_t start, size, move;
} axis;

typedef struct interval {
    fraction enter, leave;
} interval;

/* Returns when the body overlaps a wall along one axis. The wall is in the move's bounding box, so
 * an axis that does not move overlaps it throughout. */
static interval overlap_times(axis body, int64_t wall, int64_t tile) {
    if (body.move == 0) {
        return (interval){{-1, 1}, {2, 1}};
    }
    const int64_t gap =
        body.move > 0 ? wall - (body.start + body.size) : body.start - (wall + tile);
    const int64_t length = bb_abs(body.move);
    return (interval){{gap, length}, {gap + tile + body.size, length}};
}

/* Only a wall in the move's bounding box can be hit. That also keeps the products in 64 bits. */
static bool is_obstacle(const bb_body *body, bb_box wall) {
    const bb_box bounds = {body->x + bb_min(body->dx, 0), body->y + bb_min(body->dy, 0),
                           body->w + bb_abs(body->dx), body->h + bb_abs(body->dy)};
    return bb_boxes_overlap(bounds, wall) && !bb_boxes_overlap(bb_body_box(body), wall);
}

typedef struct contact {
    fraction t;
    bool x, y, corner; /* what is met at `t` */
} contact;

static contact first_contact(const bb_moves *moves, const bb_body *body) {
    contact first = {.t = {1, 1}};
    for (size_t i = 0; i < walls_of(moves)->count; i++) {
        const bb_tile *tile = &walls_of(moves)->tiles[i];
        const bb_box wall = bb_cell_box(tile->x, tile->y, moves->tile.units);
        if (!is_obstacle(body, wall)) {
            continue;
        }
        const interval x = overlap_times((axis){body->x, body->w, body->dx}, wall.x, wall.w);
        const interval y = overlap_times((axis){body->y, body->h, body->dy}, wall.y, wall.h);
        const bool x_is_last = is_less(y.enter, x.enter);
        const bool y_is_last = is_less(x.enter, y.enter);
        const fraction t = x_is_last ? x.enter : y.enter;
        if (!is_less(t, x.leave) || !is_less(t, y.leave) || is_less(first.t, t)) {
            continue;
        }
        if (is_less(t, first.t)) {
            first = (contact){.t = t};
        }
        first.x |= x_is_last;
        first.y |= y_is_last;
        first.corner |= !x_is_last && !y_is_last;
    }
    return first;
}

/* The division is exact on a blocked axis, because the body touches a wall at `t`. */
static int32_t position_at(int32_t start, int32_t move, fraction t) {
    return (int32_t)(start + move * t.numerator / t.denominator);
}

/* Returns where the free axis ends, after the other has stopped at position `stopped` at time `t`.
 */
static int32_t slide(const bb_moves *moves, const bb_body *body, bool along_x, int64_t stopped,
                     fraction t) {
    const axis free =
        along_x ? (axis){body->x, body->w, body->dx} : (axis){body->y, body->h, body->dy};
    const int64_t breadth = along_x ? body->h : body->w;
    fraction until = {1, 1};
    for (size_t i = 0; i < walls_of(moves)->count; i++) {
        const bb_tile *tile = &walls_of(moves)->tiles[i];
        const bb_box wall = bb_cell_box(tile->x, tile->y, moves->tile.units);
        const int64_t across = along_x ? wall.y : wall.x;
        if (is_obstacle(body, wall) && stopped < across + wall.w && across < stopped + breadth) {
            const fraction enter = overlap_times(free, along_x ? wall.x : wall.y, wall.w).enter;
            if (!is_less(enter, t) && is_less(enter, until)) {
                until = enter;
            }
        }
    }
    return position_at((int32_t)free.start, (int32_t)free.move, until);
}

static bb_face face_of(contact met) {
    if (met.x) {
        return met.y ? BB_FACE_XY : BB_FACE_X;
    }
    if (met.y) {
        return BB_FACE_Y;
    }
    return met.corner ? BB_FACE_CORNER : BB_FACE_NONE;
}

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const contact first = first_contact(moves, body);
    *checks += walls_of(moves)->count;
    bb_move_result end = {.x = position_at(body->x, body->dx, first.t),
                          .y = position_at(body->y, body->dy, first.t),
                          .t_numerator = (int32_t)first.t.numerator,
                          .t_denominator = (int32_t)first.t.denominator,
                          .face = face_of(first)};
    if (end.face == BB_FACE_NONE) {
        return (bb_move_result){.x = end.x, .y = end.y};
    }
    if (end.face == BB_FACE_XY) {
        return end;
    }
    if (end.face == BB_FACE_X) {
        end.y = slide(moves, body, false, end.x, first.t);
    } else {
        end.x = slide(moves, body, true, end.y, first.t);
    }
    *checks += walls_of(moves)->count;
    return end;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    naive *self = bb_moves_allocate(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->walls = bb_list_tiles(world);
    *state = self;
    return BB_OK;
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    naive *self = state;
    return bb_edit_tile_list(&self->walls, &self->moves.allocator, tiles, count);
}

static void destroy(void *state) {
    naive *self = state;
    bb_release(&self->moves.allocator, self->walls.copy);
    bb_moves_destroy(self);
}

const bb_algorithm bb_tunnel_naive = {
    BB_TUNNEL_ALGORITHM, .promise = BB_EXACT,
    .name = "naive",     .summary = "an exact swept box against every wall",
    .create = create,    .step = step,
    .edit = edit,        .destroy = destroy,
};
