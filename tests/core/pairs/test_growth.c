/* The indexes keep their work in proportion to the bodies, however those are laid out. */
#include "core/pairs/scenes.h"
#include "pairs/algorithms.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    TICKS = 4,
    MOST_CHECKS_PER_BODY = 100, /* the oracle makes 5,000 */
};

static const bb_algorithm *const indexes[] = {&bb_pairs_keyed_grid, &bb_pairs_aabb_tree,
                                              &bb_pairs_sorted_grid};

static void assert_work_is_linear(pairs_scene *scene) {
    const uint64_t found =
        pairs_counters_after(&bb_pairs_sweep_prune, NULL, scene, TICKS).totals.found;
    for (size_t i = 0; i < LENGTH(indexes); i++) {
        const bb_counters counters = pairs_counters_after(indexes[i], NULL, scene, TICKS);
        assert_int_equal(counters.totals.found, found);
        assert_in_range(counters.checks / TICKS, 1, MOST_CHECKS_PER_BODY * counters.objects);
    }
    free(scene);
}

static pairs_scene *ten_thousand_on_the_plane(void) {
    pairs_scene *scene = uniform_pairs_scene(1600);
    scene->input.edges = (bb_edges){0, 0};
    return scene;
}

static void when_spread_evenly(void **state) {
    (void)state;
    assert_work_is_linear(ten_thousand_on_the_plane());
}

static void in_crowds_far_apart(void **state) {
    (void)state;
    pairs_scene *scene = ten_thousand_on_the_plane();
    for (size_t i = 0; i < scene->world.body_count; i += 2) {
        scene->bodies[i].x -= BB_MAX_UNITS;
        scene->bodies[i].y -= BB_MAX_UNITS;
    }
    assert_work_is_linear(scene);
}

static void with_a_few_huge_among_many_small(void **state) {
    (void)state;
    pairs_scene *scene = ten_thousand_on_the_plane();
    for (size_t i = 0; i < 6; i++) {
        scene->bodies[i].w = i % 3 == 0 ? 1 : BB_MAX_UNITS;
        scene->bodies[i].h = i % 3 == 1 ? 1 : BB_MAX_UNITS;
    }
    assert_work_is_linear(scene);
}

/* Half stand still, so that looking ahead seems worth it. The paths of the rest all overlap. */
static void in_a_fast_volley(void **state) {
    (void)state;
    pairs_scene *scene = ten_thousand_on_the_plane();
    for (size_t i = 0; i < scene->world.body_count; i++) {
        scene->bodies[i].dx = scene->bodies[i].dy = i % 2 == 0 ? PX(5000) : 0;
    }
    assert_work_is_linear(scene);
}

/* The world starts empty, and then one body in a hundred jumps on each tick. */
static void when_bodies_arrive_and_jump(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(1600);
    const uint32_t count = (uint32_t)scene->world.body_count;
    scene->world.body_count = 0;
    for (size_t i = 0; i < LENGTH(indexes); i++) {
        bb_simulation *simulation = NULL;
        assert_int_equal(bb_create(indexes[i], &scene->world, NULL, &simulation), BB_OK);
        for (uint32_t body = 0; body < count; body++) {
            assert_int_equal(bb_add_body(simulation, &scene->bodies[body], &(uint32_t){0}), BB_OK);
        }
        for (uint32_t tick = 1; tick <= 30; tick++) {
            for (uint32_t body = tick; body < count; body += 100) {
                const bb_body *place = &scene->bodies[count - body];
                assert_int_equal(bb_set_body(simulation, body, BB_POSITION_FIELDS, place), BB_OK);
            }
            const uint64_t before = bb_read_counters(simulation).checks;
            assert_int_equal(bb_step(simulation, 1), BB_OK);
            assert_in_range(bb_read_counters(simulation).checks - before, 1, 30 * (uint64_t)count);
        }
        bb_destroy(simulation);
    }
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(when_spread_evenly),
        cmocka_unit_test(in_crowds_far_apart),
        cmocka_unit_test(with_a_few_huge_among_many_small),
        cmocka_unit_test(in_a_fast_volley),
        cmocka_unit_test(when_bodies_arrive_and_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
