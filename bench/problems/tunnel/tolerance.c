/* The laws of tunnel: a body ends where it could have gone without crossing a wall, and ends off
 * its target only if a wall is in the move's bounding box.
 *
 * Designs slide in different ways (straight, by axis, in steps), but all of them only ever move
 * towards where they end. So any such path will do. */
#include "problems/tunnel/tunnel.h"

#include "check/tolerance.h"
#include "internal/tile_scan.h"

#include <beltbench/tunnel.h>

#include <math.h>
#include <stdlib.h>

enum {
    X,
    Y,
    AXES
};

/* The body's corner may not lie strictly between `low` and `high` on both axes. */
typedef struct obstacle {
    int64_t low[AXES], high[AXES];
} obstacle;

/* A move, measured from its start and mirrored so that it leads from 0 up to `end`. */
typedef struct course {
    int64_t end[AXES];
    obstacle *obstacles;
    size_t count, capacity;
} course;

static void add_obstacle(course *course, bb_box body, bb_box wall, const int64_t move[AXES]) {
    const obstacle forward = {{wall.x - body.x - body.w, wall.y - body.y - body.h},
                              {wall.x + wall.w - body.x, wall.y + wall.h - body.y}};
    course->obstacles =
        must_reserve(course->obstacles, &course->capacity, course->count + 1, sizeof forward);
    obstacle *added = &course->obstacles[course->count++];
    for (size_t axis = 0; axis < AXES; axis++) {
        added->low[axis] = move[axis] < 0 ? -forward.high[axis] : forward.low[axis];
        added->high[axis] = move[axis] < 0 ? -forward.low[axis] : forward.high[axis];
    }
}

/* Collects the walls in a move's bounding box, for the body with `margin` more on every side. */
static course find_obstacles(const bb_world *world, const bb_body *body, int64_t margin, int64_t dx,
                             int64_t dy) {
    course made = {.end = {bb_abs(dx), bb_abs(dy)}};
    const bb_box box = grown_box(bb_body_box(body), margin);
    const bb_box swept = {box.x + bb_min(dx, 0), box.y + bb_min(dy, 0), box.w + bb_abs(dx),
                          box.h + bb_abs(dy)};
    bb_tile_scan scan = bb_scan_tiles(world, bb_covered_cells(swept, bb_tile_units(world)));
    for (const bb_tile *tile = NULL; (tile = bb_next_tile(&scan)) != NULL;) {
        const bb_box wall = bb_cell_box(tile->x, tile->y, bb_tile_units(world));
        if (!bb_boxes_overlap(bb_body_box(body), wall)) {
            add_obstacle(&made, box, wall, (const int64_t[]){dx, dy});
        }
    }
    return made;
}

/* The move's ends and the obstacles' edges along one axis, in rising order. A path only needs to
 * turn on these lines. */
typedef struct lines {
    int64_t *at;
    size_t count;
} lines;

static int rising(const void *a, const void *b) {
    return compare_numbers(*(const int64_t *)a, *(const int64_t *)b);
}

static lines lines_of(const course *course, size_t axis) {
    const size_t count = 2 * course->count + 2;
    int64_t *at = must_allocate(count, sizeof *at);
    at[1] = course->end[axis];
    for (size_t i = 0; i < course->count; i++) {
        at[2 * i + 2] = bb_max(course->obstacles[i].low[axis], 0);
        at[2 * i + 3] = bb_min(course->obstacles[i].high[axis], course->end[axis]);
    }
    qsort(at, count, sizeof *at, rising);
    lines made = {at, 1};
    for (size_t i = 1; i < count; i++) {
        if (at[i] != at[made.count - 1]) {
            at[made.count++] = at[i];
        }
    }
    return made;
}

/* What is known of one point where two of those lines cross. */
typedef struct crossing {
    bool reached;
    bool shut_from_left, shut_from_above;
} crossing;

static void shut_ways(const obstacle *wall, const lines *columns, int64_t above, int64_t y,
                      crossing *row) {
    const bool across_row = wall->low[Y] < y && y < wall->high[Y];
    const bool across_descent = wall->low[Y] < y && above < wall->high[Y];
    if (!across_descent) {
        return;
    }
    const int64_t left = bb_max(wall->low[X], 0);
    const int64_t *first = bsearch(&left, columns->at, columns->count, sizeof left, rising);
    for (size_t i = (size_t)(first - columns->at);
         i < columns->count && columns->at[i] <= wall->high[X]; i++) {
        const int64_t x = columns->at[i];
        row[i].shut_from_left |= across_row && wall->low[X] < x;
        row[i].shut_from_above |= wall->low[X] < x && x < wall->high[X];
    }
}

static bool has_path(const course *course) {
    const lines columns = lines_of(course, X);
    const lines rows = lines_of(course, Y);
    crossing *row = must_allocate(columns.count, sizeof *row);
    row[0].reached = true;
    for (size_t j = 0; j < rows.count; j++) {
        for (size_t i = 0; i < course->count; i++) {
            shut_ways(&course->obstacles[i], &columns, rows.at[j - (j > 0)], rows.at[j], row);
        }
        for (size_t i = 0; i < columns.count; i++) {
            const bool from_left = i > 0 && row[i - 1].reached && !row[i].shut_from_left;
            row[i] =
                (crossing){.reached = from_left || (row[i].reached && !row[i].shut_from_above)};
        }
    }
    const bool reached = row[columns.count - 1].reached;
    free(row);
    free(rows.at);
    free(columns.at);
    return reached;
}

static const char *broken_law(const tick_comparison *comparison, const bb_tunnel_answer *got) {
    const bb_world *world = &comparison->scenario->world;
    const bb_body *body = &world->bodies[got->body];
    const int64_t tolerance = comparison->tolerance.units;
    if (!is_sane_position(got->x, got->y)) {
        return JUST_WRONG;
    }
    const course taken =
        find_obstacles(world, body, -tolerance, got->x - body->x, got->y - body->y);
    const course wanted = find_obstacles(world, body, tolerance, body->dx, body->dy);
    const bool arrived = is_near(comparison, (int64_t)body->x + body->dx, got->x) &&
                         is_near(comparison, (int64_t)body->y + body->dy, got->y);
    const char *law = arrived || wanted.count > 0 ? NULL : "it is off its target with no wall near";
    law = has_path(&taken) ? law : "it went into or through a wall";
    free(taken.obstacles);
    free(wanted.obstacles);
    return law;
}

/* Two times of impact are near if the body's positions at those times are near. */
static bool is_near_in_time(const tick_comparison *comparison, const bb_tunnel_answer *right,
                            const bb_tunnel_answer *got) {
    if (right->t_denominator == 0 || got->t_denominator == 0) {
        return right->t_denominator == got->t_denominator;
    }
    const bb_body *body = &comparison->scenario->world.bodies[got->body];
    const double apart = (double)right->t_numerator / right->t_denominator -
                         (double)got->t_numerator / got->t_denominator;
    return fabs(apart) * (double)bb_max(bb_abs(body->dx), bb_abs(body->dy)) <=
           (double)comparison->tolerance.units;
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *given) {
    const bb_tunnel_answer *right = expected;
    const bb_tunnel_answer *got = given;
    if (right == NULL || got == NULL) {
        return JUST_WRONG;
    }
    const bool same_end =
        is_near(comparison, right->x, got->x) && is_near(comparison, right->y, got->y);
    if (comparison->tolerance.laws) {
        return same_end ? NULL : broken_law(comparison, got);
    }
    return same_end && right->face == got->face && is_near_in_time(comparison, right, got)
               ? NULL
               : JUST_WRONG;
}

void compare_moves_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
