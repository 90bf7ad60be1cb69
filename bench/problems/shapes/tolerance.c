/* The law of shapes: the right bodies touch, whatever is said about their pixels. With a tolerance,
 * a sprite may lie on any pixel that its corner is that near to. */
#include "problems/shapes/shapes.h"

#include "check/tolerance.h"

#include <beltbench/shapes.h>

enum {
    FURTHEST_PIXELS = 4, /* whatever the tolerance */
    MOST_PLACES = (2 * FURTHEST_PIXELS + 1) * (2 * FURTHEST_PIXELS + 1),
};

static bool say_the_same(const tick_comparison *comparison, const bb_shapes_answer *right,
                         const bb_shapes_answer *got) {
    if (right == NULL || got == NULL) {
        return right == got;
    }
    return comparison->tolerance.laws ||
           (right->pixels == got->pixels && right->x == got->x && right->y == got->y);
}

/* Makes still copies of a body, one on each pixel that the tolerance allows. */
static size_t place_copies(const tick_comparison *comparison, bb_box at, bb_body *copies) {
    const int64_t reach =
        bb_min(comparison->tolerance.units, (int64_t)FURTHEST_PIXELS * BB_UNITS_PER_PIXEL);
    const bb_cell_range pixels =
        bb_covered_cells(grown_box((bb_box){at.x, at.y, 1, 1}, reach), BB_UNITS_PER_PIXEL);
    size_t count = 0;
    for (int64_t y = pixels.min_y; y <= pixels.max_y; y++) {
        for (int64_t x = pixels.min_x; x <= pixels.max_x; x++) {
            if (bb_max(bb_abs(x), bb_abs(y)) <= BB_MAX_PIXELS) {
                copies[count++] = (bb_body){.x = (int32_t)x * BB_UNITS_PER_PIXEL,
                                            .y = (int32_t)y * BB_UNITS_PER_PIXEL,
                                            .w = (int32_t)at.w,
                                            .h = (int32_t)at.h};
            }
        }
    }
    return count;
}

/* Asks the oracle whether any of those copies gives the candidate's answer. */
static bool is_right_nearby(const tick_comparison *comparison, const live_body *body,
                            const bb_shapes_answer *got) {
    bb_body copies[MOST_PLACES];
    uint32_t sprites[MOST_PLACES];
    bb_world world = comparison->scenario->world;
    bb_shapes_input input = *world.shapes;
    world.body_count = place_copies(comparison, body->mover.box, copies);
    for (size_t i = 0; i < world.body_count; i++) {
        sprites[i] = body->sprite;
    }
    input.edges = (bb_edges){0};
    input.body_sprites = sprites;
    world.bodies = copies;
    world.shapes = &input;
    bb_shapes_answer touches[MOST_PLACES];
    bb_answers answers = {.records = touches, .capacity = MOST_PLACES};
    bb_simulation *oracle = NULL;
    const bool ran = bb_create(bb_algorithm_at(BB_SHAPES, 0), &world, NULL, &oracle) == BB_OK &&
                     bb_step(oracle, comparison->tick) == BB_OK &&
                     bb_read(oracle, NULL, &answers) == BB_OK;
    bb_destroy(oracle);
    bool found = ran && got == NULL && answers.count < world.body_count;
    for (size_t i = 0; i < answers.count; i++) {
        found |= say_the_same(comparison, &touches[i], got);
    }
    return found;
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *got) {
    const bb_shapes_answer *either = expected != NULL ? expected : got;
    if (either == NULL || say_the_same(comparison, expected, got)) {
        return NULL;
    }
    const live_body body = body_at(comparison->scenario, either->body, comparison->tick);
    const bool may_be_near = comparison->tolerance.units > 0 && body.exists;
    return may_be_near && is_right_nearby(comparison, &body, got)
               ? NULL
               : reject_answer(comparison, expected, got);
}

void compare_touches_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}
