/* An arm is a line from where it takes to where it puts. Its item travels along that line. */
#include "problems/transport/paint/belt_view.h"

#include <beltbench/factory.h>

/* In tiles. */
#define END_MARGIN 0.3 /* from the middle of a cell, so that the belt's own items show */
#define HEAD_LENGTH 0.26

static const style reach_style = {"arm",    SHAPE_LINE, '+',  false,
                                  0xC2571A, NO_COLOUR,  "33", .layer = 17};
static const style head_style = {NULL,     SHAPE_ARROW, '>',    false,
                                 0xC2571A, NO_COLOUR,   "1;33", .layer = 18};
static const style bin_style = {"arm that consumes", SHAPE_BADGE, 'A',        false, 0xC2571A,
                                NO_COLOUR,           "1;33",      .layer = 22};

/* An arm that consumes its items reaches out beside its belt, or above its building. */
static stretch reach_of(const belt_view *view, const bb_arm *arm) {
    const point from = centre_of(cell_rect(arm->from_x, arm->from_y));
    point to = centre_of(cell_rect(arm->to_x, arm->to_y));
    if (!arm->has_to) {
        bb_tile_shape shape;
        const bool on_belt = bb_layout_tile(view->layout, arm->from_x, arm->from_y, &shape);
        const bool goes_right =
            shape.half != BB_CENTER ? shape.half == BB_RIGHT : arm->from_lane != BB_LEFT;
        to = on_belt ? moved(from, to_the_right(facing_direction(shape.tile.facing)),
                             goes_right ? 1 : -1)
                     : moved(from, (point){0, -1}, 1);
    }
    const point direction = heading(from, to);
    return (stretch){moved(from, direction, END_MARGIN), moved(to, direction, -END_MARGIN), 0};
}

static void paint_held_item(scene *scene, const paint_context *now, uint32_t number,
                            stretch reach) {
    const bb_arm *arm = &now->scenario->world.transport->arms[number];
    bb_arm_status status;
    if (now->simulation != NULL && bb_get_arm(now->simulation, number, &status) == BB_OK &&
        status.holds_item) {
        const double to_go = fmax(0, (double)status.ready_tick - now->tick) / arm->every;
        draw(scene, item_mark(now->scenario, status.kind, between(reach.to, reach.from, to_go)));
    }
}

void paint_arms(scene *scene, const paint_context *now) {
    const bb_transport_input input = bb_transport_input_of(&now->scenario->world);
    for (uint32_t i = 0; i < input.arm_count; i++) {
        const bb_arm *arm = &input.arms[i];
        if (is_empty(common_part(arm_extent(arm), scene->window))) {
            continue;
        }
        const stretch reach = reach_of(now->cache, arm);
        const point direction = heading(reach.from, reach.to);
        const point head = moved(reach.to, direction, -HEAD_LENGTH / 2);
        draw_line(scene, &reach_style, reach.from, head);
        if (arm->has_to) {
            draw_arrow(scene, &head_style, head, direction, HEAD_LENGTH);
            paint_held_item(scene, now, i, reach);
        } else {
            draw_area(scene, &bin_style, square_around(moved(reach.to, direction, 0.1), 0.4));
        }
    }
}

rect arm_extent(const bb_arm *arm) {
    const rect from = cell_rect(arm->from_x, arm->from_y);
    return arm->has_to ? joined(from, cell_rect(arm->to_x, arm->to_y)) : grown(from, 1);
}
