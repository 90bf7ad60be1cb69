/* Designs slide in different ways (straight, by axis, in steps), so the laws name no path. They ask
 * whether some path explains the end. */
#include "check/move_laws.h"

#include "check/move_paths.h"
#include "check/tolerance.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define PIXEL ((int64_t)BB_UNITS_PER_PIXEL)

enum {
    LONGEST_WALK_PIXELS = 4096, /* a longer move is not taken to follow the ground */
};

static const char *const axis_names[AXIS_COUNT] = {"x", "y"};

typedef struct move_check {
    move_judge *judge;
    const move *move;
    move_origin origin;
    int64_t tolerance;
    bb_box core; /* the body at its start, less the tolerance on every side */
    walker walker;
    walk_result walk;
    int64_t ground_allowance; /* how much higher or lower the ground may have taken it */
    int64_t rise_allowance;   /* the same, or 0 if there was nothing to walk up */
    bool *broken;             /* if this is not NULL, a breach only sets it */
} move_check;

static int64_t low_side(bb_box box, size_t axis) {
    return axis == AXIS_X ? box.x : box.y;
}

static int64_t high_side(bb_box box, size_t axis) {
    return axis == AXIS_X ? box.x + box.w : box.y + box.h;
}

static void find_nearby(move_judge *judge, bb_box area) {
    judge->nearby.count = 0;
    judge->terrain.find_barriers(judge->terrain.level, area, &judge->nearby);
}

static void write_pair(text *out, const char *words, int64_t x, int64_t y) {
    text_format(out, "%s %s,%s", words, format_pixels(x).text, format_pixels(y).text);
}

/* Returns false if the law is waived. */
__attribute__((format(printf, 4, 5))) static bool report(const move_check *check, uint32_t law,
                                                         bb_box where, const char *format, ...) {
    if (check->broken != NULL) {
        *check->broken = true;
        return true;
    }
    const move_judge *judge = check->judge;
    const move *move = check->move;
    text words = {0};
    if (needs_description(judge->findings)) {
        if (check->origin.answer != NULL) {
            text_format(&words, "tick %u, ", check->origin.tick);
            write_object(&words, judge->scenario, check->origin.answer);
        } else {
            text_format(&words, "row %" PRIu64 " (line %" PRIu64 ")", check->origin.row,
                        check->origin.line);
        }
        text_add(&words, ": ");
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&words, format, arguments);
        va_end(arguments);
        const bb_box end = shifted_box(move->start, move->made);
        write_pair(&words, "; from", move->start.x, move->start.y);
        write_pair(&words, " it wanted to move by", move->wanted[AXIS_X], move->wanted[AXIS_Y]);
        write_pair(&words, " and ended at", end.x, end.y);
    }
    const breach breach = {law,  check->origin.tick, where, check->origin.answer,
                           move, check->origin.row};
    const bool counted = add_breach(judge->findings, judge->scenario, judge->tolerance, breach,
                                    "%s", text_string(&words));
    text_free(&words);
    return counted;
}

bool add_move_breach(move_judge *judge, const move *move, move_origin origin, uint32_t law,
                     const char *how) {
    return report(&(move_check){judge, move, .origin = origin}, law,
                  shifted_box(move->start, move->made), "%s", how);
}

/* A body smaller than twice the tolerance cannot shrink by all of it. To make up for that, its end
 * may be drawn back on the axes whose bits are set in `axes`. */
static void draw_back(const move_check *check, uint32_t axes, int64_t travel[AXIS_COUNT]) {
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const int64_t shrunk = low_side(check->core, axis) - low_side(check->move->start, axis);
        const int64_t back = (axes >> axis & 1U) != 0 ? check->tolerance - shrunk : 0;
        const int64_t made = check->move->made[axis];
        travel[axis] = made < 0 ? bb_min(made + back, 0) : bb_max(made - back, 0);
    }
}

