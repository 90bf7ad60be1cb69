/* swept-walk: the tuned path. Follow the box across the grid lines in the order that its leading
 * edges cross them, and at each line test only the strip of cells that it is about to enter.
 *
 * A wall in the strip stops that axis at the line, and the walk goes on along the other: that is
 * the slide. Cells covered at the start are never entered, so their walls are ignored for free.
 * Times are whole numbers, as in internal/tunnel_sweep.h.
 *
 * bb_walk below is the whole method, for any body, and the one to port. Two faster forms take the
 * bodies that they suit: vector.h walks several short moves at once, and
 * bitboards.c takes a small body on a long move, 8 by 8 cells at a time.
 *
 * Cost: the cells that the box really sweeps before it stops. It wins at any speed, and by most on
 * long diagonal moves. If a walk would cross more lines than there are walls, it tests each wall
 * instead. */
#include "tunnel/swept-walk/swept-walk.h"

#include "base/thread_pool.h"
#include "tunnel/algorithms.h"

#include <stdatomic.h>

#define NEVER INT64_MAX
#define BATCHES_A_WORKER 32

/* The walk along one axis. */
typedef struct axis {
    int64_t front, back; /* the cells under the leading and trailing edges */
    int64_t direction;   /* 1 or -1 */
    int64_t gap;         /* from the start to the line that the leading edge crosses next */
    int64_t front_time, back_time; /* when each edge next crosses a line */
    int64_t cell_time;
} axis;

BB_INLINE axis begin_axis(bb_cell_size tile, int64_t start, int64_t size, int32_t move,
                          int64_t scale) {
    /* The axis is mirrored so that the move is forward. Flipping the bits of a position or a cell
     * number mirrors it without a branch. */
    const int64_t flip = -(int64_t)(move < 0);
    const int64_t back = (start + ((size - 1) & flip)) ^ flip;
    const int64_t back_cell = bb_cell_of(tile, back);
    const int64_t front_cell = bb_cell_of(tile, back + size - 1);
    const int64_t gap = (front_cell + 1) * tile.units - back - size;
    return (axis){.front = front_cell ^ flip,
                  .back = back_cell ^ flip,
                  .direction = flip | 1,
                  .gap = gap,
                  .front_time = move != 0 ? gap * scale : NEVER,
                  .back_time = ((back_cell + 1) * tile.units - back) * scale,
                  .cell_time = tile.units * scale};
}

/* Moves the trailing edge up to `now`. It crosses lines as often as the leading edge does, so it is
 * at most one line behind. */
BB_INLINE void catch_up(axis *along, int64_t now) {
    const int64_t crossed = -(int64_t)(along->back_time <= now);
    along->back += along->direction & crossed;
    along->back_time += along->cell_time & crossed;
}

BB_INLINE void enter(axis *along, int64_t units) {
    along->front += along->direction;
    along->gap += units;
    along->front_time += along->cell_time;
}

BB_INLINE int32_t stop(axis *along, int32_t start) {
    along->front_time = NEVER;
    along->back_time = NEVER;
    return (int32_t)(start + along->gap * along->direction);
}

BB_INLINE bool column_is_blocked(const bb_walls *walls, const axis *x, const axis *y,
                                 uint64_t *checks) {
    const int64_t column = x->front + x->direction;
    const bb_cell_range strip = {column, bb_min(y->back, y->front), column,
                                 bb_max(y->back, y->front)};
    return bb_any_wall(walls, strip, NULL, checks);
}

BB_INLINE bool row_is_blocked(const bb_walls *walls, const axis *x, const axis *y,
                              uint64_t *checks) {
    const int64_t row = y->front + y->direction;
    const bb_cell_range strip = {bb_min(x->back, x->front), row, bb_max(x->back, x->front), row};
    return bb_any_wall(walls, strip, NULL, checks);
}

/* Returns the face that the body meets on crossing the line or lines that are due `now`. */
BB_INLINE bb_face face_met(const bb_walls *walls, const axis *x, const axis *y, int64_t now,
                           uint64_t *checks) {
    const bool across = x->front_time == now;
    const bool down = y->front_time == now;
    const bb_face face =
        (bb_face)((across && column_is_blocked(walls, x, y, checks) ? BB_FACE_X : 0) |
                  (down && row_is_blocked(walls, x, y, checks) ? BB_FACE_Y : 0));
    if (face != BB_FACE_NONE || !across || !down) {
        return face;
    }
    ++*checks;
    const uint64_t diagonal =
        bb_wall_bitboard(walls, x->front + x->direction, y->front + y->direction);
    return (diagonal & 1) != 0 ? BB_FACE_CORNER : BB_FACE_NONE;
}

