/* Draws algorithms that go wrong in ways that no built-in one does. */
#include "draw/picture.h"

#include "bench/scenario/loaded.h"
#include "support/testing.h"

#include <stdlib.h>

static bool show_beside_oracle(const scenario *scenario, const candidate *candidate, FILE *stream,
                               error *error) {
    const picture_request request = {
        .scenario = scenario,
        .candidates = {make_candidate(bb_algorithm_at(scenario->problem->id, 0), 0, 1), *candidate},
        .candidate_count = 2,
        .frames = 1,
        .every = 1,
        .seconds = DEFAULT_PICTURE_SECONDS};
    return write_picture(&request, stream, error);
}

static const char world[] = "{problem: lookup, ticks: 5, tiles: [{at: [0, 0], type: belt, facing: "
                            "east}], bodies: [{x: 0, y: 0}]}";

static const bb_algorithm *oracle(void) {
    return bb_algorithm_at(BB_LOOKUP, 0);
}

static bb_status step_once_only(void *state, uint32_t ticks) {
    (void)ticks;
    return oracle()->step(state, 1);
}

static bb_status step_and_exit(void *state, uint32_t ticks) {
    (void)state;
    _Exit((int)ticks + 6);
}

static bb_status read_nothing(const void *state, const bb_area *area, bb_answers *answers) {
    (void)state;
    (void)area;
    (void)answers;
    return BB_OK;
}

/* The picture or the error holds `wanted`, and there is never both. */
static void assert_shown(const bb_algorithm *algorithm, bool drawn, const char *wanted) {
    loaded loaded;
    load_good_yaml(&loaded, world);
    char *output = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&output, &length);
    const candidate candidate = make_candidate(algorithm, 0, 1);
    assert_int_equal(show_beside_oracle(&loaded.scenario, &candidate, stream, &loaded.error),
                     drawn);
    fclose(stream);
    assert_int_equal(length > 0, drawn);
    assert_non_null(strstr(drawn ? output : loaded.error.message, wanted));
    free(output);
    unload(&loaded);
}

static void a_fault_of_unread_ticks_is_found(void **state) {
    (void)state;
    bb_algorithm lazy = *oracle();
    lazy.step = step_once_only;
    assert_shown(&lazy, true, "tick 5, body 0");
}

static void a_missing_answer_is_a_fault(void **state) {
    (void)state;
    bb_algorithm silent = *oracle();
    silent.read = read_nothing;
    assert_shown(&silent, true, "tick 1, body 0");
}

static void an_candidate_that_dies_is_an_error(void **state) {
    (void)state;
    bb_algorithm dying = *oracle();
    dying.step = step_and_exit;
    assert_shown(&dying, false, "exited with code 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_of_unread_ticks_is_found),
        cmocka_unit_test(a_missing_answer_is_a_fault),
        cmocka_unit_test(an_candidate_that_dies_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
