#include "timing/budget.h"

#include "check/external_algorithm.h"
#include "check/judge.h"
#include "cli/results.h"
#include "cli/workload.h"
#include "timing/frame_check.h"
#include "timing/sampler.h"
#include "util/clock.h"
#include "util/console.h"
#include "util/number.h"
#include "util/words.h"

#include <math.h>

static const option budget_options[] = {
    {"--ms", "X", "Milliseconds that a frame may take; at 60 frames a second there are 16.7.", 0},
    {"--hz", "N,N", "In place of --ms: a budget of one whole frame at each of these rates.", 0},
    {"--checks", "N", "Candidates that a tick may examine, for a fantasy console.", 0},
    {"--timeout", "SECONDS", "The most that building and measuring one size may take; default 6.",
     0},
    LAW_OPTIONS,
    {0},
};

enum {
    MOST_RATES = 16
};

typedef struct budget_search {
    const sweep *sweep;
    budget budget;
    double rates[MOST_RATES]; /* from --hz; without it, one that is not a number */
    size_t rate_count;
    table full, shown;
    bool any_failed;
} budget_search;

static void add_full_row(budget_search *self, const check_result *result,
                         const measured_size *found, const char *note, double rate) {
    table *full = &self->full;
    table_add(full, self->sweep->name);
    table_add(full, result->candidate.name);
    table_add_real(full, found->size > 0 ? (double)found->n : NAN);
    table_add_real(full, found->size > 0 ? (double)found->m : NAN);
    table_add_real(full, found->ns_per_tick);
    table_add_real(full, found->checks_per_tick);
    table_add(full, self->sweep->vary->children[0]->key);
    table_add_real(full, found->size > 0 ? (double)found->size : NAN);
    table_add(full, promise_name(result->candidate.algorithm->promise));
    table_add(full, verdict_name(result->verdict));
    table_add(full, note);
    table_add_real(full, found->ns_per_frame);
    table_add_real(full, rate);
}

static void add_shown_row(table *shown, const check_result *result, const measured_size *found,
                          const char *note, double rate) {
    const bool fitted = found->size > 0;
    table_add(shown, result->candidate.name);
    table_add_real(shown, rate);
    table_format(shown, "%s", fitted ? format_grouped((int64_t)found->n).text : "");
    table_format(shown, "%s", fitted ? format_grouped((int64_t)found->m).text : "");
    table_format(shown, "%s", fitted ? format_duration(found->ns_per_frame).text : "");
    table_format(shown, "%s",
                 fitted && isfinite(found->checks_per_tick)
                     ? format_grouped(llround(found->checks_per_tick)).text
                     : "");
    table_add(shown, verdict_name(result->verdict));
    table_add(shown, note);
}

static check_result judge_with_frames(judge *judge, const candidate *candidate) {
    check_result result = judge_candidate(judge, candidate);
    if (result.ran && !is_program(candidate->algorithm)) {
        timed_run run = {0};
        const child_result child =
            run_frames_in_child(judge->scenario, candidate, judge->rules.row_seconds, &run);
        if (accept_run(judge, &result, &child, run.status)) {
            check_timed_frames(judge, &(timed_frames){&result, run.frames.digest}, 1);
        }
    }
    return result;
}

static void search_at_rate(budget_search *self, check_result result, double rate) {
    budget budget = self->budget;
    budget.ns = isnan(rate) ? budget.ns : NS_PER_SECOND / rate;
    const bool uncounted = self->budget.checks > 0 && result.batch_run.after.checks == 0;
    measured_size found = {.ns_per_tick = NAN, .ns_per_frame = NAN, .checks_per_tick = NAN};
    const char *note = result.ran && uncounted ? "it counts no checks" : result.note;
    if (result.ran && !uncounted) {
        found = find_largest_size(self->sweep, &result.candidate, &budget);
        note = result.verdict == VERDICT_FAIL ? result.note : found.obstacle;
        result.verdict = found.failed ? VERDICT_FAIL : result.verdict;
    }
    if (found.whole_process) {
        note = arena_format(&self->full.arena, "%s%s" WHOLE_PROCESS_NOTE, note,
                            note[0] != '\0' ? "; " : "");
    }
    if (!was_interrupted()) {
        self->any_failed |= result.verdict == VERDICT_FAIL;
        add_full_row(self, &result, &found, note, rate);
        add_shown_row(&self->shown, &result, &found, note, rate);
    }
}

static void search_for_candidate(budget_search *self, judge *judge, const candidate *candidate) {
    const check_result result = judge_with_frames(judge, candidate);
    for (size_t i = 0; i < self->rate_count && !was_interrupted(); i++) {
        search_at_rate(self, result, self->rates[i]);
    }
}