static bb_move_result test_listed_walls(const bb_walls *walls, const bb_body *body,
                                        uint64_t *checks) {
    bb_sweep sweep = bb_begin_sweep(body, walls->tile.units);
    do {
        bb_sweep_listed_walls(walls, &sweep, checks);
    } while (bb_begin_slide(&sweep));
    return sweep.outcome;
}

bb_move_result bb_walk(const bb_walls *walls, const bb_body *body, uint64_t *checks) {
    const bb_cell_size tile = walls->tile;
    const int64_t end = bb_time_scale(body->dx) * bb_time_scale(body->dy);
    axis x = begin_axis(tile, body->x, body->w, body->dx, bb_time_scale(body->dy));
    axis y = begin_axis(tile, body->y, body->h, body->dy, bb_time_scale(body->dx));
    bb_move_result outcome = bb_free_move(body);
    /* Each line costs one bitboard for every 8 cells of the strip. The budget is always enough for
     * a move that lies in one bitboard. */
    const int64_t line_cost = bb_cell_of(tile, bb_max(body->w, body->h)) / BB_BITBOARD_SIDE + 1;
    int64_t budget = (int64_t)walls->count + INT64_C(4) * BB_BITBOARD_SIDE;
    for (int64_t now = bb_min(x.front_time, y.front_time); now < end;
         now = bb_min(x.front_time, y.front_time)) {
        budget -= line_cost;
        if (budget < 0) {
            return test_listed_walls(walls, body, checks);
        }
        catch_up(&x, now);
        catch_up(&y, now);
        const bb_face face = face_met(walls, &x, &y, now, checks);
        if (face != BB_FACE_NONE && outcome.face == BB_FACE_NONE) {
            outcome.face = face;
            outcome.t_numerator = (int32_t)(face == BB_FACE_X ? x.gap : y.gap);
            outcome.t_denominator = (int32_t)bb_abs(face == BB_FACE_X ? body->dx : body->dy);
        }
        if ((face & BB_FACE_X) != 0) {
            outcome.x = stop(&x, body->x);
        } else if (x.front_time == now) {
            enter(&x, tile.units);
        }
        if (face != BB_FACE_NONE && face != BB_FACE_X) {
            outcome.y = stop(&y, body->y);
        } else if (y.front_time == now) {
            enter(&y, tile.units);
        }
    }
    return outcome;
}

bb_walk_bodies bb_walk_for_path(bb_cpu_path path) {
    if (path == BB_AVX2_PATH) {
#if BB_AVX2_BUILT
        return bb_walk_bodies_avx2;
#endif
    }
    return bb_walk_bodies_portably;
}

typedef struct swept_walk {
    bb_indexed_moves base;
    bb_walk_bodies walk_bodies;
    bb_thread_pool *pool;
    _Atomic size_t next_body;
    _Atomic uint64_t checks;
} swept_walk;

/* Workers take batches as they finish, because walks differ in length and threads wake late. */
static void walk_share(void *context, uint32_t worker, uint32_t workers) {
    (void)worker;
    swept_walk *self = context;
    const bb_moves *moves = &self->base.moves;
    const size_t count = moves->world->body_count;
    const size_t batch =
        (count / workers / BATCHES_A_WORKER / BB_WIDEST_VECTOR + 1) * BB_WIDEST_VECTOR;
    uint64_t checks = 0;
    for (size_t first = 0; (first = atomic_fetch_add(&self->next_body, batch)) < count;) {
        checks += self->walk_bodies(&self->base.walls, &moves->world->bodies[first],
                                    &moves->outcomes[first],
                                    count - first < batch ? count - first : batch);
    }
    self->checks += checks;
}

static bb_status step(void *state, uint32_t ticks) {
    swept_walk *self = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        self->next_body = 0;
        bb_thread_pool_run(self->pool, walk_share, self);
    }
    self->base.moves.checks = self->checks;
    return BB_OK;
}

static void destroy(void *state) {
    swept_walk *self = state;
    bb_thread_pool_destroy(self->pool);
    bb_indexed_destroy(self);
}

bb_status bb_swept_walk_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state) {
    swept_walk *self = bb_indexed_allocate(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->walk_bodies = bb_walk_for_path(path);
    self->pool = bb_thread_pool_create(&options->allocator, options->threads);
    if (self->pool == NULL) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    return bb_swept_walk_create(world, options, bb_best_cpu_path(), state);
}

const bb_algorithm bb_tunnel_swept_walk = {
    BB_TUNNEL_ALGORITHM,
    .promise = BB_EXACT,
    .threaded = true,
    .name = "swept-walk",
    .summary = "the tuned path: an exact walk over the cells that the box enters",
    .create = create,
    .step = step,
    .edit = bb_indexed_edit,
    .destroy = destroy,
};
