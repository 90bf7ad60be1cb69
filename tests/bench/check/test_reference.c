/* What the judge does at sizes beyond the oracle. */
#include "bench/scenario/loaded.h"
#include "check/judge.h"
#include "support/testing.h"

#define SWEPT                                                                                      \
    "problem: lookup\nticks: 3\ngenerate: {kind: circuits}\nbodies: {count: 5}\n"                  \
    "vary: {generate.belts: [32, 16, 64], seed: [1, 2]}\n"

static candidate named(const char *name) {
    return make_candidate(bb_find_algorithm(BB_LOOKUP, name, NULL), 0, 1);
}

static void too_slow_holds_for_larger_sizes_of_the_same_series(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, SWEPT);
    const candidate naive = named("naive");
    const candidate grid = named("keyed-grid");
    slow_list slow = {0};
    slow_list_move_to(&slow, &file.sweep, 0);
    slow_list_add(&slow, &naive);
    const bool skipped[] = {true, false, false, false, true, false};
    for (size_t set = 0; set < LENGTH(skipped); set++) {
        slow_list_move_to(&slow, &file.sweep, set);
        assert_int_equal(slow_list_has(&slow, &naive), skipped[set]);
        assert_false(slow_list_has(&slow, &grid));
    }
    slow_list_free(&slow);
    unload(&file);
}

static void a_stand_in_that_nobody_confirms_says_so(void **state) {
    (void)state;
    loaded file;
    load_good_yaml(&file, SWEPT);
    const candidate naive = named("naive");
    const candidate grid = named("keyed-grid");
    slow_list slow = {0};
    slow_list_add(&slow, &naive);
    judge judge;
    judge_open(&judge, &file.scenario, rules_for_validating(600, &slow));
    assert_string_equal(judge.reference.name, "keyed-string");
    assert_int_equal(judge_candidate(&judge, &naive).verdict, VERDICT_SKIPPED);

    check_result alone = judge_candidate(&judge, &judge.reference);
    check_result confirmed = alone;
    note_if_self_checked(&judge, &alone);
    assert_non_null(strstr(alone.note, "only against itself"));
    assert_int_equal(judge_candidate(&judge, &grid).verdict, VERDICT_PASS);
    note_if_self_checked(&judge, &confirmed);
    assert_string_equal(confirmed.note, "");
    judge_close(&judge);
    slow_list_free(&slow);
    unload(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_slow_holds_for_larger_sizes_of_the_same_series),
        cmocka_unit_test(a_stand_in_that_nobody_confirms_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
