/* A process for each world would cost more than the world does, so one child judges as many as fit
 * in BATCH_SECONDS. It keeps its progress in shared memory, where the parent can see what it was
 * doing if it crashes or hangs. */
#include "random/judge_worlds.h"

#include "check/external_algorithm.h"
#include "internal/geometry.h"
#include "scenario/live_world.h"
#include "util/clock.h"
#include "util/console.h"
#include "util/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>

#define BATCH_SECONDS 0.25
#define MOST_CELLS_FOR_EXTERNALS 100000
#define ORACLE_RUNNING SIZE_MAX

typedef struct shared_progress {
    outcome_list outcomes;
    uint64_t world;
    size_t next;    /* the first row that has not had this world */
    size_t running; /* a row, or ORACLE_AT_WORK */
    error refusal;  /* of the first world that did not load */
} shared_progress;

typedef struct batch {
    const random_plan *plan;
    shared_progress *progress;
    size_t first_row, end_row;
} batch;

/* Code from outside gets later features only if it asks for them, so that what passed on one
 * release's worlds gets the same worlds from the next. */
static uint32_t features_for(const random_plan *plan, const candidate *candidate) {
    const external_algorithm *external = external_of(candidate->algorithm);
    uint32_t features = bb_algorithm_at(plan->problem->id, 0)->features;
    if (external != NULL) {
        features &= external->algorithm.features & ~external->unclaimed;
    }
    if (takes_calls(candidate->algorithm) && !has_tolerance(candidate->tolerance)) {
        features |= RANDOM_CALLS;
    }
    for (size_t i = 0; i < plan->setting_count; i++) {
        /* Random changes would name bodies that the setting has replaced. */
        if (starts_with(plan->settings[i].key, "bodies")) {
            features &= ~(uint32_t)BB_FEATURE_BODY_CHANGES;
        }
    }
    return features;
}

bool build_random_world(const random_plan *plan, const candidate *candidate, uint64_t number,
                        sweep *sweep, scenario *scenario, error *error) {
    const bb_problem id = plan->problem->id;
    /* Each group of five problems interleaves its random streams within a range of its own, so that
     * adding a problem changes no other problem's worlds. */
    const uint64_t stream = number * 5 + id % 5 + ((uint64_t)(id / 5) << 56);
    bb_random random = bb_seed_random(plan->seed, stream);
    text yaml = {0};
    plan->problem->random_world(&random, features_for(plan, candidate), &yaml);
    char name[64];
    snprintf(name, sizeof name, "%s world %" PRIu64, bb_problem_name(id), number);
    *scenario = (struct scenario){0};
    sweep_parse(sweep, plan->problems, name, name, &yaml, error);
    text_free(&yaml);
    for (size_t i = 0; i < plan->setting_count && !failed(error); i++) {
        sweep_apply(sweep, &plan->settings[i], error);
    }
    return !failed(error) && sweep_build(sweep, 0, scenario, error) &&
           (scenario->ticks > 0 || fail(error, "with no ticks, nothing would be checked"));
}

static void skip(outcome *row, const char *reason) {
    if (row->skipped_worlds++ == 0) {
        snprintf(row->why_skipped, sizeof row->why_skipped, "%s", reason);
    }
}

static void record(outcome *row, uint64_t world, const check_result *result) {
    if (result->verdict == VERDICT_SKIPPED) {
        skip(row, result->note);
        row->ran_out |= result->ran_out;
        return;
    }
    row->worlds++;
    row->checked += result->findings.checked;
    row->given += result->findings.given;
    if (result->verdict != VERDICT_PASS) {
        row->failing_world = world;
        row->failure = failure_of_result(result);
    }
}

static bool is_huge(const scenario *now, size_t number, uint32_t tick) {
    const bb_mover body = body_at(now, number, tick).mover;
    const double tile = (double)bb_tile_units(&now->world);
    const double swept = now->problem->ticks_alike;
    const double columns = ((double)body.box.w + swept * fabs((double)body.dx)) / tile + 1;
    const double rows = ((double)body.box.h + swept * fabs((double)body.dy)) / tile + 1;
    return columns * rows > MOST_CELLS_FOR_EXTERNALS;
}

/* Bodies a million pixels wide test the built-ins' arithmetic. Correct external code that visits
 * each cell under a body would seem to hang on them, so it is spared those worlds. */
static bool has_huge_body(const scenario *scenario) {
    bool found = false;
    for (size_t i = 0; i < scenario->world.body_count; i++) {
        found |= is_huge(scenario, i, 0);
    }
    live_world live = {0};
    for (size_t i = 0; i < scenario->schedule_count; i++) {
        const tick_changes *changes = &scenario->schedule[i];
        const struct scenario *now = scenario_at(&live, scenario, changes->tick);
        for (size_t j = 0; j < changes->body_count; j++) {
            found |= is_huge(now, changes->bodies[j].number, changes->tick);
        }
    }
    live_world_free(&live);
    return found;
}

static const candidate *first_candidate(const batch *batch) {
    return &batch->progress->outcomes.rows[batch->first_row].candidate;
}

static size_t rows_left(const batch *batch) {
    size_t left = 0;
    for (size_t i = batch->first_row; i < batch->end_row; i++) {
        left += batch->progress->outcomes.rows[i].failing_world == 0;
    }
    return left;
}

