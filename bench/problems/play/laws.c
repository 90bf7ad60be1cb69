/* play under --laws. check/move_laws.c judges each move, from where the program itself left the
 * body. This file adds `speed` and `ground`.
 *
 * Designs differ in when they add gravity, how they round, and what stops a fall. So a body's speed
 * is known only as a range, and so is the distance that it has yet to ask for. */
#include "problems/play/play.h"

#include "check/tolerance.h"

#include <stdio.h>

#define PIXEL ((int64_t)BB_UNITS_PER_PIXEL)

enum {
    PRINTING_UNITS = 2,       /* the most of a tolerance that may add up from tick to tick */
    THICKEST_SKIN_UNITS = 32, /* at any tolerance, a body further from a floor may be in the air */
};

typedef struct range {
    int64_t low, high;
} range;

typedef struct character {
    bb_box box;
    range speed[AXIS_COUNT];
    range remainder[AXIS_COUNT]; /* the sum of its speeds, less that of its wanted moves */
    bool placed;                 /* the scenario set its box, and no move has been judged since */
} character;

static const range any_remainder = {-PIXEL, PIXEL};

static range including(range values, int64_t value) {
    return (range){bb_min(values.low, value), bb_max(values.high, value)};
}

static character new_character(const bb_body *body) {
    return (character){
        bb_body_box(body), {{body->dx, body->dx}, {body->dy, body->dy}}, .placed = true};
}

/* A design may drop its remainder when the body turns round or jumps. */
static void set_speed(character *body, size_t axis, int64_t speed) {
    const range old = body->speed[axis];
    if ((speed < 0 && old.high >= 0) || (speed > 0 && old.low <= 0) || speed == 0) {
        body->remainder[axis] = including(body->remainder[axis], 0);
    }
    body->speed[axis] = (range){speed, speed};
}

static void change_character(character *body, const bb_body_change *change) {
    const bb_body *values = &change->body;
    const uint32_t fields = change->fields;
    if (change->action != BB_SET_BODY) {
        *body = new_character(values);
        return;
    }
    body->box = (bb_box){(fields & BB_FIELD_X) != 0 ? values->x : body->box.x,
                         (fields & BB_FIELD_Y) != 0 ? values->y : body->box.y,
                         (fields & BB_FIELD_W) != 0 ? values->w : body->box.w,
                         (fields & BB_FIELD_H) != 0 ? values->h : body->box.h};
    if ((fields & (BB_POSITION_FIELDS | BB_SIZE_FIELDS)) != 0) {
        body->placed = true;
        body->remainder[AXIS_X] = body->remainder[AXIS_Y] = any_remainder;
    }
    if ((fields & BB_FIELD_DX) != 0) {
        set_speed(body, AXIS_X, values->dx);
    }
    if ((fields & BB_FIELD_DY) != 0) {
        set_speed(body, AXIS_Y, values->dy);
    }
}

void start_tick_of_laws(const tick_comparison *comparison) {
    const scenario *scenario = comparison->scenario;
    character *bodies = *comparison->kept;
    if (bodies == NULL) {
        *comparison->kept = bodies = must_allocate(scenario->number_count, sizeof *bodies);
        for (size_t i = 0; i < scenario->world.body_count; i++) {
            bodies[i] = new_character(&scenario->world.bodies[i]);
        }
    }
    const tick_changes *changes = changes_after(scenario, comparison->tick - 1);
    if (changes == NULL || changes->tick != comparison->tick) {
        return;
    }
    for (size_t i = 0; i < changes->body_count; i++) {
        change_character(&bodies[changes->bodies[i].number], &changes->bodies[i]);
    }
    for (size_t i = 0; i < changes->move_count; i++) {
        set_speed(&bodies[changes->moves[i].number], AXIS_X, changes->moves[i].x);
        set_speed(&bodies[changes->moves[i].number], AXIS_Y, changes->moves[i].y);
    }
}

/* Adds gravity to the speed, and returns the moves that this tick may have: from the speed before
 * gravity, to one tick's gravity more than the rule's. */
static range apply_gravity(const bb_play_input *rules, range *speed) {
    const range before = *speed;
    *speed = (range){bb_min(before.low + rules->gravity, rules->max_fall),
                     bb_min(before.high + rules->gravity, rules->max_fall)};
    return (range){bb_min(before.low, speed->low),
                   bb_max(before.high, bb_min(speed->high + rules->gravity, rules->max_fall))};
}

/* Returns how far the wanted moves are now ahead of the speeds, or behind them if it is less than
 * 0. It returns 0 while a remainder of up to a pixel explains the difference. */
static int64_t add_wanted_move(range *remainder, range moves, int64_t wanted, int64_t tolerance) {
    const int64_t printing = bb_min(tolerance, PRINTING_UNITS);
    const int64_t most = PIXEL + tolerance;
    const range sum = {remainder->low + moves.low - wanted - printing,
                       remainder->high + moves.high - wanted + printing};
    if (sum.low > most || sum.high < -most) {
        *remainder = any_remainder;
        return sum.low > most ? -sum.low : -sum.high;
    }
    *remainder = (range){bb_max(sum.low, -most), bb_min(sum.high, most)};
    return 0;
}

/* What a move shows of floors and ceilings. */
typedef struct contact {
    bool may_stand; /* at some point of the move */
    bool landed;    /* a floor surely stopped it, and it ends there */
    bool may_bump;  /* into a ceiling */
} contact;

