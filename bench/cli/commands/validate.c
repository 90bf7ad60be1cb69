#include "cli/validate.h"
#include "check/external_algorithm.h"
#include "check/result_table.h"
#include "draw/fault_list.h"
#include "external/move_log.h"
#include "random/report.h"
#include "util/console.h"
#include "util/file.h"
#include "util/words.h"

#include <inttypes.h>
#include <stdlib.h>

static const option fault_options[] = {
    {"--faults", "FILE", "Also write every fault to a CSV file, with its law or kind and place.",
     0},
    {"--shrink", NULL,
     "Shrink each algorithm's first failure to a small scenario, which is saved and drawn.", 0},
    {0},
};

typedef struct validation {
    const arguments *arguments;
    output_file faults; /* its stream is NULL without --faults */
    error unlisted;     /* why those could not be written; the verdicts are still given */
    text shrunk;        /* a word list of the problems' algorithms that --shrink has had */
    results results;
    table rows;
    tally tally;
} validation;

static void give_advice(const validation *self, judge *judge) {
    text advice = {0};
    if (judge->scenario->problem->advise != NULL && judge->recording != NULL &&
        !was_interrupted() && external_at(0) == NULL) {
        judge->scenario->problem->advise(judge, &advice);
    }
    clear_progress();
    for (char *line = advice.bytes; line != NULL && *line != '\0' && !was_interrupted();) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end == '\n');
        *end = '\0';
        write_wrapped(line, 0, 2, shows_tables(&self->results) ? stdout : stderr);
        line = next;
    }
    text_free(&advice);
}

/* `expect` is checked on the reference, which says nothing about answers that may differ from its
 * own. Then only the facts that the laws held against those answers count. */
static uint64_t facts_held(const judge *judge, const check_result *results, size_t count) {
    if (!has_tolerance(results[0].candidate.tolerance)) {
        return judge->broken_facts.checked > 0 ? judge->scenario->expect->count : 0;
    }
    uint64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t held = results[i].broken_laws.facts_held;
        most = held > most ? held : most;
    }
    return most;
}

static void show_results(const work_item *item, const judge *judge, const check_result *results,
                         size_t count) {
    text remark = {0};
    if (judge->recording != NULL) {
        text_format(&remark, ", against %s",
                    extent_of_judging(judge, &results[0].candidate).against);
    }
    const uint64_t facts = judge->recording != NULL ? facts_held(judge, results, count) : 0;
    if (facts > 0) {
        text_format(&remark, ", %" PRIu64 " of `expect`", facts);
    }
    write_item_heading(item, text_string(&remark), stdout);
    write_check_results(item->scenario->problem, results, count, stdout);
    text_free(&remark);
}

static void shrink_first_failure(validation *self, const work_item *item,
                                 const check_result *result) {
    const outcome outcome = {result->candidate, .failure = failure_of_result(result)};
    const char *key =
        arena_format(&self->rows.arena, "%s/%s", bb_problem_name(item->scenario->problem->id),
                     outcome.candidate.name);
    if (outcome.failure.kind == FAILURE_NONE || was_interrupted() ||
        is_broken_external(outcome.candidate.algorithm) ||
        word_index(text_string(&self->shrunk), key) >= 0) {
        return;
    }
    text_format(&self->shrunk, " %s", key);
    failing_case found = {0};
    shrink_scenario_failure(item->scenario, &outcome, item->timeout, &found);
    if (found.repeats) {
        report_failing_case(self->arguments, &outcome, &found,
                            shows_tables(&self->results) ? stdout : stderr);
    } else if (!was_interrupted()) {
        say("%s cannot be shrunk: it does not fail again once `expect` is left out.",
            outcome.candidate.name);
    }
    failing_case_free(&found);
}

static void validate_item(void *context, const work_item *item, error *error) {
    (void)error;
    validation *self = context;
    check_result *results = must_allocate(item->candidates->count, sizeof *results);
    size_t count = 0;
    judge judge;
    show_progress("%s: finding the right answers", item->status);
    judge_open(&judge, item->scenario, rules_for_validating(item->timeout, item->slow));
    for (; count < item->candidates->count; count++) {
        show_progress("%s: checking %s", item->status, item->candidates->items[count].name);
        results[count] = judge_candidate(&judge, &item->candidates->items[count]);
        if (was_interrupted()) {
            break;
        }
        if (self->faults.stream != NULL && !failed(&self->unlisted)) {
            list_faults(&judge, &results[count], self->faults.stream, &self->unlisted);
        }
    }
    for (size_t i = 0; i < count; i++) {
        note_if_self_checked(&judge, &results[i]);
        add_check_result(&self->rows, &judge, &results[i]);
        tally_add(&self->tally, &results[i].candidate, results[i].verdict, results[i].note,
                  results[i].ran_out);
    }
    if (shows_tables(&self->results) && count > 0) {
        show_results(item, &judge, results, count);
    }
    give_advice(self, &judge);
    for (size_t i = 0; i < count && has_option(self->arguments, "--shrink"); i++) {
        shrink_first_failure(self, item, &results[i]);
    }
    fputs(shows_tables(&self->results) ? "\n" : "", stdout);
    judge_close(&judge);
    free(results);
}

