#include "internal/random.h"
#include "results/comparison.h"
#include "results/ratio.h"
#include "results/summary.h"

#include "support/testing.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLES = 9
};

/* Its samples lie evenly within the share `spread` of its time. */
static timing_row *add_row(timings *all, const char *params, const char *algorithm, double ns,
                           double spread) {
    double *samples = arena_allocate(&all->arena, SAMPLES, sizeof *samples);
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = ns * (1 + spread * (i - 4) / 4);
    }
    timing_row *row = add_timing_row(all);
    row->scenario = "s";
    row->params = params;
    row->algorithm = algorithm;
    row->promise = "exact";
    row->verdict = "pass";
    row->tick = (measured_time){ns, samples[1], samples[SAMPLES - 2], samples, SAMPLES};
    return row;
}

/* Releases the rows. */
static void assert_says(timings *all, void (*add)(text *, const trend *), const char *wanted) {
    timing_groups groups;
    text words = {0};
    assert_true(group_timings(&groups, all->rows, all->count, &(error){0}));
    assert_int_equal(groups.count, 1);
    add(&words, groups.trends);
    assert_string_equal(text_string(&words), wanted);
    text_free(&words);
    timing_groups_free(&groups);
    timings_free(all);
}

static timings crossing_lines(void) {
    timings all = {0};
    for (int n = 10000; n >= 1; n /= 10) {
        const char *params = arena_format(&all.arena, "n=%d", n);
        add_row(&all, params, "naive", (double)n * n, 0.01);
        add_row(&all, params, "grid", 100.0 * n, 0.01);
    }
    return all;
}

static void a_sweep_in_words(void **state) {
    (void)state;
    timings all = crossing_lines();
    assert_says(&all, add_growth,
                "Time grows as n to the power of 1.00 for grid, and up to 2.00 for naive.");
    all = crossing_lines();
    assert_says(&all, add_leads,
                "The winner changes: naive from 1 to 100 (tied with others at 1 of those sizes); "
                "then grid from 1,000 to 10,000.");
    all = crossing_lines();
    assert_says(
        &all, add_choice,
        "Fastest exact at n=10,000: grid, 1.00 ms a tick (6% of a frame at 60 Hz), 100x as fast as "
        "naive.");
}

static void noise_changes_no_winner(void **state) {
    (void)state;
    timings all = {0};
    add_row(&all, "n=1", "a", 100, 0.3);
    add_row(&all, "n=1", "b", 110, 0.3);
    add_row(&all, "n=2", "a", 204, 0.001);
    add_row(&all, "n=2", "b", 200, 0.001);
    figure figures[COMPARISON_CELLS];
    comparison_figures(&all.rows[1], &all.rows[0], figures);
    assert_string_equal(figures[CELL_SPREAD].shown.text, "*23%");
    assert_string_equal(figures[CELL_SPEED_UP].shown.text, "tie");
    assert_says(&all, add_leads, "The winner never changes: a tie between a and b from 1 to 2.");
}

static void only_an_exact_pass_is_a_choice(void **state) {
    (void)state;
    timings all = {0};
    add_row(&all, "", "lucky", 1, 0)->promise = "flawed";
    add_row(&all, "", "right", 30, 0);
    add_row(&all, "", "broken", 2, 0)->verdict = "fail";
    assert_says(&all, add_choice, "Fastest exact: right, 30.0 ns a tick.");
}

static void the_size_is_the_first_number_that_varies(void **state) {
    (void)state;
    timings all = {0};
    const char *const params[] = {"a=1;n=16;k=10", "a=1;n=8;k=10", "a=1;n=8;k=9", "a=1;n=big;k=9"};
    for (size_t i = 0; i < LENGTH(params); i++) {
        add_row(&all, params[i], "x", 1, 0);
    }
    timing_groups groups;
    assert_true(group_timings(&groups, all.rows, all.count, &(error){0}));
    assert_int_equal(groups.count, 3);
    assert_string_equal(groups.trends[0].title, "s, a=1;n=8;k=9");
    assert_string_equal(groups.trends[1].title, "s, a=1;k=10");
    assert_string_equal(groups.trends[1].size_key, "n");
    assert_true(groups.trends[1].sets[0].size == 8 && groups.trends[1].sets[1].size == 16);
    assert_string_equal(groups.trends[2].title, "s, a=1;n=big;k=9");
    timing_groups_free(&groups);
    timings_free(&all);
}

static void frames_are_used_only_if_every_timed_row_has_one(void **state) {
    (void)state;
    for (int framed = 1; framed <= 2; framed++) {
        timings all = {0};
        add_row(&all, "", "naive", 8e6, 0);
        add_row(&all, "", "grid", 1e6, 0);
        for (int i = 0; i < framed; i++) {
            all.rows[1 - i].frame.ns = all.rows[1 - i].tick.ns + 6e6;
            all.rows[1 - i].tick_rate = 30;
        }
        assert_says(&all, add_choice,
                    framed == 2 ? "Fastest exact: grid, 7.00 ms a frame (21% of a frame at 30 Hz), "
                                  "2x as fast as naive."
                                : "Fastest exact: grid, 1.00 ms a tick (3% of a frame at 30 Hz), "
                                  "8x as fast as naive.");
    }
}

/* Fills in skewed samples whose true median is `median`. */
static measured_time draw_time(bb_random *random, double median, double spread, size_t count,
                               double *samples) {
    for (size_t i = 0; i < count; i++) {
        const double skewed = pow((double)bb_random_below(random, 1000000) / 1e6, 3);
        samples[i] = median * (1 + spread * (skewed - 0.125));
    }
    return (measured_time){.ns = median, .samples = samples, .sample_count = count};
}

static void the_interval_holds_the_true_ratio_however_the_sides_differ(void **state) {
    (void)state;
    static const struct {
        size_t counts[2];
        double spreads[2];
    } cases[] = {{{6, 6}, {1, 1}},     {{9, 9}, {1, 1}},     {{30, 30}, {1, 1}},
                 {{9, 9}, {1, 0.01}},  {{6, 30}, {1, 0.01}}, {{30, 6}, {1, 0.01}},
                 {{30, 9}, {0.01, 1}}, {{9, 30}, {1, 0.3}}};
    bb_random random = bb_seed_random(1, 0);
    const int trials = 4000;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        int held = 0;
        for (int trial = 0; trial < trials; trial++) {
            double samples[2][30];
            const measured_time a =
                draw_time(&random, 130, cases[i].spreads[0], cases[i].counts[0], samples[0]);
            const measured_time b =
                draw_time(&random, 100, cases[i].spreads[1], cases[i].counts[1], samples[1]);
            const estimate ratio = time_ratio(&a, &b);
            held += ratio.low <= 1.3 && ratio.high >= 1.3;
        }
        assert_in_range(held, trials * 95 / 100, trials * 995 / 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_in_words),
        cmocka_unit_test(noise_changes_no_winner),
        cmocka_unit_test(only_an_exact_pass_is_a_choice),
        cmocka_unit_test(the_size_is_the_first_number_that_varies),
        cmocka_unit_test(frames_are_used_only_if_every_timed_row_has_one),
        cmocka_unit_test(the_interval_holds_the_true_ratio_however_the_sides_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
