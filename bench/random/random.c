#include "random/random.h"

#include "check/external_algorithm.h"
#include "random/report.h"
#include "util/console.h"
#include "util/file.h"
#include "util/number.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_WORLDS INT64_C(1000000000000)

const option random_options[] = {
    {"--random", "N",
     "In place of scenarios, judge N small random worlds of each problem, made from --seed. A "
     "failure is shrunk, saved and drawn.",
     0},
    {"--problem", "NAME", "With --random: only this problem.", 0},
    {"--save", "DIR", "With --random: where failing worlds go; default failures.", 0},
    {0},
};

typedef struct session {
    const arguments *arguments;
    const char *directory;
    const char *params;
    FILE *for_people;
    table *rows;
    tally *tally;
    arena arena;
    candidate_list candidates;
    standings standings;
} session;

static size_t choose_problems(session *self, const problem **chosen, error *error) {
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

static campaign read_plan(session *self, const workload *workload, error *error) {
    const arguments *arguments = self->arguments;
    campaign plan = {
        .problems = all_problems(),
        .seed = (uint64_t)option_integer(arguments, "--seed", 1, 0, INT64_MAX, error),
        .first = workload->shard.index + 1,
        .stride = workload->shard.count,
        .last = (uint64_t)option_integer(arguments, "--random", 1, 1, MOST_WORLDS, error),
        .timeout = workload->timeout > 0 ? workload->timeout : DEFAULT_TIMEOUT_SECONDS};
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

static void write_heading(const session *self, const campaign *plan) {
    clear_progress();
    printf("%s: %s random world%s of seed %" PRIu64, bb_problem_name(plan->problem->id),
           format_grouped((int64_t)plan->last).text, plan->last == 1 ? "" : "s", plan->seed);
    if (plan->stride > 1) {
        printf(", part %" PRIu64 " of %" PRIu64, plan->first, plan->stride);
    }
    fputc('\n', stdout);
    write_standings(&self->standings, stdout);
}

static void conclude_standing(session *self, const campaign *plan, const standing *standing) {
    specimen specimen = {0};
    if (is_broken_external(standing->candidate.algorithm)) {
        specimen.failure = standing->failure;
        say("%s: %s", standing->candidate.name, standing->failure.findings.first);
    } else if (standing->failing_world != 0) {
        shrink_failure(plan, standing, &specimen);
        /* The world is printed too, so a directory that cannot be written loses nothing. */
        error unsaved = {0};
        if (!save_specimen(&specimen, self->directory, &standing->candidate, &unsaved)) {
            say("The failing world is not saved: %s", unsaved.message);
        }
        write_specimen(plan->problems, standing, &specimen, self->arguments, self->for_people);
    }
    add_standing(self->rows, plan->problem, self->params, standing, &specimen);
    self->tally->rows[verdict_of(standing)]++;
    specimen_free(&specimen);
}

static void judge_problem(session *self, const campaign *plan, error *error) {
    if (!run_campaign(plan, &self->candidates, &self->standings, error)) {
        return;
    }
    if (self->for_people == stdout) {
        write_heading(self, plan);
    }
    if (self->standings.refused_worlds > 0) {
        say("Left out, because they do not load with the settings: %s worlds.",
            format_grouped((int64_t)self->standings.refused_worlds).text);
    }
    for (size_t i = 0; i < self->standings.count; i++) {
        conclude_standing(self, plan, &self->standings.rows[i]);
    }
    fputs(self->for_people == stdout ? "\n" : "", stdout);
}

/* False if there are none. Whoever brings their own code wants to hear about that alone. */
static bool choose_for_campaign(const workload *workload, const problem *problem,
                                candidate_list *candidates, error *error) {
    if (!workload_candidates_of(workload, problem, NULL, candidates, error)) {
        return false;
    }
    return workload->algorithms == NULL && external_at(0) != NULL ? keep_only_externals(candidates)
                                                                  : candidates->count > 0;
}

bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error) {
    const char *directory = option_text(arguments, "--save");
    session *self = must_allocate(1, sizeof *self);
    self->arguments = arguments;
    self->directory = directory != NULL ? directory : "failures";
    self->for_people = shows_tables(results) ? stdout : stderr;
    self->rows = rows;
    self->tally = tally;
    if (self->directory[0] == '\0' ||
        (file_exists(self->directory) && !is_directory(self->directory))) {
        fail(error, "`%.200s` is not a directory; name one with --save", self->directory);
    }
    campaign plan = read_plan(self, workload, error);
    const problem *problems[BB_PROBLEM_COUNT];
    const size_t count = choose_problems(self, problems, error);
    check_algorithm_names(problems, count, workload->algorithms, error);
    for (size_t i = 0; i < count && !failed(error) && !was_interrupted(); i++) {
        plan.problem = problems[i];
        if (choose_for_campaign(workload, plan.problem, &self->candidates, error)) {
            judge_problem(self, &plan, error);
        }
    }
    arena_free(&self->arena);
    free(self);
    return !failed(error);
}