static const barrier *wall_at_end(const move_check *check) {
    const barrier *wall = NULL;
    for (uint32_t axes = 0; axes < 1U << AXIS_COUNT && (axes == 0 || wall != NULL); axes++) {
        int64_t travel[AXIS_COUNT];
        draw_back(check, axes, travel);
        wall = solid_under(&check->judge->nearby, shifted_box(check->core, travel));
    }
    return wall;
}

static bool can_reach_end(const move_check *check) {
    bool reached = check->walk.arrives;
    for (uint32_t axes = 0; axes < 1U << AXIS_COUNT && !reached; axes++) {
        int64_t travel[AXIS_COUNT];
        draw_back(check, axes, travel);
        reached = has_forward_path(&check->judge->nearby, check->core, travel);
    }
    return reached;
}

/* Returns the first barrier on the straight line to the end. It only gives a fault its place. */
static bb_box first_barrier_crossed(const move_check *check) {
    const barrier_list *nearby = &check->judge->nearby;
    bb_box first = shifted_box(check->move->start, check->move->made);
    double earliest = INFINITY;
    for (size_t i = 0; i < nearby->count; i++) {
        const bb_box wall = nearby->items[i].box;
        double enter = 0;
        double leave = 1;
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            /* Half a unit keeps a barrier that the body only touches from counting. */
            const double near = (double)(low_side(wall, axis) - high_side(check->core, axis)) + 0.5;
            const double far = (double)(high_side(wall, axis) - low_side(check->core, axis)) - 0.5;
            const double made =
                check->move->made[axis] != 0 ? (double)check->move->made[axis] : 0.1;
            enter = fmax(enter, fmin(near / made, far / made));
            leave = fmin(leave, fmax(near / made, far / made));
        }
        if (enter <= leave && enter < earliest) {
            earliest = enter;
            first = wall;
        }
    }
    return first;
}

/* Returns how far the body went in the direction that it wanted, which may be less than 0. */
static int64_t progress_on(const move *move, size_t axis) {
    return move->wanted[axis] < 0 ? -move->made[axis] : move->made[axis];
}

/* Returns how far the body may end from its target, on the side of its start. */
static int64_t slack_on(const move_check *check, size_t axis) {
    return check->tolerance + (axis == AXIS_Y ? check->rise_allowance : 0);
}

static bool report_if_thrown(const move_check *check, size_t axis) {
    const move *move = check->move;
    const int64_t progress = progress_on(move, axis);
    const int64_t excess = bb_max(progress - bb_abs(move->wanted[axis]), -progress);
    const int64_t slack = progress > 0 && axis == AXIS_Y
                              ? check->tolerance + check->ground_allowance
                              : slack_on(check, axis);
    return excess > slack &&
           report(check, LAW_THROWN, shifted_box(move->start, move->wanted),
                  "it ends %s on %s by %s", progress < 0 ? "behind its start" : "beyond its target",
                  axis_names[axis], format_length(excess).text);
}

/* Returns whether a barrier lies across the body's travel on the other axis. One that only comes
 * within the tolerance counts if its corner is in the open, so that a seam in a floor never does.
 */
static bool lies_across(const move_check *check, bb_box wall, size_t axis) {
    const size_t other = AXIS_COUNT - 1 - axis;
    const bb_box travel = swept_box(check->core, check->move->made);
    const int64_t low = low_side(travel, other) - (other == AXIS_Y ? check->ground_allowance : 0);
    const int64_t below = low_side(wall, other) - high_side(travel, other);
    const int64_t apart = bb_max(below, low - high_side(wall, other));
    const int64_t shrunk = low_side(check->core, other) - low_side(check->move->start, other);
    if (apart < 0 || apart >= shrunk + check->tolerance) {
        return apart < 0;
    }
    int64_t corner[AXIS_COUNT];
    corner[axis] = check->move->wanted[axis] < 0 ? high_side(wall, axis) : low_side(wall, axis) - 1;
    corner[other] = below >= 0 ? low_side(wall, other) : high_side(wall, other) - 1;
    return solid_under(&check->judge->nearby, shifted_box((bb_box){0, 0, 1, 1}, corner)) == NULL;
}

