#include "draw/painter.h"

#include <beltbench/lookup.h>

static const style chosen_belt_style = {
    "belt that moved a body", SHAPE_BOX, ':', false, 0xF5D58A, NO_COLOUR, "33", .layer = 3};

static const bb_lookup_answer *answer_for(const paint_context *now, const answer_set *answers,
                                          size_t body) {
    return find_answer(now, answers, &(bb_lookup_answer){.body = (uint32_t)body});
}

static rect answer_rect(const paint_context *now, const bb_lookup_answer *answer) {
    return body_rect(now, answer->body, answer->x, answer->y);
}

/* Before the first tick there are no answers. */
static rect place_of(const paint_context *now, size_t body) {
    const bb_lookup_answer *answer = answer_for(now, now->answers, body);
    return answer != NULL ? answer_rect(now, answer) : moving_body_rect(now, body);
}

static world_bounds measure_world(const paint_context *now) {
    const size_t first = next_body(now, 0);
    world_bounds bounds = {area_rect(scenario_bounds(now->scenario)), place_of(now, first), 1};
    for (size_t i = first; i < now->scenario->number_count; i = next_body(now, i + 1)) {
        bounds.extent = joined(bounds.extent, place_of(now, i));
    }
    bounds.extent = is_empty(bounds.extent) ? cell_rect(0, 0) : bounds.extent;
    return bounds;
}

static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const bb_lookup_answer *answer = expected != NULL ? expected : got;
    if (!body_now(now, answer->body).exists) {
        return (fault_site){0};
    }
    return (fault_site){answer_rect(now, answer), answer_rect(now, answer), {answer->body}, 1};
}

static void paint_body(scene *scene, const paint_context *now, size_t body) {
    const bb_lookup_answer *answer = answer_for(now, now->answers, body);
    const bb_lookup_answer *expected = answer_for(now, now->expected, body);
    const bool wrong = expected != NULL && is_disputed(now, expected, now->answers);
    if (answer != NULL && answer->on_belt && is_drawn_in_detail(now, body)) {
        draw_area(scene, &chosen_belt_style,
                  grown(cell_rect(answer->belt_x, answer->belt_y), -0.03));
    }
    if (wrong && is_drawn_in_detail(now, body)) {
        draw_area(scene, &expected_style, answer_rect(now, expected));
    }
    draw_area(scene, wrong ? &wrong_body_style : &body_style, place_of(now, body));
    number_body(scene, now, body, place_of(now, body));
}

static void paint(scene *scene, const paint_context *now) {
    paint_tiles(scene, now->scenario, paint_plain_tile);
    paint_bodies(scene, now, &(body_painter){2000, place_of, paint_body});
}

const painter lookup_painter = {
    .tiled = true, .measure = measure_world, .locate = locate, .paint = paint};