/* Returns whether a floor's top, or else a ceiling's underside, lies in the area. */
static bool has_surface(const barrier_list *nearby, bb_box area, bool floor) {
    for (size_t i = 0; i < nearby->count; i++) {
        const bb_box box = nearby->items[i].box;
        if ((floor || !nearby->items[i].is_ledge) &&
            bb_boxes_overlap((bb_box){box.x, floor ? box.y : box.y + box.h, box.w, 1}, area)) {
            return true;
        }
    }
    return false;
}

static contact find_contact(const move_judge *judge, const move *move) {
    const barrier_list *nearby = &judge->nearby;
    const int64_t tolerance = judge->tolerance.units;
    const bb_box end = shifted_box(move->start, move->made);
    const bb_box core = grown_box(end, -tolerance);
    const bool rising = move->wanted[AXIS_Y] < 0;
    const int64_t left = move->wanted[AXIS_Y] - move->made[AXIS_Y];
    const bb_box corner = {move->start.x, rising ? end.y : move->start.y, end.w, 1};
    const bb_box heads = grown_box(
        swept_box(corner, (const int64_t[]){move->made[AXIS_X], end.y - corner.y}), tolerance);
    const bb_box feet = {heads.x, heads.y + end.h, heads.w, heads.h};
    const int64_t skin = bb_min(tolerance, THICKEST_SKIN_UNITS);
    const bb_box soles = {core.x, end.y + end.h - skin, core.w, 2 * skin + 1};
    /* Without a floor under its start too, it may have fallen freely and then walked up. */
    const bb_box first_soles = {core.x - move->made[AXIS_X], soles.y, soles.w, soles.h};
    return (contact){
        .may_stand = (!rising && left > tolerance) || has_surface(nearby, feet, true),
        .landed = move->wanted[AXIS_Y] > 0 && left > tolerance &&
                  has_surface(nearby, soles, true) && has_surface(nearby, first_soles, true) &&
                  !has_rise_on_the_way(judge, move, tolerance),
        .may_bump = (rising && -left > tolerance) || has_surface(nearby, heads, false)};
}

/* A landing must end a fall, but may leave a pixel a tick to press the body to the floor. Any other
 * contact may end it or not. */
static void stop_at_contact(character *body, const move *move, contact met) {
    range *fall = &body->speed[AXIS_Y];
    const bool on_floor = met.may_stand && fall->high >= 0;
    if (move->made[AXIS_X] != move->wanted[AXIS_X]) {
        body->remainder[AXIS_X] = including(body->remainder[AXIS_X], 0);
    }
    if (met.landed || on_floor || (met.may_bump && fall->low <= 0) ||
        bb_abs(move->made[AXIS_Y] - move->wanted[AXIS_Y]) >= PIXEL) {
        *fall =
            met.landed ? (range){0, PIXEL} : including(including(*fall, 0), on_floor ? PIXEL : 0);
        body->remainder[AXIS_Y] = including(body->remainder[AXIS_Y], 0);
    }
}

static bool report_speed(move_judge *judge, const move *move, move_origin origin, size_t axis,
                         int64_t ahead) {
    static const char *const sides[AXIS_COUNT][2] = {{"left of", "right of"}, {"above", "below"}};
    char how[NOTE_BYTES];
    snprintf(how, sizeof how, "its wanted moves add up to %s %s where %s would take it",
             format_length(bb_abs(ahead)).text, sides[axis][ahead > 0],
             axis == AXIS_X ? "its speed" : "its speed and gravity");
    return add_move_breach(judge, move, origin, LAW_SPEED, how);
}

static void judge_character(move_judge *judge, character *body, const move *move,
                            move_origin origin) {
    const bb_play_answer *got = origin.answer;
    const range moves[AXIS_COUNT] = {
        body->speed[AXIS_X], apply_gravity(judge->scenario->world.play, &body->speed[AXIS_Y])};
    const uint64_t faults = judge->findings->faults;
    if (!judge_move(judge, move, origin)) {
        judge->findings->checked--;
        body->speed[AXIS_Y] = including(including(body->speed[AXIS_Y], 0), PIXEL);
        body->remainder[AXIS_X] = body->remainder[AXIS_Y] = any_remainder;
        return;
    }
    body->placed = false;
    bool at_fault = judge->findings->faults > faults;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const int64_t ahead = add_wanted_move(&body->remainder[axis], moves[axis],
                                              move->wanted[axis], judge->tolerance.units);
        at_fault = at_fault || (ahead != 0 && report_speed(judge, move, origin, axis, ahead));
    }
    const contact met = find_contact(judge, move);
    if (!at_fault && (got->ground != 0 ? !met.may_stand : met.landed)) {
        add_move_breach(judge, move, origin, LAW_GROUND,
                        got->ground != 0 ? "`ground` is 1, but it met no floor"
                                         : "`ground` is 0, but a floor stopped its fall");
    }
    stop_at_contact(body, move, met);
}

const char *apply_play_laws(const tick_comparison *comparison, const bb_play_answer *got) {
    if (!is_sane_position(got->x, got->y)) {
        return JUST_WRONG;
    }
    character *body = (character *)*comparison->kept + got->body;
    const move made = {body->box, {got->dx, got->dy}, {got->x - body->box.x, got->y - body->box.y}};
    move_judge judge = {comparison->scenario, play_terrain(comparison->scenario),
                        comparison->tolerance, comparison->findings,
                        .starts_are_its_own = !body->placed};
    judge_character(&judge, body, &made, (move_origin){.tick = comparison->tick, .answer = got});
    move_judge_free(&judge);
    body->box = shifted_box(made.start, made.made);
    return NULL;
}
