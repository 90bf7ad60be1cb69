#include "cli/validate.h"
#include "check/external_algorithm.h"
#include "check/result_table.h"
#include "external/trace_source.h"
#include "random/report.h"
#include "util/console.h"

#include <stdlib.h>

typedef struct validation {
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

static void show_results(const work_item *item, const judge *judge, const check_result *results,
                         size_t count) {
    text remark = {0};
    if (judge->recording != NULL) {
        text_format(&remark, ", against %s",
                    extent_of_judging(judge, &results[0].candidate).against);
    }
    if (judge->recording != NULL && judge->broken_facts.checked > 0) {
        text_format(&remark, ", %zu of `expect`", item->scenario->expect->count);
    }
    write_item_heading(item, text_string(&remark), stdout);
    write_check_results(item->scenario->problem, results, count, stdout);
    text_free(&remark);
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
    fputs(shows_tables(&self->results) ? "\n" : "", stdout);
    judge_close(&judge);
    free(results);
}

static bool check_usage(const arguments *arguments, error *error) {
    if (has_option(arguments, "--random")) {
        return arguments->operand_count == 0 ||
               fail(
                   error,
                   "`--random` makes its own worlds; leave out `%.200s`, and choose with --problem",
                   arguments->operands[0]);
    }
    if (has_option(arguments, "--problem") || has_option(arguments, "--save")) {
        return fail(error, "`--problem` and `--save` go with `--random N`");
    }
    return arguments->operand_count > 0 ||
           fail(error,
                "`validate` needs SCENARIO... or --random N; see `beltbench validate --help`");
}

static bool judge_all(validation *self, const workload *workload, const arguments *arguments,
                      error *error) {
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
    validation self = {0};
    workload workload = {0};
    exit_code code = EXIT_BAD_INPUT;
    if (check_usage(arguments, error) && workload_open(&workload, arguments, error) &&
        results_open(&self.results, arguments, error) &&
        add_trace_source(&workload, arguments, error) &&
        judge_all(&self, &workload, arguments, error) &&
        ((tally_total(&self.tally) == 0 && was_interrupted()) ||
         results_write(&self.results, &self.rows, error))) {
        code = conclude(&self.tally, arguments);
    }
    remove_trace_source();
    workload_close(&workload);
    table_free(&self.rows);
    return code;
}

const command validate_command = {
    .name = "validate",
    .operands = "[SCENARIO...]",
    .most_operands = ANY_NUMBER,
    .summary = "Check each algorithm's answers, and name its first fault.",
    .details = "Answers are compared with the oracle's tick by tick, and again after a run that "
               "nobody read. The scenario's `expect` list is checked too.\n"
               "A verdict is pass, fail (an exact algorithm erred, or a fact of `expect` did not "
               "hold), flawed (a flawed algorithm erred, as it may) or skipped.\n"
               "To judge code of your own, use --plugin, or from any language --exec or --trace.",
    .options = (const option *const[]){algorithm_options, scenario_options, verdict_options,
                                       random_options, trace_source_options, result_options, NULL},
    .examples = "beltbench validate lookup/pico8-screen\n"
                "beltbench validate tunnel/scatter --set bodies.count=2000 -a endpoint,substep-8\n"
                "beltbench validate --random 1000 --problem pairs",
    .run = run_validate,
};
