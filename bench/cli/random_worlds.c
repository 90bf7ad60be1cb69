#include "cli/validate.h"

#include "check/external_algorithm.h"
#include "random/report.h"
#include "timing/sampler.h"
#include "util/console.h"
#include "util/file.h"
#include "util/number.h"
#include "util/words.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_WORLDS INT64_C(1000000000000)

/* The options that bear on a verdict and are not written into the saved world. */
#define REPLAYED_OPTIONS "--plugin --tolerance --laws --allow --threads --timeout --strict"

const option random_options[] = {
    {"--random", "N",
     "In place of scenarios, judge N small random worlds of each problem, made from --seed. A "
     "failure is shrunk, saved and drawn.",
     0},
    {"--problem", "NAME", "With --random: only this problem.", 0},
    {"--no-shrink", NULL, "With --random: save a failing world as it is, and do not draw it.", 0},
    {"--save", "DIR", "With --random or --shrink: where failing worlds go; default failures.", 0},
    {0},
};

typedef struct random_run {
    const arguments *arguments;
    const char *params;
    FILE *for_people;
    table *rows;
    tally *tally;
    arena arena;
    candidate_list candidates;
    outcome_list outcomes;
} random_run;

static size_t choose_problems(random_run *self, const problem **chosen, error *error) {
    const char *names = problem_names(&self->arena);
    const int32_t wanted = option_choice(self->arguments, "--problem", names, -1, error);
    size_t count = 0;
    for (int32_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        if ((wanted < 0 || i == wanted) && all_problems()->by_id[i]->random_world != NULL) {
            chosen[count++] = all_problems()->by_id[i];
        }
    }
    return count;
}

static random_plan read_plan(random_run *self, const workload *workload, error *error) {
    const arguments *arguments = self->arguments;
    random_plan plan = {
        .problems = all_problems(),
        .seed = (uint64_t)option_integer(arguments, "--seed", 1, 0, INT64_MAX, error),
        .first = workload->shard.index + 1,
        .stride = workload->shard.count,
        .last = (uint64_t)option_integer(arguments, "--random", 1, 1, MOST_WORLDS, error),
        .timeout = workload->timeout > 0 ? workload->timeout : DEFAULT_TIMEOUT_SECONDS,
        .keeps_whole = has_option(arguments, "--no-shrink")};
    setting *settings = arena_allocate(&self->arena, workload->setting_count, sizeof *settings);
    plan.settings = settings;
    text params = {0};
    text_format(&params, "seed=%" PRIu64 ";worlds=%" PRIu64, plan.seed, plan.last);
    for (size_t i = 0; i < workload->setting_count; i++) {
        const setting *next = &workload->settings[i];
        if (starts_with(next->key, "vary")) {
            fail(error, "random worlds vary by themselves; use --set to fix a key");
        } else if (!starts_with(next->origin, "--seed")) {
            settings[plan.setting_count++] = *next;
            text_format(&params, ";%s=%s", next->key, next->value);
        }
    }
    self->params = arena_adopt(&self->arena, params.bytes);
    return plan;
}

static void write_heading(const random_run *self, const random_plan *plan) {
    clear_progress();
    printf("%s: %s random world%s of seed %" PRIu64, bb_problem_name(plan->problem->id),
           format_grouped((int64_t)plan->last).text, plan->last == 1 ? "" : "s", plan->seed);
    if (plan->stride > 1) {
        printf(", part %" PRIu64 " of %" PRIu64, plan->first, plan->stride);
    }
    fputs(writes_markdown(stdout) ? "\n\n" : "\n", stdout);
    write_outcomes(&self->outcomes, stdout);
}

static void write_replay(const candidate *candidate, const char *path, const arguments *arguments,
                         FILE *stream) {
    text line = {0};
    add_shell_word(&line, arguments->program);
    add_shell_word(&line, "validate");
    add_shell_word(&line, path);
    const char *command = command_of_program(arguments, candidate->name);
    if (command != NULL) {
        add_shell_word(&line, "--exec");
        add_shell_word(&line, command);
    }
    add_shell_word(&line, command != NULL ? "--name" : "-a");
    add_shell_word(&line, candidate->name);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const given_option *given = &arguments->options[i];
        if (word_index(REPLAYED_OPTIONS, given->option->name) >= 0) {
            add_shell_word(&line, given->option->name);
            if (given->option->value != NULL) {
                add_shell_word(&line, given->value);
            }
        }
    }
    fprintf(stream, "Replay it with: %s\n", text_string(&line));
    text_free(&line);
}

