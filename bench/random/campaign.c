/* A process for each world would cost more than the world does, so one child judges as many as fit
 * in a moment. It keeps its place in shared memory, where the parent can see what it was doing if
 * it crashes or hangs. */
#include "random/campaign.h"

#include "check/external_algorithm.h"
#include "internal/geometry.h"
#include "util/clock.h"
#include "util/console.h"
#include "util/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>

#define BATCH_SECONDS 0.25
#define MOST_CELLS_FOR_EXTERNALS 100000
#define ORACLE_AT_WORK SIZE_MAX

typedef struct board {
    standings standings;
    uint64_t world;
    size_t next;    /* the first row that has not had this world */
    size_t at_work; /* a row, or ORACLE_AT_WORK */
    error refusal;  /* of the first world that did not load */
} board;

typedef struct batch {
    const campaign *campaign;
    board *board;
    size_t first_row, end_row;
} batch;

bool build_random_world(const campaign *campaign, uint64_t number, sweep *sweep, scenario *scenario,
                        error *error) {
    const bb_problem id = campaign->problem->id;
    bb_random random = bb_seed_random(campaign->seed, number * BB_PROBLEM_COUNT + id);
    text yaml = {0};
    campaign->problem->random_world(&random, &yaml);
    char name[64];
    snprintf(name, sizeof name, "%s world %" PRIu64, bb_problem_name(id), number);
    *scenario = (struct scenario){0};
    sweep_parse(sweep, campaign->problems, name, name, &yaml, error);
    text_free(&yaml);
    for (size_t i = 0; i < campaign->setting_count && !failed(error); i++) {
        sweep_apply(sweep, &campaign->settings[i], error);
    }
    return !failed(error) && sweep_build(sweep, 0, scenario, error) &&
           (scenario->ticks > 0 || fail(error, "with no ticks, nothing would be checked"));
}

static void skip(standing *row, const char *reason) {
    if (row->skipped_worlds++ == 0) {
        snprintf(row->why_skipped, sizeof row->why_skipped, "%s", reason);
    }
}

static void record(standing *row, uint64_t world, const check_result *result) {
    if (result->verdict == VERDICT_SKIPPED) {
        skip(row, result->note);
        return;
    }
    row->worlds++;
    row->checked += result->findings.checked;
    if (result->verdict != VERDICT_PASS) {
        row->failing_world = world;
        row->failure = failure_of_result(result);
    }
}

/* Bodies a million pixels wide try the built-ins' arithmetic. Sound code that visits each cell
 * under a body would only seem to hang on them. */
static bool is_outsized(const scenario *scenario) {
    const double tile = (double)bb_tile_units(&scenario->world);
    const double swept = scenario->problem->ticks_alike;
    for (size_t i = 0; i < scenario->world.body_count; i++) {
        const bb_body *body = &scenario->world.bodies[i];
        const double columns = (body->w + swept * fabs((double)body->dx)) / tile + 1;
        const double rows = (body->h + swept * fabs((double)body->dy)) / tile + 1;
        if (columns * rows > MOST_CELLS_FOR_EXTERNALS) {
            return true;
        }
    }
    return false;
}

static size_t rows_left(const batch *batch) {
    size_t left = 0;
    for (size_t i = batch->first_row; i < batch->end_row; i++) {
        left += batch->board->standings.rows[i].failing_world == 0;
    }
    return left;
}

static void judge_world(const batch *batch, const scenario *scenario) {
    board *board = batch->board;
    /* Those that agree on every answer keep or break the laws together, so they take turns. */
    size_t until_laws = bb_mix(board->world) % (uint64_t)bb_max((int64_t)rows_left(batch), 1);
    judge judge;
    judge_open(&judge, scenario, rules_for_small_worlds(batch->campaign->timeout));
    while (board->next < batch->end_row) {
        board->at_work = board->next++;
        standing *row = &board->standings.rows[board->at_work];
        if (row->failing_world != 0) {
            continue;
        }
        judge.rules.check_laws = until_laws-- == 0;
        if (external_of(row->candidate.algorithm) != NULL && is_outsized(scenario)) {
            skip(row, "a body covers over 100,000 cells");
        } else {
            const check_result result = judge_candidate(&judge, &row->candidate);
            record(row, board->world, &result);
        }
    }
    judge_close(&judge);
}

