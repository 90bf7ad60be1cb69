#include "cli/timing_session.h"

#include "cli/workload.h"
#include "results/comparison.h"
#include "results/ratio.h"
#include "results/summary.h"
#include "timing/instructions.h"
#include "timing/machine.h"
#include "util/console.h"
#include "util/file.h"

static bool shows_rows(const timing_session *self) {
    return !self->quiet && shows_tables(&self->results);
}

static void summarise(timing_session *self) {
    const size_t count = self->timings.count - self->summarised_rows;
    if (count == 0 || !shows_rows(self)) {
        return;
    }
    timing_groups groups;
    /* Rows that cannot be summarised have been shown, and are still worth saving. */
    if (group_timings(&groups, &self->timings.rows[self->summarised_rows], count, &(error){0})) {
        for (size_t i = 0; i < groups.count; i++) {
            write_summary(&groups.trends[i], groups.count > 1, stdout);
        }
    }
    timing_groups_free(&groups);
    self->summarised_rows = self->timings.count;
}

static void show_rows(const work_item *item, timing_row *rows, size_t count, const char *baseline) {
    text remark = {0};
    for (size_t i = 0; i < count && remark.length == 0; i++) {
        if (rows[i].checked_against[0] != '\0') {
            text_format(&remark, ", checked against %s", rows[i].checked_against);
        }
    }
    write_item_heading(item, text_string(&remark), stdout);
    choose_time(rows, count);
    mark_baseline(rows, count, baseline);
    write_comparison(rows, count, stdout);
    const timing_row *used = baseline_of(rows, count);
    if (baseline != NULL && used != NULL && !used->is_baseline) {
        text_clear(&remark);
        text_format(&remark, "Speed-ups are over %s, since %s has no time here.", used->algorithm,
                    baseline);
        write_wrapped(text_string(&remark), 0, 2, stdout);
    }
    fputc('\n', stdout);
    text_free(&remark);
}

static void count_row(tally *tally, const candidate_list *candidates, const timing_row *row) {
    verdict verdict = VERDICT_PASS;
    while (verdict < VERDICT_SKIPPED && strcmp(row->verdict, verdict_name(verdict)) != 0) {
        verdict++;
    }
    for (size_t i = 0; i < candidates->count; i++) {
        if (strcmp(candidates->items[i].name, row->algorithm) == 0) {
            tally_add(tally, &candidates->items[i], verdict, row->note, row->ran_out);
        }
    }
}

static void measure_item(void *context, const work_item *item, error *error) {
    (void)error;
    timing_session *self = context;
    /* A suite may give a scenario several lines, which are summarised together. */
    const bool starts_scenario =
        self->sweep == NULL || strcmp(item->sweep->name, self->sweep->name) != 0;
    if (starts_scenario) {
        summarise(self);
        self->sweep = item->sweep;
    }
    arena arena = {0};
    const char *const *once = once_command_for(item, self->arguments, &arena);
    const timing_rules rules = {
        .judging = rules_for_timing(item->timeout, item->slow),
        .sampler =
            has_option(self->arguments, "--hyperfine") ? hyperfine_sampler(once) : clock_sampler(),
        .samples = self->samples,
        .counted_command = has_option(self->arguments, "--instructions") ? once : NULL,
        .status = item->status,
    };
    if (!progress_is_visible() && (starts_scenario || !self->quiet)) {
        say("%s", item->status);
    }
    const size_t first = self->timings.count;
    measure_candidates(item->scenario, item->candidates, &rules, &self->timings);
    for (size_t i = first; i < self->timings.count; i++) {
        count_row(&self->tally, item->candidates, &self->timings.rows[i]);
    }
    if (shows_rows(self) && self->timings.count > first) {
        show_rows(item, &self->timings.rows[first], self->timings.count - first,
                  option_text(self->arguments, "--baseline"));
    }
    arena_free(&arena);
}

static bool has_machine_file(const results *results) {
    return results->path != NULL && !is_device_or_pipe(results->path);
}

static bool save(timing_session *self, error *error) {
    if (self->timings.count == 0 && was_interrupted()) {
        return true;
    }
    table full = timings_table(&self->timings);
    if (results_write(&self->results, &full, error) && has_machine_file(&self->results)) {
        write_machine_file(machine_file_path(&self->timings.arena, self->results.path), error);
    }
    table_free(&full);
    return !failed(error);
}

static bool check_method(const arguments *arguments, error *error) {
    const bool hyperfine = has_option(arguments, "--hyperfine");
    const bool valgrind = has_option(arguments, "--instructions");
    for (size_t i = 0; i < arguments->operand_count && (hyperfine || valgrind); i++) {
        if (strcmp(arguments->operands[i], "-") == 0 || is_device_or_pipe(arguments->operands[i])) {
            return fail(error, "%s reads the scenario many times; save it to a file",
                        hyperfine ? "--hyperfine" : "--instructions");
        }
    }
    return (!hyperfine || check_hyperfine(error)) && (!valgrind || check_valgrind(error));
}

static bool check_baseline(const arguments *arguments, error *error) {
    const char *name = option_text(arguments, "--baseline");
    return name == NULL || is_known_algorithm(all_problems(), name) ||
           fail(error, "there is no algorithm `%.80s` to be the baseline; see `beltbench list`",
                name);
}

bool run_timing_session(timing_session *self, error *error) {
    const arguments *arguments = self->arguments;
    self->samples = (uint32_t)option_integer(arguments, "--samples", self->default_samples,
                                             FEWEST_SAMPLES, MAX_SAMPLES, error);
    workload workload;
    bool saved = workload_open(&workload, arguments, error) &&
                 add_programs(&workload, arguments, true, error) &&
                 check_baseline(arguments, error) && check_method(arguments, error) &&
                 (!has_machine_file(&self->results) ||
                  check_machine_file_is_free(self->results.path, error));
    if (saved) {
        catch_interrupts();
        saved = workload_visit(&workload, measure_item, self, error) && save(self, error);
    }
    if (saved) {
        summarise(self);
    }
    workload_close(&workload);
    return saved;
}