const char *directory_for_failures(const arguments *arguments, error *error) {
    const char *directory = option_text(arguments, "--save");
    directory = directory != NULL ? directory : "failures";
    if (directory[0] == '\0' || (file_exists(directory) && !is_directory(directory))) {
        fail(error, "`%.200s` is not a directory; name one with --save", directory);
        return NULL;
    }
    return directory;
}

void report_failing_case(const arguments *arguments, const outcome *outcome, failing_case *found,
                         FILE *stream) {
    stream = writes_markdown(stream) ? stderr : stream;
    /* The world is printed too, so a directory that cannot be written loses nothing. */
    error unsaved = {0};
    const char *directory = directory_for_failures(arguments, &unsaved);
    if (directory == NULL || !save_failing_case(found, directory, &outcome->candidate, &unsaved)) {
        say("The failing world is not saved: %s", unsaved.message);
    }
    write_failing_case(all_problems(), outcome, found, stream);
    if (found->path.length > 0) {
        write_replay(&outcome->candidate, text_string(&found->path), arguments, stream);
    }
}

static void report_outcome(random_run *self, const random_plan *plan, const outcome *outcome) {
    failing_case found = {0};
    if (is_broken_external(outcome->candidate.algorithm)) {
        found.failure = outcome->failure;
        say("%s: %s", outcome->candidate.name, outcome->failure.findings.first);
    } else if (outcome->failing_world != 0) {
        shrink_failure(plan, outcome, &found);
        report_failing_case(self->arguments, outcome, &found, self->for_people);
    }
    add_outcome(self->rows, plan->problem, self->params, outcome, &found);
    tally_add(self->tally, &outcome->candidate, verdict_of(outcome), outcome->why_skipped,
              outcome->ran_out);
    failing_case_free(&found);
}

static void judge_problem(random_run *self, const random_plan *plan, error *error) {
    if (!judge_random_worlds(plan, &self->candidates, &self->outcomes, error)) {
        return;
    }
    if (self->for_people == stdout) {
        write_heading(self, plan);
    }
    if (self->outcomes.refused_worlds > 0) {
        say("Left out, because they do not load with the settings: %s worlds.",
            format_grouped((int64_t)self->outcomes.refused_worlds).text);
    }
    for (size_t i = 0; i < self->outcomes.count; i++) {
        report_outcome(self, plan, &self->outcomes.rows[i]);
    }
    fputs(self->for_people == stdout ? "\n" : "", stdout);
}

/* Returns false if there are none. Without -a, external algorithms displace the built-in ones. */
static bool choose_candidates_for(const workload *workload, const problem *problem,
                                  candidate_list *candidates, error *error) {
    if (!workload_candidates_of(workload, problem, NULL, candidates, error)) {
        return false;
    }
    return workload->algorithms == NULL && external_at(0) != NULL ? keep_only_externals(candidates)
                                                                  : candidates->count > 0;
}

bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error) {
    random_run *self = must_allocate(1, sizeof *self);
    self->arguments = arguments;
    self->for_people = shows_tables(results) ? stdout : stderr;
    self->rows = rows;
    self->tally = tally;
    directory_for_failures(arguments, error);
    random_plan plan = read_plan(self, workload, error);
    const problem *problems[BB_PROBLEM_COUNT];
    const size_t count = choose_problems(self, problems, error);
    check_algorithm_names(problems, count, workload->algorithms, error);
    for (size_t i = 0; i < count && !failed(error) && !was_interrupted(); i++) {
        plan.problem = problems[i];
        if (choose_candidates_for(workload, plan.problem, &self->candidates, error)) {
            judge_problem(self, &plan, error);
        }
    }
    arena_free(&self->arena);
    free(self);
    return !failed(error);
}
