/* sorted-grid gives the same answers, for the same counted work, on any threads and either path. */
#include "core/pairs/scenes.h"
#include "pairs/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static void assert_threads_change_nothing(pairs_scene *scene, uint32_t ticks) {
    const bb_algorithm paths[] = {bb_pairs_sorted_grid, portable_sorted_grid()};
    const bb_counters alone = pairs_counters_after(&bb_pairs_sorted_grid, NULL, scene, ticks);
    for (uint32_t threads = 2; threads <= 5; threads++) {
        const bb_algorithm *algorithm = &paths[threads % 2];
        bb_options options = bb_default_options();
        options.threads = threads;
        const bb_counters together = pairs_counters_after(algorithm, &options, scene, ticks);
        assert_memory_equal(&alone, &together, sizeof alone);
        assert_int_equal(first_disagreement(algorithm, &options, &scene->world, 2), 0);
    }
    free(scene);
}

static void on_a_large_even_world(void **state) {
    (void)state;
    assert_threads_change_nothing(uniform_pairs_scene(1100), 30);
}

static void on_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_threads_change_nothing(random_pairs_scene(seed, 200), 5);
    }
}

/* Half of the bodies stand still, and the others soon leave the range of 32 bits. */
static void with_still_and_distant_bodies(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(1100);
    scene->input.edges = (bb_edges){0, 0};
    for (size_t i = 0; i < scene->world.body_count; i++) {
        scene->bodies[i].dx = scene->bodies[i].dy = i % 2 == 0 ? PX(900000) : 0;
    }
    assert_threads_change_nothing(scene, 8);
}

/* The world is just large enough for threads, so removing bodies can turn them off and on. */
static void while_bodies_change(void **state) {
    (void)state;
    const bb_algorithm paths[] = {bb_pairs_sorted_grid, portable_sorted_grid()};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        pairs_scene *scene = uniform_pairs_scene(1184);
        for (size_t i = 0; seed > 2 && i < scene->world.body_count; i += 9) {
            scene->bodies[i].w = PX(1 + i % 200);
            scene->bodies[i].x = (int32_t)(scene->bodies[i].x * 0.8);
            scene->bodies[i].layer = 2 << i % 2;
            scene->bodies[i].mask = 1;
        }
        const random_changes changes = split_off_spares(scene, seed);
        bb_options options = bb_default_options();
        options.threads = 3;
        assert_true(scene->world.body_count >= 4096);
        assert_agrees_with_changes(&paths[seed / 2 % 2], &options, &scene->world, &changes, 6);
        free(scene);
    }
}

static void with_many_threads(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(1100);
    bb_options options = bb_default_options();
    options.threads = 67;
    assert_int_equal(first_disagreement(&bb_pairs_sorted_grid, &options, &scene->world, 2), 0);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_large_even_world),
        cmocka_unit_test(on_random_worlds),
        cmocka_unit_test(with_still_and_distant_bodies),
        cmocka_unit_test(while_bodies_change),
        cmocka_unit_test(with_many_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
