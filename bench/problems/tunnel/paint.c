#include "draw/painter.h"

#include <beltbench/tunnel.h>

enum {
    MOST_MOVES = 12, /* more lines than this are hard to read */
    NEAR_FAULT = 10, /* tiles of a long move to keep in view */
};

static const style hit_style = {"body that hit", SHAPE_BOX, '@',    false,
                                0xFBCB7B,        0xB96A00,  "1;33", .layer = 27};

static const bb_tunnel_answer *answer_for(const paint_context *now, const answer_set *answers,
                                          size_t body) {
    return find_answer(now, answers, &(bb_tunnel_answer){.body = (uint32_t)body});
}

static rect start_of(const paint_context *now, size_t body) {
    const bb_body *start = &now->scenario->world.bodies[body];
    return body_rect(now, body, start->x, start->y);
}

static rect target_of(const paint_context *now, size_t body) {
    const bb_body *start = &now->scenario->world.bodies[body];
    return body_rect(now, body, (int64_t)start->x + start->dx, (int64_t)start->y + start->dy);
}

static rect sweep_of(const paint_context *now, size_t body) {
    return joined(start_of(now, body), target_of(now, body));
}

static double limited(double value, double a, double b) {
    return fmax(fmin(a, b), fmin(value, fmax(a, b)));
}

/* Each axis moves as aimed until it has reached its end, which is how a body slides. */
static rect place_at(const paint_context *now, const bb_tunnel_answer *answer, double progress) {
    const rect start = start_of(now, answer->body);
    const rect end = body_rect(now, answer->body, answer->x, answer->y);
    const point aimed = between(top_left(start), top_left(target_of(now, answer->body)), progress);
    return progress == 1 ? end
                         : (rect){limited(aimed.x, start.x, end.x),
                                  limited(aimed.y, start.y, end.y), end.w, end.h};
}

/* Returns how far through the move the first axis stops. */
static double first_stop(const paint_context *now, const bb_tunnel_answer *answer) {
    const bb_body *body = &now->scenario->world.bodies[answer->body];
    const double x = body->dx != 0 ? ((double)answer->x - body->x) / body->dx : 1;
    const double y = body->dy != 0 ? ((double)answer->y - body->y) / body->dy : 1;
    return limited(fmin(x, y), 0, 1);
}

static world_bounds measure_world(const paint_context *now) {
    world_bounds bounds = {area_rect(scenario_bounds(now->scenario)), start_of(now, 0), 1};
    for (size_t i = 0; i < now->scenario->world.body_count && !now->level_only; i++) {
        bounds.extent = joined(bounds.extent, grown(sweep_of(now, i), 0.25));
    }
    return bounds;
}

/* The ring goes on the hit: the true one, or else the false one. */
static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const bb_tunnel_answer *right = expected != NULL ? expected : got;

    if (right == NULL || right->body >= now->scenario->world.body_count) {
        return (fault_site){0};
    }
    const bb_tunnel_answer *stopped = right->face == BB_FACE_NONE && got != NULL ? got : right;
    const rect spot = place_at(now, stopped, first_stop(now, stopped));
    const rect near = square_around(centre_of(spot), 2 * NEAR_FAULT);
    return (fault_site){spot, common_part(sweep_of(now, right->body), near), {right->body}, 1};
}

static void paint_move(scene *scene, const paint_context *now, size_t body) {
    const bb_tunnel_answer *answer = answer_for(now, now->answers, body);
    const bb_tunnel_answer *expected = answer_for(now, now->expected, body);
    const rect start = start_of(now, body);
    draw_line(scene, &aim_style, centre_of(start), centre_of(target_of(now, body)));
    if (answer == NULL) {
        draw_area(scene, &body_style, start);
        number_body(scene, now, body, start);
        return;
    }
    const double stop = first_stop(now, answer);
    const rect bend = place_at(now, answer, fmin(stop, now->progress));
    const rect end = place_at(now, answer, now->progress);
    const style *role =
        answer->face != BB_FACE_NONE && now->progress >= stop ? &hit_style : &body_style;
    if (expected != NULL && is_disputed(now, answer, now->expected) &&
        now->progress >= fmin(stop, first_stop(now, expected))) {
        role = &wrong_body_style;
        draw_area(scene, &expected_style, place_at(now, expected, now->progress));
    }
    if (now->shows_breach && now->fault->body_count > 0 && now->fault->bodies[0] == body &&
        now->progress >= stop) {
        role = &wrong_body_style;
    }
    draw_area(scene, &start_style, start);
    draw_line(scene, &path_style, centre_of(start), centre_of(bend));
    draw_line(scene, &path_style, centre_of(bend), centre_of(end));
    draw_area(scene, role, end);
    number_body(scene, now, body, end);
}

static void paint(scene *scene, const paint_context *now) {
    paint_tiles(scene, now->scenario, paint_plain_tile);
    const bool crowd_hides_fault =
        now->fault->body_count > 0 && now->scenario->world.body_count > MOST_MOVES;
    paint_bodies(scene, now,
                 &(body_painter){crowd_hides_fault ? 1 : MOST_MOVES, sweep_of, paint_move});
}

const painter tunnel_painter = {
    .tiled = true, .measure = measure_world, .locate = locate, .paint = paint};
