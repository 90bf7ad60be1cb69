/* Head-on at a wall T thick, a body w wide with steps of length s is missed in 1 - (T + w)/s of its
 * start phases. Phases are whole units and touching is no hit, so exactly T + w - 1 of the s phases
 * land a sample in the wall. */
#include "internal/geometry.h"
#include "support/testing.h"
#include "support/tile_scene.h"

#include <beltbench/tunnel.h>
#include <stdlib.h>

/* Lengths in pixels. Tries every phase of the first step. */
static int64_t count_misses(const char *name, int32_t steps, const char *wall, int32_t width,
                            int32_t step) {
    tile_scene scene;
    draw_tile_scene(&scene, BB_TUNNEL, wall, 0, 0);
    const size_t phases = (size_t)PX(step);
    bb_body *bodies = calloc(phases, sizeof *bodies);
    bb_tunnel_answer *answers = calloc(phases, sizeof *answers);
    for (int32_t phase = 0; phase < PX(step); phase++) {
        bodies[phase] =
            (bb_body){.x = -PX(width) - phase, .w = PX(width), .h = PX(8), .dx = PX(step) * steps};
    }
    scene.world.bodies = bodies;
    scene.world.body_count = phases;
    run_named(name, &scene.world, 1, answers);
    int64_t misses = 0;
    for (size_t i = 0; i < phases; i++) {
        misses += answers[i].face == BB_FACE_NONE;
    }
    free(bodies);
    free(answers);
    return misses;
}

static void assert_formula(const char *wall, int32_t width, int32_t step) {
    const int32_t thickness = 8 * (int32_t)strlen(wall);
    const int64_t expected = bb_max(0, PX(step) - (PX(thickness + width) - 1));
    assert_int_equal(count_misses("endpoint", 1, wall, width, step), expected);
    assert_int_equal(count_misses("substep-4", 4, wall, width, step), expected);
    assert_int_equal(count_misses("substep-7", 7, wall, width, step), expected);
    assert_int_equal(count_misses("substep-auto", 1, wall, width, step), 0);
    assert_int_equal(count_misses("naive", 1, wall, width, step), 0);
    assert_int_equal(count_misses("swept-bounds", 1, wall, width, step), 0);
    assert_int_equal(count_misses("swept-walk", 1, wall, width, step), 0);
}

static void misses_follow_the_formula(void **state) {
    (void)state;
    const int32_t steps[] = {4, 10, 16, 17, 32, 100};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        assert_formula("#", 8, steps[i]);
        assert_formula("#", 2, steps[i]);
        assert_formula("###", 5, steps[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misses_follow_the_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