/* Returns the distance from the end to the nearest barrier ahead on the axis, up to `limit`. */
static int64_t room_ahead(const move_check *check, size_t axis, int64_t limit) {
    const barrier_list *nearby = &check->judge->nearby;
    const bb_box end = shifted_box(check->move->start, check->move->made);
    const bool backward = check->move->wanted[axis] < 0;
    for (size_t i = 0; i < nearby->count; i++) {
        const barrier *next = &nearby->items[i];
        const int64_t gap = backward ? low_side(end, axis) - high_side(next->box, axis)
                                     : low_side(next->box, axis) - high_side(end, axis);
        const bool blocks = !next->is_ledge || (axis == AXIS_Y && !backward);
        if (blocks && gap >= -check->tolerance && gap < limit &&
            lies_across(check, next->box, axis)) {
            limit = gap;
        }
    }
    return limit;
}

static bool report_if_short(const move_check *check, size_t axis) {
    const move *move = check->move;
    const int64_t left = bb_abs(move->wanted[axis]) - progress_on(move, axis);
    if (left <= slack_on(check, axis) || progress_on(move, axis) < -slack_on(check, axis)) {
        return false;
    }
    const bb_box end = shifted_box(move->start, move->made);
    const int64_t gap = room_ahead(check, axis, left);
    if (gap > check->tolerance) {
        return report(check, LAW_SHORT, end, "it is short of %s on %s by %s",
                      gap < left ? "the wall ahead" : "its target", axis_names[axis],
                      format_length(gap).text);
    }
    return axis == AXIS_X && move->made[AXIS_X] == 0 && move->made[AXIS_Y] == 0 &&
           move->wanted[AXIS_Y] >= 0 && stands_at_low_rise(&check->walker, move->wanted[AXIS_X]) &&
           report(check, LAW_SHORT, end, "it is short on x by %s, at a rise that it could walk up",
                  format_length(left).text);
}

bool has_rise_on_the_way(const move_judge *judge, const move *move, int64_t tolerance) {
    const bb_box core = grown_box(move->start, -tolerance);
    const bb_box wide = {move->start.x - tolerance, core.y, move->start.w + 2 * tolerance, core.h};
    const int64_t travel[AXIS_COUNT] = {move->made[AXIS_X], bb_max(move->made[AXIS_Y], 0)};
    return judge->terrain.climb > 0 && travel[AXIS_X] != 0 &&
           solid_under(&judge->nearby, swept_box(wide, travel)) != NULL;
}

/* Returns whether the body is pressed onto a floor, and wants to pass from one part to the next. */
static bool crosses_seam(const move_check *check) {
    const barrier_list *nearby = &check->judge->nearby;
    const move *move = check->move;
    const bb_box start = move->start;
    bool under = false;
    bool ahead = false;
    for (size_t i = 0; i < nearby->count && move->wanted[AXIS_Y] > 0; i++) {
        const bb_box floor = nearby->items[i].box;
        const int64_t right = floor.x - start.x - start.w;
        const int64_t left = start.x - floor.x - floor.w;
        const int64_t gap = move->wanted[AXIS_X] < 0 ? left : right;
        const bool level = bb_abs(floor.y - start.y - start.h) <= check->tolerance;
        under |= level && left < 0 && right < 0;
        ahead |= level && gap >= 0 && gap < bb_abs(move->wanted[AXIS_X]);
    }
    return under && ahead;
}