static bool validate_log(validation *self, const workload *workload, error *error) {
    const scenario *scenario = &workload->scenario;
    const char *path = option_text(self->arguments, "--log");
    fault_list list;
    if (self->faults.stream != NULL) {
        fault_list_begin(&list, self->faults.stream, scenario, "log");
    }
    const check_result result = judge_log(scenario, workload->tolerance, path, error);
    if (self->faults.stream != NULL) {
        fault_list_end(&list);
    }
    if (failed(error)) {
        return false;
    }
    add_result_row(&self->rows, scenario, &result, (judged_extent){.against = "laws"}, 0);
    tally_add(&self->tally, &result.candidate, result.verdict, result.note, false);
    if (shows_tables(&self->results)) {
        const uint64_t moves = result.findings.checked + result.findings.unjudged;
        write_wrapped(arena_format(&self->rows.arena, "%s on %s: %s move%s, against laws",
                                   shown_path(path), scenario->name,
                                   format_grouped((int64_t)moves).text, moves == 1 ? "" : "s"),
                      0, 2, stdout);
        write_check_results(scenario->problem, &result, 1, stdout);
        fputc('\n', stdout);
    }
    return true;
}

static bool open_fault_list(validation *self, error *error) {
    const char *path = option_text(self->arguments, "--faults");
    const char *output = option_text(self->arguments, "--output");
    if (path == NULL) {
        return true;
    }
    if (strcmp(path, "-") == 0 || (output != NULL && strcmp(path, output) == 0)) {
        return fail(error, "`--faults` needs a file of its own, apart from the verdicts");
    }
    if (check_writable(path, error) && output_open(&self->faults, path, error)) {
        write_fault_list_header(self->faults.stream);
    }
    return !failed(error);
}

static bool check_usage(const arguments *arguments, error *error) {
    const bool shrinks = has_option(arguments, "--shrink");
    if (shrinks && (has_option(arguments, "--trace") || has_option(arguments, "--log"))) {
        return fail(error, "`--shrink` has to run your code again, so it needs --exec or --plugin; "
                           "`beltbench show` draws one fault of a trace or a log");
    }
    if (has_option(arguments, "--no-shrink") && (shrinks || !has_option(arguments, "--random"))) {
        return fail(error, "`--no-shrink` goes with `--random N`, and not with `--shrink`");
    }
    if (has_option(arguments, "--random") && has_option(arguments, "--faults")) {
        return fail(error, "`--random` stops at a failure; use `--faults` on the world it saves");
    }
    if (has_option(arguments, "--random")) {
        return arguments->operand_count == 0 ||
               fail(
                   error,
                   "`--random` makes its own worlds; leave out `%.200s`, and choose with --problem",
                   arguments->operands[0]);
    }
    if (has_option(arguments, "--problem") || (has_option(arguments, "--save") && !shrinks)) {
        return fail(error,
                    "`--problem` and `--save` go with `--random N`; `--save` also with `--shrink`");
    }
    if (shrinks && directory_for_failures(arguments, error) == NULL) {
        return false;
    }
    return arguments->operand_count > 0 ||
           fail(error,
                "`validate` needs SCENARIO... or --random N; see `beltbench validate --help`");
}

static bool judge_all(validation *self, const workload *workload, const arguments *arguments,
                      error *error) {
    if (has_option(arguments, "--log")) {
        self->rows = check_results_table();
        return validate_log(self, workload, error);
    }
    catch_interrupts();
    if (has_option(arguments, "--random")) {
        self->rows = outcome_table();
        return validate_random_worlds(workload, arguments, &self->results, &self->rows,
                                      &self->tally, error);
    }
    self->rows = check_results_table();
    return workload_visit(workload, validate_item, self, error);
}

static exit_code run_validate(const arguments *arguments, error *error) {
    validation self = {.arguments = arguments};
    workload workload = {0};
    exit_code code = EXIT_BAD_INPUT;
    if (check_usage(arguments, error) && workload_open(&workload, arguments, error) &&
        results_open(&self.results, arguments, error) &&
        add_trace_source(&workload, arguments, error) && open_fault_list(&self, error) &&
        judge_all(&self, &workload, arguments, error) &&
        ((tally_total(&self.tally) == 0 && was_interrupted()) ||
         results_write(&self.results, &self.rows, error))) {
        code = conclude(&self.tally, arguments);
    }
    if (failed(&self.unlisted) && !failed(error)) {
        *error = self.unlisted;
    }
    if (self.faults.stream != NULL) {
        output_close(&self.faults, error);
    }
    text_free(&self.shrunk);
    workload_close(&workload);
    table_free(&self.rows);
    return code;
}

const command validate_command = {
    .name = "validate",
    .operands = "[SCENARIO...]",
    .most_operands = ANY_NUMBER,
    .summary = "Check each algorithm's answers, and name its first fault.",
    .details =
        "Answers are compared with the oracle's tick by tick, and again after a run that "
        "nobody read. The scenario's `expect` list is checked too.\n"
        "A verdict is pass, fail (an exact algorithm erred, or a fact of `expect` did not "
        "hold), flawed (a flawed algorithm erred, as it may) or skipped.\n"
        "To judge code of your own, use --plugin, or from any language --exec, --trace or --log.",
    .options = (const option *const[]){algorithm_options, scenario_options, verdict_options,
                                       random_options, program_options, trace_source_options,
                                       fault_options, result_options, NULL},
    .examples = "beltbench validate lookup/pico8-screen\n"
                "beltbench validate tunnel/scatter --set bodies.count=2000 -a endpoint,substep-8\n"
                "beltbench validate --random 1000 --problem pairs",
    .run = run_validate,
};