static void judge_world(const batch *batch, const scenario *scenario) {
    shared_progress *progress = batch->progress;
    /* Algorithms with the same answers keep the same laws, so each world checks only one. */
    size_t until_laws = bb_mix(progress->world) % (uint64_t)bb_max((int64_t)rows_left(batch), 1);
    judge judge;
    judge_open(&judge, scenario, rules_for_small_worlds(batch->plan->timeout));
    while (progress->next < batch->end_row) {
        progress->running = progress->next++;
        outcome *row = &progress->outcomes.rows[progress->running];
        if (row->failing_world != 0) {
            continue;
        }
        judge.rules.check_laws = until_laws-- == 0;
        if (external_of(row->candidate.algorithm) != NULL && has_huge_body(scenario)) {
            skip(row, "a body covers over 100,000 cells");
        } else {
            const check_result result = judge_candidate(&judge, &row->candidate);
            record(row, progress->world, &result);
        }
    }
    judge_close(&judge);
}

static bool has_work(const batch *batch) {
    const shared_progress *progress = batch->progress;
    const bool broken = failed(&progress->refusal) && batch->plan->setting_count == 0;
    return rows_left(batch) > 0 && !broken && progress->world <= batch->plan->last;
}

static void batch_job(const void *context, void *result) {
    (void)result;
    const batch *self = context;
    shared_progress *progress = self->progress;
    for (const int64_t start = now_ns(); has_work(self) && seconds_since(start) < BATCH_SECONDS;) {
        progress->running = ORACLE_RUNNING;
        sweep sweep;
        scenario scenario;
        error refusal = {0};
        if (build_random_world(self->plan, first_candidate(self), progress->world, &sweep,
                               &scenario, &refusal)) {
            judge_world(self, &scenario);
        } else if (progress->outcomes.refused_worlds++ == 0) {
            progress->refusal = refusal;
        }
        scenario_free(&scenario);
        sweep_free(&sweep);
        progress->world += self->plan->stride;
        progress->next = self->first_row;
    }
}

static outcome *row_of_oracle(outcome_list *outcomes, const problem *problem) {
    const bb_algorithm *oracle = bb_algorithm_at(problem->id, 0);
    for (size_t i = 0; i < outcomes->count; i++) {
        if (outcomes->rows[i].candidate.algorithm == oracle) {
            return &outcomes->rows[i];
        }
    }
    outcomes->rows[outcomes->count].candidate = make_candidate(oracle, 0, 1);
    return &outcomes->rows[outcomes->count++];
}

/* Records a crash or hang. Returns false if it was the oracle's, since judging needs the oracle. */
static bool record_crash(const batch *batch, const child_result *child) {
    shared_progress *progress = batch->progress;
    /* An external algorithm has its batches to itself, and may have harmed memory that the oracle
     * then used. */
    if (external_of(first_candidate(batch)->algorithm) != NULL) {
        progress->running = batch->first_row;
    }
    outcome *row = progress->running == ORACLE_RUNNING
                       ? row_of_oracle(&progress->outcomes, batch->plan->problem)
                       : &progress->outcomes.rows[progress->running];
    row->worlds++;
    row->failing_world = progress->world;
    row->failure = failure_of_child(child, batch->plan->timeout);
    return progress->running != ORACLE_RUNNING;
}

static void run_batches(const batch *batch) {
    const random_plan *plan = batch->plan;
    batch->progress->world = plan->first;
    batch->progress->next = batch->progress->running = batch->first_row;
    batch->progress->outcomes.refused_worlds = 0;
    while (has_work(batch) && !was_interrupted()) {
        show_progress("%s: world %s of %s", bb_problem_name(plan->problem->id),
                      format_grouped((int64_t)batch->progress->world).text,
                      format_grouped((int64_t)plan->last).text);
        char nothing = 0;
        const child_result child = run_in_child_within(
            batch_job, batch, &nothing, sizeof nothing,
            own_time_limit(BATCH_SECONDS + deadline_for(first_candidate(batch), plan->timeout)));
        const bool broke = child.end == CHILD_FAILED || child.end == CHILD_TIMED_OUT;
        if (broke && !record_crash(batch, &child)) {
            return;
        }
    }
}

/* Built-ins share each world and the oracle's answers. An external algorithm runs in a group of its
 * own, where it cannot corrupt the others. */
static size_t end_of_group(const candidate_list *candidates, size_t first) {
    size_t end = first + 1;
    while (end < candidates->count && external_of(candidates->items[first].algorithm) == NULL &&
           external_of(candidates->items[end].algorithm) == NULL) {
        end++;
    }
    return end;
}

/* The user's code has not passed if it was silent in every world that it was judged on, unless it
 * had all the worlds and none of them has an answer. */
static void discount_silence(outcome *row) {
    if (external_of(row->candidate.algorithm) != NULL && row->failing_world == 0 &&
        row->worlds > 0 && row->given == 0 && row->checked + row->skipped_worlds > 0) {
        row->skipped_worlds += row->worlds;
        row->worlds = 0;
        snprintf(row->why_skipped, sizeof row->why_skipped, "it gave no answer in any world");
    }
}

bool judge_random_worlds(const random_plan *plan, const candidate_list *candidates,
                         outcome_list *outcomes, error *error) {
    shared_progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED) {
        exit_out_of_memory();
    }
    for (size_t i = 0; i < candidates->count; i++) {
        progress->outcomes.rows[progress->outcomes.count++].candidate = candidates->items[i];
    }
    for (size_t first = 0; first < candidates->count;) {
        const size_t end = end_of_group(candidates, first);
        run_batches(&(batch){plan, progress, first, end});
        first = end;
    }
    *outcomes = progress->outcomes;
    for (size_t i = 0; i < outcomes->count; i++) {
        discount_silence(&outcomes->rows[i]);
    }
    const outcome *first = &outcomes->rows[0];
    const bool none_loaded = first->worlds + first->skipped_worlds == 0;
    if (failed(&progress->refusal) && (plan->setting_count == 0 || none_loaded)) {
        *error = progress->refusal;
    }
    munmap(progress, sizeof *progress);
    return !failed(error);
}
