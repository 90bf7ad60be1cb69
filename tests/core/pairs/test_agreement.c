/* Every exact algorithm, and the portable path of the tuned one, against the oracle. */
#include "core/pairs/scenes.h"
#include "pairs/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static void assert_all_agree(const pairs_scene *scene, uint32_t ticks, uint64_t seed) {
    const bb_algorithm portable = portable_sorted_grid();
    assert_exact_algorithms_agree(&scene->world, ticks, seed);
    assert_int_equal(first_disagreement(&portable, NULL, &scene->world, ticks), 0);
}

static void on_small_random_worlds(void **state) {
    (void)state;
    uint32_t corner_test_caught = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        pairs_scene *scene = random_pairs_scene(seed, 24);
        assert_all_agree(scene, 40, seed);
        corner_test_caught += first_disagreement(&bb_pairs_corner_test, NULL, &scene->world, 4) > 0;
        free(scene);
    }
    assert_true(corner_test_caught > 0);
}

static void on_crowded_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 1000; seed < 1040; seed++) {
        pairs_scene *scene = random_pairs_scene(seed, 300);
        assert_all_agree(scene, 6, seed);
        free(scene);
    }
}

static void through_many_rebuilds(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(200);
    assert_all_agree(scene, 200, 0);
    free(scene);
}

/* A quarter turn: (x, y) becomes (-y, x), and a world with edges is moved back to the origin. */
static void turn(pairs_scene *scene) {
    const bb_edges edges = scene->input.edges;
    scene->input.edges = (bb_edges){edges.h, edges.w};
    for (bb_body *b = scene->bodies; b < scene->bodies + scene->world.body_count; b++) {
        *b = (bb_body){edges.h - b->y - b->h, b->x, b->h, b->w, -b->dy, b->dx, b->layer, b->mask};
    }
}

static void mirror(pairs_scene *scene) {
    for (bb_body *b = scene->bodies; b < scene->bodies + scene->world.body_count; b++) {
        b->x = scene->input.edges.w - b->x - b->w;
        b->dx = -b->dx;
    }
}

static void in_turned_and_mirrored_copies(void **state) {
    (void)state;
    uint64_t pairs_compared = 0;
    for (uint64_t seed = 2000; seed < 2040; seed++) {
        pairs_scene *scene = random_pairs_scene(seed, 30);
        const uint64_t found = pairs_counters_after(&bb_pairs_naive, NULL, scene, 12).totals.found;
        for (int copy = 0; copy < 8; copy++) {
            (copy == 3 ? mirror : turn)(scene);
            bb_world_report report;
            if (bb_check_world(&scene->world, NULL, &report) != BB_OK) {
                continue; /* a body's far edge was beyond the limit for positions */
            }
            assert_int_equal(pairs_counters_after(&bb_pairs_naive, NULL, scene, 12).totals.found,
                             found);
            assert_all_agree(scene, 12, seed);
            pairs_compared += found;
        }
        free(scene);
    }
    assert_true(pairs_compared > 1000);
}

static void at_the_limits(void **state) {
    (void)state;
    pairs_scene *scene = extreme_pairs_scene();
    assert_all_agree(scene, 100, 0);
    scene->input.edges = (bb_edges){BB_MAX_UNITS, BB_MAX_UNITS};
    for (size_t i = 0; i < scene->world.body_count; i++) {
        bb_body *body = &scene->bodies[i];
        body->x = body->y = body->x > 0 ? BB_MAX_UNITS - body->w : 0;
    }
    assert_all_agree(scene, 20, 0);
    free(scene);
}

/* Every 32 ticks the two halves are a multiple of 2^32 units apart, and equal in 32 bits. */
static void when_bodies_are_a_whole_wrap_apart(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(80);
    scene->input.edges = (bb_edges){0, 0};
    for (size_t i = 0; i < scene->world.body_count; i++) {
        scene->bodies[i].dx = scene->bodies[i].dy = i % 2 == 0 ? -(1 << 27) : 0;
    }
    assert_all_agree(scene, 100, 0);
    free(scene);
}

static void and_report_every_failed_allocation(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(160);
    assert_out_of_memory_is_clean(&scene->world, 20);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_small_random_worlds),
        cmocka_unit_test(on_crowded_random_worlds),
        cmocka_unit_test(through_many_rebuilds),
        cmocka_unit_test(in_turned_and_mirrored_copies),
        cmocka_unit_test(at_the_limits),
        cmocka_unit_test(when_bodies_are_a_whole_wrap_apart),
        cmocka_unit_test(and_report_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