/* Returns how much higher or lower the ground could take a body during the move. */
static int64_t most_climbed(const move *move, int32_t climb) {
    const int64_t along = bb_min(bb_abs(move->made[AXIS_X]), bb_abs(move->wanted[AXIS_X]));
    const int64_t span = bb_abs(move->made[AXIS_X]) * climb + bb_abs(move->made[AXIS_Y]) +
                         bb_abs(move->wanted[AXIS_Y]);
    const bool may_walk = move->wanted[AXIS_Y] >= 0 && span <= LONGEST_WALK_PIXELS * PIXEL;
    return may_walk ? (along + PIXEL - 1) / PIXEL * PIXEL * climb : 0;
}

/* Finds the barriers that any law could ask about. */
static void survey(const move_check *check) {
    const move *move = check->move;
    const int32_t climb = check->judge->terrain.climb;
    const int64_t reach =
        check->tolerance + 1 + (climb > 0 ? most_climbed(move, climb) + (climb + 1) * PIXEL : 0);
    find_nearby(check->judge,
                grown_box(swept_box(swept_box(move->start, move->wanted), move->made), reach));
}

/* Finds what following the ground allows. */
static void follow_ground(move_check *check) {
    const move_judge *judge = check->judge;
    const move *move = check->move;
    const int64_t allowance = most_climbed(move, judge->terrain.climb);
    check->walker =
        (walker){&judge->nearby, check->core, judge->terrain.climb, 2 * check->tolerance};
    if (allowance > 0 && judge->nearby.count > 0) {
        check->walk = walk_along_ground(&check->walker, move->made, move->wanted[AXIS_Y]);
        check->ground_allowance = check->walk.meets_ground ? allowance : 0;
        check->rise_allowance =
            has_rise_on_the_way(judge, move, check->tolerance) ? check->ground_allowance : 0;
    }
}

static void apply_laws(const move_check *check) {
    const barrier *wall = wall_at_end(check);
    if (wall != NULL &&
        report(check, LAW_INSIDE, shifted_box(check->move->start, check->move->made),
               "it ends inside the wall at %s,%s", format_pixels(wall->box.x).text,
               format_pixels(wall->box.y).text)) {
        return;
    }
    /* No path leads into a wall, so with `inside` waived only `thrown` still means something. */
    if (report_if_thrown(check, AXIS_X) || report_if_thrown(check, AXIS_Y) || wall != NULL) {
        return;
    }
    if (!can_reach_end(check)) {
        const bb_box crossed = first_barrier_crossed(check);
        if (report(check, LAW_THROUGH, crossed, "it passed through the wall at %s,%s",
                   format_pixels(crossed.x).text, format_pixels(crossed.y).text)) {
            return;
        }
    }
    if (!report_if_short(check, AXIS_X)) {
        report_if_short(check, AXIS_Y);
    }
}

static bool keeps_laws(move_check check) {
    bool broken = false;
    check.broken = &broken;
    apply_laws(&check);
    return !broken;
}

/* A shrunken body can miss the corner that the whole one stood on, and a tolerance must never make
 * a fault. */
static bool keeps_laws_exactly(const move_check *loose) {
    move_check check = {loose->judge, loose->move, .core = loose->move->start};
    follow_ground(&check);
    return solid_under(&check.judge->nearby, check.core) == NULL && keeps_laws(check);
}

bool judge_move(move_judge *judge, const move *move, move_origin origin) {
    move_check check = {judge, move, origin, judge->tolerance.units,
                        .core = grown_box(move->start, -judge->tolerance.units)};
    survey(&check);
    if (solid_under(&judge->nearby, judge->starts_are_its_own ? check.core : move->start) != NULL) {
        judge->findings->unjudged++;
        return false;
    }
    follow_ground(&check);
    judge->near_barriers += judge->nearby.count > 0;
    judge->findings->moves++;
    judge->findings->seam_moves += crosses_seam(&check);
    if (check.tolerance == 0 || !(keeps_laws(check) || keeps_laws_exactly(&check))) {
        apply_laws(&check);
    }
    return true;
}

void move_judge_free(move_judge *judge) {
    free(judge->nearby.items);
    judge->nearby = (barrier_list){0};
}
