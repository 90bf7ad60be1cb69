#include "timing/budget.h"

#include "check/external_algorithm.h"
#include "timing/sampler.h"
#include "timing/size_search.h"
#include "util/child.h"
#include "util/clock.h"
#include "util/console.h"
#include "util/number.h"
#include "util/statistics.h"
#include "yaml/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    RUNS_NEAR_THE_BUDGET = 3,
    FEWEST_TICKS = 8, /* the time that the slowest standard belt takes to move one item along */
};

#define OVER_THE_LIMIT "over the time limit (--timeout)"
#define TIME_TOLERANCE 0.04 /* finer than this is noise */
#define TIMED_NS_A_RUN (50 * NS_PER_MS)

typedef struct probe {
    const sweep *sweep;
    const candidate *candidate;
    const budget *budget;
    int64_t size;
} probe;

int64_t first_size_of(const sweep *sweep, error *error) {
    if (sweep->vary->count == 0) {
        return fail(error,
                    "%s has no size to grow; name its key and a value to start from, as in "
                    "--vary bodies.count=100",
                    sweep->name);
    }
    const node *first = sweep_value(sweep, 0, 0);
    struct error not_whole = {0};
    const int64_t size = as_integer(&not_whole, first, 1, 1, LARGEST_SEARCHED_SIZE);
    if (failed(&not_whole)) {
        fail_at(error, first->place,
                "the first varied key, `%s`, is the size that `budget` grows, "
                "and must be a positive whole number",
                first->key);
    }
    return size;
}

/* A size whose ticks alone are far over the budget has no frame. */
static double share_of_budget(const measured_size *measured, const budget *budget) {
    if (measured->obstacle[0] != '\0') {
        return NAN;
    }
    const double ns =
        isnan(measured->ns_per_frame) ? measured->ns_per_tick : measured->ns_per_frame;
    return fmax(budget->ns > 0 ? ns / budget->ns : 0,
                budget->checks > 0 ? measured->checks_per_tick / budget->checks : 0);
}

/* Far from the budget, noise cannot change the outcome. */
static bool is_far_from_budget(const measured_size *measured, const budget *budget) {
    return budget->ns == 0 || fabs(log2(share_of_budget(measured, budget))) > 1;
}

static bool accept_status(bb_status status, measured_size *measured) {
    if (status != BB_OK) {
        snprintf(measured->obstacle, NOTE_BYTES, "%s", bb_status_text(status));
    }
    return status == BB_OK;
}

static void measure_frames(const probe *probe, const scenario *scenario, measured_size *measured) {
    frame_loop loop = open_frame_loop(scenario, FRAMES_TIMED);
    double times[RUNS_NEAR_THE_BUDGET];
    for (size_t count = 1; count <= COUNT_OF(times); count++) {
        const timed_run done = time_frames(&loop, probe->candidate, RUN_PLAIN);
        times[count - 1] = done.frames.all_ns / scenario->ticks;
        measured->ns_per_frame = estimate_median(times, count).value;
        lengthen_laps(&loop, &done.frames);
        if (!accept_status(done.status, measured) || is_far_from_budget(measured, probe->budget)) {
            break;
        }
    }
    close_frame_loop(&loop);
}

static bool accept_program_run(const child_result *child, measured_size *measured) {
    measured->failed = child->end == CHILD_FAILED;
    if (child->end != CHILD_FINISHED) {
        snprintf(measured->obstacle, NOTE_BYTES, "%s",
                 measured->failed ? child->reason : OVER_THE_LIMIT);
    }
    return child->end == CHILD_FINISHED;
}

/* Finds the rows that a program must print at this size. They are a built-in's or, if it need not
 * match those, the last of its own trace. */
static bool expect_answers(const probe *probe, const scenario *scenario, check_result *expected,
                           measured_size *measured) {
    candidate source = most_tuned_candidate(scenario->problem->id, 1);
    if (has_tolerance(probe->candidate->tolerance)) {
        const external_algorithm *external = external_of(probe->candidate->algorithm);
        const child_result child =
            external->prepare(external, scenario, probe->budget->probe_seconds);
        if (!accept_program_run(&child, measured)) {
            return false;
        }
        source = *probe->candidate;
    }
    expected->batch_run = time_run(scenario, &source, RUN_PLAIN);
    return accept_status(expected->batch_run.status, measured);
}

