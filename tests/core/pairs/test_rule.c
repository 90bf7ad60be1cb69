/* The oracle, on cases worked out from the rule. */
#include "core/pairs/scenes.h"
#include "pairs/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static bb_body box(double x, double y, double w, double h) {
    return (bb_body){PX(x), PX(y), PX(w), PX(h), 0, 0, BB_DEFAULT_LAYER, BB_DEFAULT_MASK};
}

static uint64_t pairs_found(const bb_algorithm *algorithm, bb_body a, bb_body b, uint32_t ticks) {
    pairs_scene *scene = new_pairs_scene(2);
    scene->bodies[0] = a;
    scene->bodies[1] = b;
    const uint64_t found = pairs_counters_after(algorithm, NULL, scene, ticks).totals.found;
    free(scene);
    return found;
}

static bool meet(bb_body a, bb_body b) {
    const uint64_t found = pairs_found(&bb_pairs_naive, a, b, 1);
    assert_int_equal(pairs_found(&bb_pairs_naive, b, a, 1), found);
    return found == 1;
}

static void touching_is_not_overlapping(void **state) {
    (void)state;
    const double unit = 1.0 / 256;
    assert_false(meet(box(-8, -8, 8, 8), box(0, -8, 8, 8)));
    assert_false(meet(box(-8, -8, 8, 8), box(-8, 0, 8, 8)));
    assert_false(meet(box(-8, -8, 8, 8), box(0, 0, 8, 8)));
    assert_true(meet(box(-8, -8, 8, 8), box(-unit, -unit, 8, 8)));
    assert_true(meet(box(0, 0, 100, 100), box(50, 50, unit, unit)));
}

static void each_must_be_in_the_others_mask(void **state) {
    (void)state;
    bb_body ship = box(0, 0, 8, 8);
    bb_body bullet = ship;
    bullet.layer = 2;
    bullet.mask = 1;
    assert_true(meet(ship, bullet));
    assert_false(meet(bullet, bullet));
    ship.mask = 1;
    assert_false(meet(ship, bullet));
}

static void bodies_move_before_they_are_tested(void **state) {
    (void)state;
    bb_body passer = box(0, 0, 8, 8);
    passer.dx = PX(4);
    /* At x = 4, 8, 12, 16, 20 it overlaps [12, 20) on the middle three. */
    assert_int_equal(pairs_found(&bb_pairs_naive, passer, box(12, 0, 8, 8), 1), 0);
    assert_int_equal(pairs_found(&bb_pairs_naive, passer, box(12, 0, 8, 8), 2), 1);
    assert_int_equal(pairs_found(&bb_pairs_naive, passer, box(12, 0, 8, 8), 9), 3);
}

static void a_move_is_mirrored_at_each_edge_it_crosses(void **state) {
    (void)state;
    const bb_edges edges = {14, 4};
    const bb_body slow = {.x = 7, .w = 4, .h = 4, .dx = 4, .dy = 9};
    const bb_body fast = {.x = 1, .w = 4, .h = 4, .dx = -27};
    const int64_t slow_path[] = {7, 9, 5, 1, 3, 7};
    const int64_t fast_path[] = {1, 6, 7, 0, 7, 6};
    for (uint64_t tick = 0; tick < LENGTH(slow_path); tick++) {
        assert_int_equal(bb_body_position(&slow, edges, tick).x, slow_path[tick]);
        assert_int_equal(bb_body_position(&slow, edges, tick).y, 0);
        assert_int_equal(bb_body_position(&fast, edges, tick).x, fast_path[tick]);
    }
}

static void answers_and_counters_describe_the_last_tick(void **state) {
    (void)state;
    pairs_scene *scene = new_pairs_scene(3);
    scene->bodies[0] = box(20, 0, 8, 8);
    scene->bodies[1] = box(0, 0, 8, 8);
    scene->bodies[2] = box(0, 0, 8, 8);
    scene->bodies[2].dx = PX(7);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(&bb_pairs_naive, &scene->world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, 2), BB_OK);
    const bb_answers answers = read_sorted(simulation, BB_PAIRS, NULL);
    const bb_pairs_answer expected = {0, 2};
    assert_int_equal(answers.count, 1);
    assert_memory_equal(answers.records, &expected, sizeof expected);
    const bb_counters counters = bb_read_counters(simulation);
    assert_int_equal(counters.totals.found, 2);
    assert_int_equal(counters.checks, 6);
    assert_int_equal(counters.objects, 3);
    assert_int_equal(counters.moved, 1);
    assert_int_equal(bb_step(simulation, UINT32_MAX - 1), BB_BAD_INPUT);
    free(answers.records);
    bb_destroy(simulation);
    free(scene);
}

static void corner_test_misses_only_a_cross(void **state) {
    (void)state;
    const bb_algorithm *flawed = &bb_pairs_corner_test;
    assert_true(meet(box(0, 4, 12, 4), box(4, 0, 4, 12)));
    assert_int_equal(pairs_found(flawed, box(0, 4, 12, 4), box(4, 0, 4, 12), 1), 0);
    assert_int_equal(pairs_found(flawed, box(0, 0, 8, 8), box(0, 0, 8, 8), 1), 1);
    assert_int_equal(pairs_found(flawed, box(0, 0, 8, 8), box(2, 2, 1, 1), 1), 1);
    assert_int_equal(pairs_found(flawed, box(0, 0, 8, 8), box(8, 8, 8, 8), 1), 0);
}

static void a_world_is_checked_and_its_features_named(void **state) {
    (void)state;
    pairs_scene *scene = new_pairs_scene(2);
    scene->bodies[0] = box(0, 0, 8, 8);
    scene->bodies[1] = box(8, 8, 8, 8);
    bb_world_report report;
    assert_int_equal(bb_check_world(&scene->world, NULL, &report), BB_OK);
    assert_int_equal(report.features, 0);
    scene->input.edges = (bb_edges){PX(16), PX(16)};
    scene->bodies[0].mask = 2;
    assert_int_equal(bb_check_world(&scene->world, NULL, &report), BB_OK);
    assert_int_equal(report.features, BB_FEATURE_BOUNCE | BB_FEATURE_LAYERS);
    scene->input.edges.h--;
    assert_int_equal(bb_check_world(&scene->world, NULL, &report), BB_BAD_INPUT);
    assert_int_equal(report.part, BB_PART_BODY);
    assert_int_equal(report.index, 1);
    scene->input.edges.h = 0;
    assert_int_equal(bb_check_world(&scene->world, NULL, &report), BB_BAD_INPUT);
    assert_int_equal(report.part, BB_PART_WORLD);
    scene->input = (bb_pairs_input){0};
    assert_int_equal(bb_check_world(&scene->world, NULL, &report), BB_BAD_INPUT);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_not_overlapping),
        cmocka_unit_test(each_must_be_in_the_others_mask),
        cmocka_unit_test(bodies_move_before_they_are_tested),
        cmocka_unit_test(a_move_is_mirrored_at_each_edge_it_crosses),
        cmocka_unit_test(answers_and_counters_describe_the_last_tick),
        cmocka_unit_test(corner_test_misses_only_a_cross),
        cmocka_unit_test(a_world_is_checked_and_its_features_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
