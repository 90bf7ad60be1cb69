#include "cli/results.h"
#include "results/changes.h"
#include "results/machines.h"
#include "results/timing_groups.h"
#include "util/console.h"
#include "util/number.h"

#include <math.h>
#include <string.h>

#define QUOTED(macro) QUOTED_AS_IS(macro)
#define QUOTED_AS_IS(tokens) #tokens
#define DEFAULT_LEAST_TEXT QUOTED(DEFAULT_LEAST_PERCENT)

static const option compare_options[] = {
    {"--metric", "NAME",
     "What to compare: time (of a tick; the default), frame, checks or instructions. The two "
     "counts have no noise.",
     0},
    {"--fail-above", "PERCENT",
     "Exit with 1 if a row is slower by more than this, beyond noise, or if its figure is gone.",
     0},
    {"--least-effect", "PERCENT",
     "A smaller change counts as none; default " DEFAULT_LEAST_TEXT
     " for times, 0.5 for instructions and 0 for checks, or --fail-above if that is less.",
     0},
    {0},
};

static bool read_sides(const arguments *arguments, timing_groups *old, timing_groups *new,
                       error *error) {
    const size_t count = arguments->operand_count;
    size_t divider = 0;
    while (divider < count && strcmp(arguments->operands[divider], "vs") != 0) {
        divider++;
    }
    if (divider == count ? count != 2 : divider == 0 || divider + 1 == count) {
        return fail(error, "`compare` needs OLD.csv NEW.csv; for several files a side, write "
                           "`old-*.csv vs new-*.csv`, or name two directories");
    }
    const size_t new_start = divider == count ? 1 : divider + 1;
    return read_timing_groups(old, arguments->operands, divider == count ? 1 : divider, NULL,
                              error) &&
           read_timing_groups(new, arguments->operands + new_start, count - new_start, NULL, error);
}

/* Reads a percentage, written as "10%" or "10", and returns it as a share of 1. */
static double option_percent(const arguments *arguments, const char *name, double fallback,
                             error *error) {
    const char *written = option_text(arguments, name);
    if (written == NULL) {
        return fallback;
    }
    text number = {0};
    text_append(&number, written, strlen(written) - ends_with(written, "%"));
    const double percent = read_real(error, (place){0}, name, text_string(&number), 0, 1e6);
    text_free(&number);
    return percent / 100;
}

static change_rules read_rules(const arguments *arguments, error *error) {
    change_rules rules = {
        .metric = &metrics[option_choice(arguments, "--metric", METRIC_WORDS, METRIC_TIME, error)],
        .fail_above = option_percent(arguments, "--fail-above", NAN, error),
    };
    const double usual = fmin(rules.metric->least_effect, rules.fail_above);
    rules.least_effect = option_percent(arguments, "--least-effect", usual, error);
    return rules;
}

static void warn_of_machines(timings *old, timings *new) {
    const machines sides[] = {read_machines(old), read_machines(new)};
    const machine *unknown = NULL;
    text differences = {0};
    for (const machine *a = sides[0].list; a < sides[0].list + sides[0].count; a++) {
        for (const machine *b = sides[1].list; b < sides[1].list + sides[1].count; b++) {
            unknown = a->known ? unknown : a;
            unknown = b->known ? unknown : b;
            if (differences.length == 0) {
                add_machine_differences(&differences, a, b);
            }
        }
    }
    if (differences.length > 0) {
        say("Warning: the machines differ in %s. Times from different machines say little about a "
            "change; try --metric checks.",
            text_string(&differences));
    } else if (unknown != NULL) {
        say("No machine file could be read beside %s, so the machines were not compared.",
            unknown->csv);
    }
    text_free(&differences);
}

static bool check_overlap(const changes *changes, const change_rules *rules, error *error) {
    const size_t *kinds = changes->by_kind;
    if (kinds[CHANGE_ADDED] + kinds[CHANGE_REMOVED] == changes->count) {
        return fail(error, "the old and new timings have no scenario, params and algorithm in "
                           "common, so there is nothing to compare");
    }
    return kinds[CHANGE_SAME] + kinds[CHANGE_SLOWER] + kinds[CHANGE_FASTER] + changes->failures >
               0 ||
           fail(error, "no row has `%s` on both sides, so there is nothing to compare",
                rules->metric->column);
}

static exit_code compare_sides(timing_groups *old, timing_groups *new, const change_rules *rules,
                               const results *results, error *error) {
    changes changes = find_changes(old, new, rules);
    table full = changes_table(&changes, rules);
    if (check_overlap(&changes, rules, error) && results_write(results, &full, error)) {
        if (shows_tables(results)) {
            write_changes(&changes, rules, stdout);
        }
        write_change_totals(&changes, rules, shows_tables(results) ? stdout : stderr);
        if (rules->metric != &metrics[METRIC_CHECKS]) {
            warn_of_machines(&old->source, &new->source);
        }
    }
    const exit_code code = changes.failures > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
    table_free(&full);
    arena_free(&changes.arena);
    return code;
}

static exit_code run_compare(const arguments *arguments, error *error) {
    const change_rules rules = read_rules(arguments, error);
    timing_groups old = {0};
    timing_groups new = {0};
    results results;
    exit_code code = EXIT_BAD_INPUT;
    if (!failed(error) && read_sides(arguments, &old, &new, error) &&
        results_open(&results, arguments, error)) {
        code = compare_sides(&old, &new, &rules, &results, error);
    }
    timing_groups_free(&old);
    timing_groups_free(&new);
    return code;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD.csv NEW.csv",
    .fewest_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary = "Say what changed between two runs, beyond noise.",
    .details =
        "A ratio is new over old, so above 1 is slower. It counts as a change if it is beyond "
        "noise, and both it and the ratio of the fastest samples pass the least effect. The exit "
        "code is 1 if a checksum changed, a row newly fails its check, or --fail-above is passed.\n"
        "For shards, name two directories, or write `old-*.csv vs new-*.csv`.",
    .options = (const option *const[]){compare_options, result_options, NULL},
    .examples = "beltbench run lookup/pico8-screen -a keyed-grid,dense-grid -o old.csv\n"
                "beltbench run lookup/pico8-screen -a keyed-grid,dense-grid -o new.csv\n"
                "beltbench compare old.csv new.csv\n"
                "beltbench compare old.csv new.csv --metric checks --fail-above 0",
    .run = run_compare,
};
