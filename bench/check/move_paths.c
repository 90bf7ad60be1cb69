#include "check/move_paths.h"

#include "scenario/problem.h"

#include <stdlib.h>

#define PIXEL ((int64_t)BB_UNITS_PER_PIXEL)

const barrier *solid_under(const barrier_list *barriers, bb_box box) {
    for (size_t i = 0; i < barriers->count; i++) {
        if (!barriers->items[i].is_ledge && bb_boxes_overlap(barriers->items[i].box, box)) {
            return &barriers->items[i];
        }
    }
    return NULL;
}

/* The body's corner may not lie strictly between `low` and `high` on both axes. */
typedef struct obstacle {
    int64_t low[AXIS_COUNT], high[AXIS_COUNT];
} obstacle;

/* A move, measured from its start and mirrored so that it leads from 0 up to `end`. */
typedef struct course {
    int64_t end[AXIS_COUNT];
    obstacle *obstacles;
    size_t count, capacity;
} course;

/* A ledge becomes an obstacle one unit thick, which no position lies within but a fall crosses. */
static void add_obstacle(course *course, bb_box body, barrier barrier,
                         const int64_t travel[AXIS_COUNT]) {
    const bb_box wall = barrier.box;
    const int64_t top = wall.y - body.y - body.h;
    const obstacle forward = {
        {wall.x - body.x - body.w, top},
        {wall.x + wall.w - body.x, barrier.is_ledge ? top + 1 : wall.y + wall.h - body.y}};
    obstacle added;
    bool in_the_way = !barrier.is_ledge || travel[AXIS_Y] > 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        added.low[axis] = travel[axis] < 0 ? -forward.high[axis] : forward.low[axis];
        added.high[axis] = travel[axis] < 0 ? -forward.low[axis] : forward.high[axis];
        in_the_way &= added.low[axis] < course->end[axis] && added.high[axis] > 0;
    }
    if (in_the_way) {
        course->obstacles =
            must_reserve(course->obstacles, &course->capacity, course->count + 1, sizeof added);
        course->obstacles[course->count++] = added;
    }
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
    const bool across_row = wall->low[AXIS_Y] < y && y < wall->high[AXIS_Y];
    const bool across_descent = wall->low[AXIS_Y] < y && above < wall->high[AXIS_Y];
    if (!across_descent) {
        return;
    }
    const int64_t left = bb_max(wall->low[AXIS_X], 0);
    const int64_t *first = bsearch(&left, columns->at, columns->count, sizeof left, rising);
    for (size_t i = (size_t)(first - columns->at);
         i < columns->count && columns->at[i] <= wall->high[AXIS_X]; i++) {
        const int64_t x = columns->at[i];
        row[i].shut_from_left |= across_row && wall->low[AXIS_X] < x;
        row[i].shut_from_above |= wall->low[AXIS_X] < x && x < wall->high[AXIS_X];
    }
}

static bool has_path(const course *course) {
    const lines columns = lines_of(course, AXIS_X);
    const lines rows = lines_of(course, AXIS_Y);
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

bool has_forward_path(const barrier_list *barriers, bb_box box, const int64_t travel[AXIS_COUNT]) {
    course made = {.end = {bb_abs(travel[AXIS_X]), bb_abs(travel[AXIS_Y])}};
    for (size_t i = 0; i < barriers->count; i++) {
        add_obstacle(&made, box, barriers->items[i], travel);
    }
    const bool found = made.count == 0 || has_path(&made);
    free(made.obstacles);
    return found;
}

static bb_box walker_at(const walker *walker, int64_t x, int64_t y) {
    return shifted_box(walker->box, (const int64_t[]){x, y});
}

static bool is_free(const walker *walker, int64_t x, int64_t y) {
    return solid_under(walker->barriers, walker_at(walker, x, y)) == NULL;
}

static bool can_fall(const walker *walker, int64_t x, int64_t y, int64_t depth) {
    const bb_box box = walker_at(walker, x, y);
    const bb_box below = {box.x, box.y + box.h, box.w, depth};
    for (size_t i = 0; i < walker->barriers->count; i++) {
        const barrier *next = &walker->barriers->items[i];
        if (bb_boxes_overlap(next->box, below) && next->box.y >= below.y) {
            return false;
        }
    }
    return true;
}

static bool stands(const walker *walker, int64_t x, int64_t y) {
    return !can_fall(walker, x, y, walker->ground_margin + 1);
}

/* The same, but the ground may be as far to either side as it may be below. */
static bool may_stand(const walker *walker, int64_t x, int64_t y) {
    const int64_t margin = walker->ground_margin;
    return stands(walker, x, y) ||
           (margin > 0 && (stands(walker, x - margin, y) || stands(walker, x + margin, y)));
}

/* Returns the least rise, in pixels, after which a step from `x` to `next_x` is free, or -1. */
static int64_t rise_for_step(const walker *walker, int64_t x, int64_t next_x, int64_t y) {
    if (is_free(walker, next_x, y)) {
        return 0;
    }
    const int64_t most = may_stand(walker, x, y) ? walker->climb : 0;
    for (int64_t rise = 1; rise <= most && is_free(walker, x, y - rise * PIXEL); rise++) {
        if (is_free(walker, next_x, y - rise * PIXEL)) {
            return rise;
        }
    }
    return -1;
}

bool stands_at_low_rise(const walker *walker, int64_t direction) {
    return stands(walker, 0, 0) && rise_for_step(walker, 0, direction < 0 ? -PIXEL : PIXEL, 0) > 0;
}

/* Returns the distance from a place up to the next whole pixel, or 0 if it is on one. */
static int64_t to_whole_pixel(int64_t place) {
    return (PIXEL - place % PIXEL) % PIXEL;
}

/* Floors and walls lie on whole pixels, so the walk keeps the box's feet and front on those. */
walk_result walk_along_ground(const walker *walker, const int64_t travel[AXIS_COUNT],
                              int64_t fall) {
    const bb_box box = walker->box;
    const int64_t length = bb_abs(travel[AXIS_X]);
    const int64_t sign = travel[AXIS_X] < 0 ? -1 : 1;
    const int64_t front = sign < 0 ? -box.x : box.x + box.w;
    const int64_t first_drop = to_whole_pixel(box.y + box.h);
    const int64_t above = (length + PIXEL - 1) / PIXEL * walker->climb;
    const int64_t rows = 2 * above + bb_max(fall, travel[AXIS_Y]) / PIXEL + 2;
    /* These are the heights that it can have in one column, from `above` pixels over its start. */
    bool *reached = must_allocate((size_t)rows + 1, sizeof *reached);
    reached[above] = true;
    walk_result result = {0};
    for (int64_t done = 0, next = 0; done <= length; done = bb_max(next, done + 1)) {
        next = bb_min(done + 1 + to_whole_pixel(front + done + 1), length);
        const int64_t x = sign * done;
        for (int64_t row = 0; row < rows; row++) {
            const int64_t y = (row - above) * PIXEL + first_drop;
            if (!reached[row]) {
                continue;
            }
            reached[row] = false;
            reached[row + 1] |= can_fall(walker, x, y, PIXEL);
            result.meets_ground |= y <= fall + walker->ground_margin && may_stand(walker, x, y);
            result.arrives |= done == length && travel[AXIS_Y] <= y &&
                              travel[AXIS_Y] > y - PIXEL - walker->ground_margin;
            const int64_t rise = rise_for_step(walker, x, sign * next, y);
            if (rise >= 0) {
                reached[row - rise] = true;
            }
        }
    }
    free(reached);
    return result;
}
