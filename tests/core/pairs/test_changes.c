/* Every exact algorithm against the oracle, while bodies are set, added and removed. */
#include "core/pairs/scenes.h"
#include "internal/movers.h"
#include "pairs/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static void assert_all_agree(pairs_scene *scene, uint64_t seed, uint32_t ticks) {
    const random_changes changes = split_off_spares(scene, seed);
    const bb_algorithm portable = portable_sorted_grid();
    const bb_algorithm *exact[] = {&bb_pairs_keyed_grid, &bb_pairs_sweep_prune, &bb_pairs_aabb_tree,
                                   &bb_pairs_sorted_grid, &portable};
    for (size_t i = 0; i < LENGTH(exact) && changes.spare_count > 0; i++) {
        assert_agrees_with_changes(exact[i], NULL, &scene->world, &changes, ticks);
    }
    free(scene);
}

static void on_small_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 400; seed++) {
        assert_all_agree(random_pairs_scene(seed, 30), seed, 20);
    }
}

static void on_crowded_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 1000; seed < 1030; seed++) {
        assert_all_agree(random_pairs_scene(seed, 300), seed, 10);
    }
}

static void through_many_rebuilds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_all_agree(uniform_pairs_scene(300), seed, 50);
    }
}

static void at_the_limits(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_all_agree(extreme_pairs_scene(), seed, 40);
    }
}

static void corner_test_is_right_while_all_boxes_are_one_size(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(150);
    const random_changes changes = split_off_spares(scene, 1);
    assert_agrees_with_changes(&bb_pairs_corner_test, NULL, &scene->world, &changes, 30);
    free(scene);
}

static void and_report_every_failed_allocation(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        pairs_scene *scene = seed < 2 ? extreme_pairs_scene() : uniform_pairs_scene(100);
        const random_changes changes = split_off_spares(scene, seed);
        for (size_t i = 0; bb_algorithm_at(BB_PAIRS, i) != NULL; i++) {
            assert_failures_are_clean(bb_algorithm_at(BB_PAIRS, i), &scene->world, &changes, 10);
        }
        free(scene);
    }
}

static uint16_t ignored_fields;

static bb_status change_carelessly(void *state, const bb_body_change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bb_body_change change = changes[i];
        change.fields &= (uint16_t)~ignored_fields;
        assert_int_equal(bb_movers_change(state, &change, 1), BB_OK);
    }
    return BB_OK;
}

static bb_status ignore_changes(void *state, const bb_body_change *changes, size_t count) {
    (void)state, (void)changes, (void)count;
    return BB_OK;
}

static void get_nothing(const void *state, uint32_t number, bb_body_state *body) {
    (void)state, (void)number, (void)body;
}

static uint32_t times_caught(const bb_algorithm *algorithm) {
    uint32_t caught = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        pairs_scene *scene = random_pairs_scene(seed, 30);
        const random_changes changes = split_off_spares(scene, seed);
        caught += changes.spare_count > 0 &&
                  first_disagreement_with_changes(algorithm, NULL, &scene->world, &changes, 20) > 0;
        free(scene);
    }
    return caught;
}

/* With no vector calls of its own, an algorithm gets its vectors as changes. */
static void an_algorithm_that_ignores_changes_is_caught(void **state) {
    (void)state;
    bb_algorithm planted = bb_pairs_keyed_grid;
    planted.set_moves = planted.set_positions = NULL;
    planted.change_bodies = change_carelessly;
    ignored_fields = 0;
    assert_int_equal(times_caught(&planted), 0);
    for (ignored_fields = BB_FIELD_X; ignored_fields != BB_FIELD_SPRITE; ignored_fields *= 2) {
        assert_true(times_caught(&planted) >= 5);
    }
    planted.change_bodies = ignore_changes;
    planted.get_body = get_nothing;
    assert_true(times_caught(&planted) >= 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_small_random_worlds),
        cmocka_unit_test(on_crowded_random_worlds),
        cmocka_unit_test(through_many_rebuilds),
        cmocka_unit_test(at_the_limits),
        cmocka_unit_test(corner_test_is_right_while_all_boxes_are_one_size),
        cmocka_unit_test(and_report_every_failed_allocation),
        cmocka_unit_test(an_algorithm_that_ignores_changes_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