static bool has_work(const batch *batch) {
    const board *board = batch->board;
    const bool broken = failed(&board->refusal) && batch->campaign->setting_count == 0;
    return rows_left(batch) > 0 && !broken && board->world <= batch->campaign->last;
}

static void batch_job(const void *context, void *result) {
    (void)result;
    const batch *self = context;
    board *board = self->board;
    for (const int64_t start = now_ns(); has_work(self) && seconds_since(start) < BATCH_SECONDS;) {
        board->at_work = ORACLE_AT_WORK;
        sweep sweep;
        scenario scenario;
        error refusal = {0};
        if (build_random_world(self->campaign, board->world, &sweep, &scenario, &refusal)) {
            judge_world(self, &scenario);
        } else if (board->standings.refused_worlds++ == 0) {
            board->refusal = refusal;
        }
        scenario_free(&scenario);
        sweep_free(&sweep);
        board->world += self->campaign->stride;
        board->next = self->first_row;
    }
}

static standing *row_of_oracle(standings *standings, const problem *problem) {
    const bb_algorithm *oracle = bb_algorithm_at(problem->id, 0);
    for (size_t i = 0; i < standings->count; i++) {
        if (standings->rows[i].candidate.algorithm == oracle) {
            return &standings->rows[i];
        }
    }
    standings->rows[standings->count].candidate = make_candidate(oracle, 0, 1);
    return &standings->rows[standings->count++];
}

static const candidate *first_candidate(const batch *batch) {
    return &batch->board->standings.rows[batch->first_row].candidate;
}

/* False if the oracle is to blame: nobody can be judged without it. */
static bool assign_blame(const batch *batch, const child_result *child) {
    board *board = batch->board;
    /* An external algorithm has its batches to itself, and may have harmed memory that the oracle
     * then used. */
    if (external_of(first_candidate(batch)->algorithm) != NULL) {
        board->at_work = batch->first_row;
    }
    standing *row = board->at_work == ORACLE_AT_WORK
                        ? row_of_oracle(&board->standings, batch->campaign->problem)
                        : &board->standings.rows[board->at_work];
    row->worlds++;
    row->failing_world = board->world;
    row->failure = failure_of_child(child, batch->campaign->timeout);
    return board->at_work != ORACLE_AT_WORK;
}

static void run_batches(const batch *batch) {
    const campaign *campaign = batch->campaign;
    batch->board->world = campaign->first;
    batch->board->next = batch->board->at_work = batch->first_row;
    batch->board->standings.refused_worlds = 0;
    while (has_work(batch) && !was_interrupted()) {
        show_progress("%s: world %s of %s", bb_problem_name(campaign->problem->id),
                      format_grouped((int64_t)batch->board->world).text,
                      format_grouped((int64_t)campaign->last).text);
        char nothing = 0;
        const child_result child =
            run_in_child(batch_job, batch, &nothing, sizeof nothing,
                         BATCH_SECONDS + deadline_for(first_candidate(batch), campaign->timeout));
        const bool broke = child.end == CHILD_FAILED || child.end == CHILD_TIMED_OUT;
        if (broke && !assign_blame(batch, &child)) {
            return;
        }
    }
}

/* Built-ins share each world and its recording; an external algorithm runs apart, where it can harm
 * no one else. */
static size_t end_of_group(const candidate_list *candidates, size_t first) {
    size_t end = first + 1;
    while (end < candidates->count && external_of(candidates->items[first].algorithm) == NULL &&
           external_of(candidates->items[end].algorithm) == NULL) {
        end++;
    }
    return end;
}

bool run_campaign(const campaign *campaign, const candidate_list *candidates, standings *standings,
                  error *error) {
    board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        exit_out_of_memory();
    }
    for (size_t i = 0; i < candidates->count; i++) {
        board->standings.rows[board->standings.count++].candidate = candidates->items[i];
    }
    for (size_t first = 0; first < candidates->count;) {
        const size_t end = end_of_group(candidates, first);
        run_batches(&(batch){campaign, board, first, end});
        first = end;
    }
    *standings = board->standings;
    const standing *first = &standings->rows[0];
    const bool none_loaded = first->worlds + first->skipped_worlds == 0;
    if (failed(&board->refusal) && (campaign->setting_count == 0 || none_loaded)) {
        *error = board->refusal;
    }
    munmap(board, sizeof *board);
    return !failed(error);
}
