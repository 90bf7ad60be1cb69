/* The worlds that pairs and shapes write for `validate --random` load, and are hard enough. */
#include "bench/scenario/loaded.h"
#include "cli/problems.h"
#include "scenario/problem.h"
#include "support/agreement.h"
#include "support/testing.h"

enum {
    WORLDS = 200
};

static void assert_worlds_catch(const char *problem_name, const char *flawed_name) {
    const problem *problem = find_problem(all_problems(), problem_name);
    const bb_algorithm *flawed = bb_find_algorithm(problem->id, flawed_name, NULL);
    uint32_t caught = 0;
    uint32_t plain = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        bb_random random = bb_seed_random(seed, 0);
        text yaml = {0};
        problem->random_world(&random, BB_ALL_FEATURES, &yaml);
        loaded file;
        load_good_yaml(&file, text_string(&yaml));
        caught += first_disagreement(flawed, NULL, &file.scenario.world, file.scenario.ticks) != 0;
        plain += file.scenario.features == 0;
        unload(&file);
        text_free(&yaml);
    }
    assert_in_range(caught, WORLDS / 10, WORLDS);
    assert_in_range(plain, WORLDS / 10, WORLDS / 2);
}

static void pairs_worlds_catch_corner_test(void **state) {
    (void)state;
    assert_worlds_catch("pairs", "corner-test");
}

static void shapes_worlds_catch_bounding_box(void **state) {
    (void)state;
    assert_worlds_catch("shapes", "bounding-box");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_worlds_catch_corner_test),
        cmocka_unit_test(shapes_worlds_catch_bounding_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
