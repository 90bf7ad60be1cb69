#include "support/testing.h"
#include "timing/sampler.h"
#include "util/child.h"
#include "util/input_guard.h"
#include "util/process_tree.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LARGER_THAN_A_PIPE = 300000,
    PATIENCE_SECONDS = 300,
};

static void fill(const void *context, void *result) {
    memset(result, *(const char *)context, LARGER_THAN_A_PIPE);
}

static void hang(const void *context, void *result) {
    (void)context;
    *(char *)result = 'x';
    for (;;) {
        pause();
    }
}

static void die(const void *context, void *result) {
    (void)result;
    if (context != NULL) {
        raise(SIGTERM);
    }
    _Exit(0);
}

static void a_result_comes_back_whole(void **state) {
    (void)state;
    char *result = calloc(LARGER_THAN_A_PIPE, 1);
    assert_int_equal(run_in_child(fill, "z", result, LARGER_THAN_A_PIPE, PATIENCE_SECONDS).end,
                     CHILD_FINISHED);
    assert_int_equal(result[0], 'z');
    assert_int_equal(result[LARGER_THAN_A_PIPE - 1], 'z');
    free(result);
}

static void a_hang_or_a_death_leaves_the_result_alone(void **state) {
    (void)state;
    char result = 'a';
    assert_int_equal(run_in_child(hang, NULL, &result, 1, 0.05).end, CHILD_TIMED_OUT);
    const child_result killed = run_in_child(die, "by a signal", &result, 1, PATIENCE_SECONDS);
    assert_int_equal(killed.end, CHILD_FAILED);
    assert_true(starts_with(killed.reason, "crashed"));
    assert_int_equal(run_in_child(die, NULL, &result, 1, PATIENCE_SECONDS).end, CHILD_FAILED);
    assert_int_equal(result, 'a');
}

static child_result run(const char *const *arguments, size_t limit, text *output) {
    return run_program(
        &(program_call){.arguments = arguments, .output_limit = limit, .seconds = PATIENCE_SECONDS},
        output);
}

static void a_missing_or_endless_program_fails(void **state) {
    (void)state;
    text output = {0};
    const child_result missing = run((const char *const[]){"no-such-program", NULL}, 0, &output);
    assert_non_null(strstr(missing.reason, "installed"));
    assert_int_equal(run((const char *const[]){"yes", NULL}, 1000, &output).end, CHILD_FAILED);
    text_free(&output);
}

static void a_shell_reads_a_quoted_word_back_as_it_was(void **state) {
    (void)state;
    const char *const words[] = {"plain", "", "two words", "it's", "$(echo x)`echo y`", "a\nb;*~"};
    for (size_t i = 0; i < LENGTH(words); i++) {
        text command = {0};
        text output = {0};
        text_add(&command, "printf %s");
        add_shell_word(&command, words[i]);
        assert_int_equal(
            run((const char *const[]){"sh", "-c", command.bytes, NULL}, 0, &output).end,
            CHILD_FINISHED);
        assert_string_equal(text_string(&output), words[i]);
        text_free(&command);
        text_free(&output);
    }
}

static void spin(const void *context, FILE *parent) {
    (void)context;
    (void)parent;
    while (clock() >= 0) {
    }
}

static void sleep_after_a_sign(const void *context, FILE *parent) {
    fputc('.', parent);
    fflush(parent);
    hang(context, &(char){0});
}

static void own_time_tells_sleeping_from_working(void **state) {
    (void)state;
    if (!read_tree_usage(getpid()).known) {
        skip();
    }
    text output = {0};
    const child_result working = read_from_child(spin, NULL, own_time_limit(0.1), &output);
    assert_int_equal(working.end, CHILD_TIMED_OUT);
    assert_true(working.asleep_seconds < working.seconds / 2);
    const time_limit limit = {PATIENCE_SECONDS, .own_time = true, .silent_seconds = 0.2};
    const child_result asleep = read_from_child(sleep_after_a_sign, NULL, limit, &output);
    assert_int_equal(asleep.end, CHILD_TIMED_OUT);
    assert_true(asleep.asleep_seconds > asleep.silent_seconds / 2);
    assert_string_equal(text_string(&output), ".");
    text_free(&output);
}

/* Otherwise the list of inputs grows with each sample, and each world takes longer to write. */
static void a_watched_process_is_not_an_input(void **state) {
    (void)state;
    if (!read_tree_usage(getpid()).known) {
        skip();
    }
    assert_true(check_not_an_input("/proc/self/stat", &(error){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_comes_back_whole),
        cmocka_unit_test(a_hang_or_a_death_leaves_the_result_alone),
        cmocka_unit_test(a_missing_or_endless_program_fails),
        cmocka_unit_test(own_time_tells_sleeping_from_working),
        cmocka_unit_test(a_watched_process_is_not_an_input),
        cmocka_unit_test(a_shell_reads_a_quoted_word_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