static void write_heading(const budget_search *self) {
    const budget *budget = &self->budget;
    text line = {0};
    text_format(&line, "%s: the largest `%s` within", self->sweep->name,
                self->sweep->vary->children[0]->key);
    if (budget->ns > 0) {
        text_format(&line, " %s%s", format_duration(budget->ns).text,
                    budget->checks > 0 ? " and" : "");
    }
    if (budget->checks > 0) {
        text_format(&line, " %s checks", format_grouped((int64_t)budget->checks).text);
    }
    text_add(&line, isnan(self->rates[0]) || budget->checks > 0 ? " a frame" : " one frame");
    text_add(&line, isnan(self->rates[0]) ? "" : ", at each rate");
    clear_progress();
    write_wrapped(text_string(&line), 0, 2, stdout);
    text_free(&line);
}

/* Verdicts are given at the first size, where the oracle can keep up. */
static void search_for_all(budget_search *self, workload *workload, error *error) {
    scenario *scenario = &workload->scenario;
    if (sweep_build(self->sweep, 0, scenario, error) && check_has_ticks(scenario, error) &&
        workload_choose_candidates(workload, error)) {
        self->budget.probe_seconds = workload_timeout(workload, scenario);
        if (self->sweep->vary->count > 1) {
            say("Starting from %s; choose others with --set.", scenario->params);
        }
        catch_interrupts();
        judge judge;
        judge_open(&judge, scenario, rules_for_validating(self->budget.probe_seconds, NULL));
        for (size_t i = 0; i < workload->candidates.count && !was_interrupted(); i++) {
            search_for_candidate(self, &judge, &workload->candidates.items[i]);
        }
        judge_close(&judge);
    }
}

static void read_rates(budget_search *self, const arguments *arguments, error *error) {
    const char *listed = option_words(arguments, "--hz", &self->full.arena);
    for (word rate; listed != NULL && self->rate_count < MOST_RATES && next_word(&listed, &rate);) {
        self->rates[self->rate_count++] =
            (double)read_integer(error, (place){0}, "--hz", rate.text, 1, MAX_TICK_RATE);
    }
    if (listed != NULL && (self->rate_count == 0 || next_word(&listed, &(word){0}))) {
        fail(error, "`--hz` takes 1 to %d rates, such as 30,60", MOST_RATES);
    } else if (listed != NULL && self->budget.ns > 0) {
        fail(error, "`--hz` takes the place of `--ms`; keep one");
    } else if (listed == NULL) {
        self->rates[self->rate_count++] = NAN;
    }
}

static exit_code run_budget(const arguments *arguments, error *error) {
    budget_search self = {
        .full =
            table_create("scenario,algorithm,#n,#m,#ns_per_tick,#checks_per_tick,size_key,#size,"
                         "promise,verdict,note,#ns_per_frame,#hz"),
        .shown = table_create("algorithm,#Hz,#n,#m,#per frame,#checks/tick,verdict,note"),
    };
    self.budget.ns = option_real(arguments, "--ms", 0, 0.000001, 1e6, error) * NS_PER_MS;
    self.budget.checks = (double)option_integer(arguments, "--checks", 0, 1, INT64_MAX / 2, error);
    read_rates(&self, arguments, error);
    if (self.budget.ns == 0 && self.budget.checks == 0 && isnan(self.rates[0])) {
        fail(error, "`budget` needs --ms X or --checks N, or --hz 30,60");
    }
    workload workload;
    results results;
    if (workload_open(&workload, arguments, error) &&
        add_programs(&workload, arguments, true, error) &&
        results_open(&results, arguments, error) &&
        (self.sweep = workload_only_sweep(&workload, error)) != NULL) {
        first_size_of(self.sweep, error);
        if (!failed(error)) {
            search_for_all(&self, &workload, error);
        }
        if (table_rows(&self.full) > 0 && results_write(&results, &self.full, error) &&
            shows_tables(&results)) {
            write_heading(&self);
            write_aligned(&self.shown, stdout);
        }
    }
    workload_close(&workload);
    table_free(&self.full);
    table_free(&self.shown);
    return self.any_failed ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const command budget_command = {
    .name = "budget",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find the largest size that each algorithm runs within a time or a count of checks.",
    .details =
        "The size is the scenario's first varied key; --vary KEY=START names one where there "
        "is none. Each size is measured, and none is estimated: times to within 4% of the size, "
        "checks to the last unit. The verdict is for the first size.",
    .options = (const option *const[]){budget_options, algorithm_options, program_options,
                                       scenario_options, result_options, NULL},
    .examples = "beltbench budget lookup/scaling --ms 0.1 -a naive,keyed-grid\n"
                "beltbench budget lookup/scaling --checks 10000 -a naive,keyed-string",
    .run = run_budget,
};
