/* The public calls that are the same for every problem. */
#include "support/testing.h"

#include <beltbench/beltbench.h>

static const bb_tile belts[] = {{.x = 0, .type = BB_TILE_BELT, .facing = BB_EAST, .speed = 8},
                                {.x = 1, .type = BB_TILE_BELT, .facing = BB_EAST, .speed = 8}};
static const bb_body bodies[] = {{.w = PX(8), .h = PX(8)}, {.x = -1, .w = PX(8), .h = PX(2)}};

static bb_world lookup_world(const bb_tile *tiles, size_t body_count) {
    bb_world world = bb_default_world(BB_LOOKUP);
    world.tiles = tiles;
    world.tile_count = 2;
    world.bodies = bodies;
    world.body_count = body_count;
    return world;
}

static void every_problem_lists_its_oracle_then_exact_then_flawed(void **state) {
    (void)state;
    for (bb_problem problem = BB_LOOKUP; problem < BB_PROBLEM_COUNT; problem++) {
        assert_string_equal(bb_algorithm_at(problem, 0)->name, "naive");
        assert_int_equal(bb_record_size(problem) % sizeof(uint32_t), 0);
        bb_promise promise = BB_EXACT;
        const bb_algorithm *next = NULL;
        for (size_t i = 0; (next = bb_algorithm_at(problem, i)) != NULL; i++) {
            assert_true(next->promise >= promise);
            assert_int_equal(next->problem, problem);
            assert_ptr_equal(bb_find_algorithm(problem, next->name, NULL), next);
            promise = next->promise;
        }
    }
}

static void a_name_can_carry_a_parameter(void **state) {
    (void)state;
    uint32_t parameter = 0;
    assert_string_equal(bb_find_algorithm(BB_TUNNEL, "substep-32", &parameter)->name, "substep-N");
    assert_int_equal(parameter, 32);
    const char *const wrong[] = {
        "substep-", "substep-0", "substep-04", "substep-4x", "substep-99999999999", "naive4", ""};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        assert_null(bb_find_algorithm(BB_TUNNEL, wrong[i], NULL));
    }
}

static void a_bad_world_is_named_and_never_run(void **state) {
    (void)state;
    const bb_tile unsorted[] = {belts[1], belts[0]};
    const bb_world world = lookup_world(unsorted, 1);
    bb_world_report report;
    assert_int_equal(bb_check_world(&world, NULL, &report), BB_BAD_INPUT);
    assert_int_equal(report.part, BB_PART_TILE);
    assert_int_equal(report.index, 1);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(bb_algorithm_at(BB_LOOKUP, 0), &world, NULL, &simulation),
                     BB_BAD_INPUT);
    assert_null(simulation);
}

static void an_algorithm_is_not_given_what_it_does_not_support(void **state) {
    (void)state;
    bb_algorithm limited = *bb_algorithm_at(BB_LOOKUP, 0);
    limited.features = BB_FEATURE_NEGATIVE_COORDINATES;
    limited.edit = NULL;
    bb_world world = lookup_world(belts, 2);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(&limited, &world, NULL, &simulation), BB_UNSUPPORTED);
    world.body_count = 1;
    assert_int_equal(bb_create(&limited, &world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_edit(simulation, belts, 1), BB_UNSUPPORTED);
    bb_destroy(simulation);
}

static void a_full_buffer_counts_what_it_drops(void **state) {
    (void)state;
    const bb_world world = lookup_world(belts, 2);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(bb_algorithm_at(BB_LOOKUP, 0), &world, NULL, &simulation), BB_OK);
    bb_lookup_answer only;
    bb_answers answers = {.records = &only, .capacity = 1};
    assert_int_equal(bb_step(simulation, 3), BB_OK);
    assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
    assert_int_equal(answers.count, 1);
    assert_int_equal(answers.dropped, 1);
    assert_int_equal(only.x, PX(0.75));
    bb_destroy(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_problem_lists_its_oracle_then_exact_then_flawed),
        cmocka_unit_test(a_name_can_carry_a_parameter),
        cmocka_unit_test(a_bad_world_is_named_and_never_run),
        cmocka_unit_test(an_algorithm_is_not_given_what_it_does_not_support),
        cmocka_unit_test(a_full_buffer_counts_what_it_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