static void measure_program(const probe *probe, const scenario *scenario, measured_size *measured) {
    check_result expected = {.candidate = *probe->candidate};
    sample samples[RUNS_NEAR_THE_BUDGET];
    double times[RUNS_NEAR_THE_BUDGET];
    measured->checks_per_tick = NAN;
    bool wants_more = expect_answers(probe, scenario, &expected, measured);
    for (size_t i = 0; i < COUNT_OF(times) && wants_more; i++) {
        /* The parent limits the time, since a size that is too large is no hang. */
        const sample_request request = {scenario, &expected, i > 0 ? &samples[i - 1] : NULL,
                                        INFINITY, INFINITY};
        const child_result child = sample_program(&request, &samples[i]);
        times[i] = samples[i].ns_per_frame;
        measured->ns_per_tick = measured->ns_per_frame = estimate_median(times, i + 1).value;
        wants_more =
            accept_program_run(&child, measured) && !is_far_from_budget(measured, probe->budget);
    }
    measured->whole_process = program_note(probe->candidate->algorithm, scenario)[0] != '\0';
}

static void measure(const probe *probe, const scenario *scenario, measured_size *measured) {
    const timed_run batch = time_run(scenario, probe->candidate, RUN_PLAIN);
    measured->ns_per_tick = (double)batch.ticks_ns / scenario->ticks;
    measured->checks_per_tick =
        (double)(batch.after.checks - batch.before.checks) / scenario->ticks;
    if (accept_status(batch.status, measured) && share_of_budget(measured, probe->budget) <= 2) {
        measure_frames(probe, scenario, measured);
    }
}

/* The world is built here too, so that one which is too large to hold costs only this child. */
static void probe_in_child(const void *context, void *result) {
    const probe *probe = context;
    measured_size *measured = result;
    sweep resized = *probe->sweep;
    const char *key = resized.vary->children[0]->key;
    const setting size = {key, arena_format(&resized.arena, "%" PRId64, probe->size), key};
    error error = {0};
    scenario scenario = {0};
    if (!sweep_apply(&resized, &size, &error) || !sweep_build(&resized, 0, &scenario, &error)) {
        snprintf(measured->obstacle, NOTE_BYTES, "%.300s", error.message);
        return;
    }
    if (probe->budget->ns > 0) {
        const double enough = fmax(FEWEST_TICKS, ceil(TIMED_NS_A_RUN / probe->budget->ns));
        scenario.ticks = (uint32_t)fmin(scenario.ticks, enough);
    }
    measured->n = scenario.object_count;
    measured->m = scenario.world.tile_count;
    (is_program(probe->candidate->algorithm) ? measure_program : measure)(probe, &scenario,
                                                                          measured);
}

static measured_size measure_size(const probe *probe) {
    show_progress("%s: %s at %s", probe->sweep->name, probe->candidate->name,
                  format_grouped(probe->size).text);
    measured_size measured = {.size = probe->size, .ns_per_frame = NAN};
    const child_result child = run_in_child(probe_in_child, probe, &measured, sizeof measured,
                                            probe->budget->probe_seconds);
    if (child.end != CHILD_FINISHED) {
        snprintf(measured.obstacle, NOTE_BYTES, "%s",
                 child.end == CHILD_FAILED ? child.reason : OVER_THE_LIMIT);
    }
    return measured;
}

measured_size find_largest_size(const sweep *sweep, const candidate *candidate,
                                const budget *budget) {
    size_search search =
        start_size_search(first_size_of(sweep, &(error){0}), budget->ns > 0 ? TIME_TOLERANCE : 0);
    measured_size best = {.ns_per_tick = NAN, .ns_per_frame = NAN, .checks_per_tick = NAN};
    measured_size beyond = {0};
    while (search.next_size != 0 && !beyond.failed && !was_interrupted()) {
        const measured_size measured =
            measure_size(&(probe){sweep, candidate, budget, search.next_size});
        *(report_cost(&search, share_of_budget(&measured, budget)) ? &best : &beyond) = measured;
    }
    if (beyond.failed) {
        best = (measured_size){
            .ns_per_tick = NAN, .ns_per_frame = NAN, .checks_per_tick = NAN, .failed = true};
        snprintf(best.obstacle, NOTE_BYTES, "at %s: %.300s", format_grouped(beyond.size).text,
                 beyond.obstacle);
    } else if (beyond.obstacle[0] != '\0') {
        snprintf(best.obstacle, NOTE_BYTES, "%s%s was not measured: %.300s",
                 best.size > 0 ? "may be more; " : "", format_grouped(beyond.size).text,
                 beyond.obstacle);
    } else if (best.size == 0 || beyond.size == 0) {
        snprintf(best.obstacle, NOTE_BYTES, "%s",
                 best.size == 0 ? "no size fits" : "every size fits");
    }
    return best;
}
