/* What `changes`, `steer` and `churn` put in a schedule, and what they refuse. */
#include "bench/scenario/loaded.h"
#include "scenario/live_world.h"
#include "support/testing.h"

#include <math.h>

#define PIXEL BB_UNITS_PER_PIXEL
#define TWO_BODIES "problem: pairs\nworld: [32, 32]\nbodies: [{x: 0, y: 0}, {x: 9, y: 9}]\n"

static void a_new_move_is_near_the_last_and_within_the_speed(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: pairs\nticks: 400\nworld: [40, 40]\nsteer: 1\nbodies:\n"
                          "  - {count: 100, speed: {min: 2, max: 6}}\n  - {count: 5}\n");
    live_world live = {0};
    double speeds = 0;
    assert_int_equal(file.scenario.schedule_count, 400);
    for (uint32_t tick = 0; tick < 400; tick++) {
        const scenario *before = scenario_at(&live, &file.scenario, tick);
        const tick_changes *changes = &file.scenario.schedule[tick];
        assert_int_equal(changes->move_count, 100);
        for (size_t i = 0; i < changes->move_count; i++) {
            const bb_body_vector move = changes->moves[i];
            const bb_mover last = body_at(before, move.number, tick).mover;
            const double speed = hypot(move.x, move.y);
            assert_in_range(move.number, 0, 99);
            assert_true(speed > 2 * PIXEL - 1 && speed <= 6 * PIXEL);
            assert_true(hypot(move.x - last.dx, move.y - last.dy) < 0.4 * speed + 0.1 * PIXEL);
            speeds += tick >= 300 ? speed : 0;
        }
    }
    assert_in_range((uint64_t)(speeds / 10000), 37 * PIXEL / 10, 43 * PIXEL / 10);
    live_world_free(&live);
    unload(&file);
}

static void steering_is_spread_over_the_ticks_and_yields_to_a_listed_move(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: pairs\nticks: 8\nsteer: 4\nbodies: {count: 100, speed: 1}\n"
                          "changes: [{tick: 5, body: 0, dx: 3}]\n");
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(file.scenario.schedule[i].move_count, i == 4 ? 24 : 25);
    }
    unload(&file);
}

static void churn_carries_fractions_and_replaces_like_with_like(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, "problem: pairs\nticks: 100\nchurn: 0.025\nbodies:\n"
                          "  - {count: 5, size: 4, area: [100, 0, 20, 20], layer: 2}\n"
                          "  - {count: 5, size: 9, area: [0, 0, 20, 20]}\n");
    assert_int_equal(file.scenario.schedule_count, 25);
    for (size_t i = 0; i < 25; i++) {
        const tick_changes *changes = &file.scenario.schedule[i];
        const bb_body_change *added = &changes->bodies[1];
        const bb_body *old = &file.scenario.bodies[added->number];
        assert_int_equal(changes->tick, 4 * (i + 1));
        assert_int_equal(changes->body_count, 2);
        assert_int_equal(changes->bodies[0].action, BB_REMOVE_BODY);
        assert_int_equal(changes->bodies[0].number, added->number);
        assert_int_equal(added->body.w, old->w);
        assert_int_equal(added->body.layer, old->layer);
        assert_int_not_equal(added->body.x, old->x);
        assert_in_range(added->body.x - (added->number < 5 ? 100 * PIXEL : 0), 0, 16 * PIXEL);
    }
    unload(&file);
}

static void the_bodies_at_a_tick_are_those_that_the_oracle_has(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file,
                   "problem: pairs\nticks: 90\nworld: [12, 10]\nsteer: 17\nchurn: 0.002\n"
                   "bodies: {count: 20, size: {min: 1, max: 10}, speed: {min: 0, max: 30}}\n"
                   "changes: [{tick: 40, body: 3, w: 12}, {tick: 50, body: 4, remove: true}]");
    bb_simulation *oracle = NULL;
    assert_int_equal(bb_create(bb_algorithm_at(BB_PAIRS, 0), &file.scenario.world, NULL, &oracle),
                     BB_OK);
    live_world live = {0};
    scenario_at(&live, &file.scenario, 90); /* so that it must go back */
    for (uint32_t tick = 10; tick <= 90; tick += 10) {
        assert_int_equal(step_scenario_to(&file.scenario, oracle, tick), BB_OK);
        for (uint32_t number = 0; number <= 20; number++) {
            const live_body body = body_at(scenario_at(&live, &file.scenario, tick), number, tick);
            const bb_body_state got = bb_state_of_mover(&body.mover);
            bb_body_state right = got;
            assert_int_equal(bb_get_body(oracle, number, &right) == BB_OK, body.exists);
            assert_memory_equal(&got, &right, sizeof got);
        }
    }
    bb_destroy(oracle);
    live_world_free(&live);
    unload(&file);
}

static void a_change_brings_the_features_that_it_needs(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file,
                   "problem: pairs\nchanges: [{tick: 1, body: 1, x: -1, y: 0, w: 3, mask: 2}]");
    assert_int_equal(file.scenario.features, BB_FEATURE_BODY_CHANGES |
                                                 BB_FEATURE_NEGATIVE_COORDINATES |
                                                 BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS);
    unload(&file);
}

static void bad_changes_are_refused_at_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{tick: 2, body: 5, dx: 1}", "body 5 does not exist on tick 2"},
        {"{tick: 2, body: 1, remove: true}", "body 1 does not exist"},
        {"{tick: 2, body: 0, x: 25}", "inside the world's edges"},
        {"{tick: 2, body: 0, w: 33}", "inside the world's edges"},
        {"{tick: 2, body: 0, dx: 2e6}", "1000000"},
        {"{tick: 2, body: 2e7, x: 0, y: 0}", "19,999,999"},
        {"{tick: 2, body: 0, remove: true, x: 1}", "two changes"},
        {"{tick: 2, body: 0}", "changes nothing"},
        {"{tick: 0, body: 0, x: 1}", "tick"},
        {"{body: 0, x: 1}", "tick"},
        {"{tick: 2, body: 0, sprite: a}", "no `sprite`"},
        {"7", "keys"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text yaml = {0};
        text_format(&yaml, TWO_BODIES "changes:\n  - {tick: 1, body: 1, remove: true}\n  - %s\n",
                    cases[i][0]);
        assert_yaml_refused(text_string(&yaml), "s.yaml:6:", cases[i][1]);
        text_free(&yaml);
    }
    assert_yaml_refused(TWO_BODIES "steer: 1\nticks: 1e9", "s.yaml:4:", "over the limit");
    assert_yaml_refused(TWO_BODIES "churn: 1.5", "s.yaml:4:", "churn");
    assert_yaml_refused("problem: lookup\nmap: '>'\nbodies: {count: 1}\nsteer: 1",
                        "s.yaml:4:", "only belts move bodies");
    assert_yaml_refused("problem: tunnel\nbodies: {count: 1}\n"
                        "edits: [{tick: 1, at: [0, 0], type: belt, facing: east}]",
                        "s.yaml:3:", "`wall` or `empty`");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_move_is_near_the_last_and_within_the_speed),
        cmocka_unit_test(steering_is_spread_over_the_ticks_and_yields_to_a_listed_move),
        cmocka_unit_test(churn_carries_fractions_and_replaces_like_with_like),
        cmocka_unit_test(the_bodies_at_a_tick_are_those_that_the_oracle_has),
        cmocka_unit_test(a_change_brings_the_features_that_it_needs),
        cmocka_unit_test(bad_changes_are_refused_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
