/* Verdicts on algorithms that did not give all their answers. Code that hangs is told from code
 * that is only slow. */
#include "check/judge.h"

#include "check/external_algorithm.h"
#include "internal/geometry.h"
#include "util/clock.h"
#include "util/number.h"

#include <math.h>
#include <stdio.h>

#define SHORTEST_HANG_SECONDS 1.0
#define SLOWEST_PLUGIN_IN_ORACLES 100.0
#define SLOWEST_PROGRAM_IN_ORACLES 2000.0 /* it may be interpreted, and it writes every answer */

typedef struct probe {
    const scenario *scenario;
    const candidate *candidate;
    double seconds; /* it starts no further call after this long */
} probe;

/* Each batch has as many ticks as all the earlier ones together, so no call should take longer than
 * the time that has already passed. */
static void probe_job(const void *context, void *result) {
    (void)result;
    const probe *self = context;
    const int64_t start = now_ns();
    const uint32_t last = total_ticks(self->scenario);
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(self->scenario, self->candidate, NULL, &simulation);
    for (uint32_t done = 0;
         status == BB_OK && done < last && seconds_since(start) < self->seconds;) {
        const uint32_t batch = (uint32_t)bb_min(bb_max(done, 1), last - done);
        snapshot ignored;
        status = step_scenario(self->scenario, simulation, batch);
        status =
            status == BB_OK ? take_snapshot(&ignored, self->scenario->problem, simulation) : status;
        done += batch;
    }
    bb_destroy(simulation);
}

static bool oracle_finished(const judge *judge) {
    return judge->reference.algorithm == bb_algorithm_at(judge->scenario->problem->id, 0);
}

/* Runs the candidate again for a moment. Returns the seconds for which one call did not return, if
 * that is far beyond what the oracle needs; otherwise 0, as for any world too large for the oracle.
 */
static double seconds_of_hang(const judge *judge, const candidate *candidate) {
    const double slowest_tick =
        SLOWEST_PLUGIN_IN_ORACLES * judge->reference_seconds / judge->recording->last;
    const double ample = fmax(SHORTEST_HANG_SECONDS, judge->rules.row_seconds / 3);
    if (!oracle_finished(judge) || slowest_tick > 3 * ample) {
        return 0;
    }
    const double stall = fmax(ample, slowest_tick);
    const probe probe = {judge->scenario, candidate, judge->rules.run_seconds / 4};
    char nothing = 0;
    const child_result child =
        run_in_child(probe_job, &probe, &nothing, sizeof nothing, 2 * probe.seconds + stall);
    return child.end == CHILD_TIMED_OUT ? stall : 0;
}

/* Returns whether the time limit was so generous that a command which overran it must have hung. */
static bool had_ample_time(const judge *judge) {
    const double needed = SLOWEST_PROGRAM_IN_ORACLES * judge->reference_seconds;
    return oracle_finished(judge) &&
           judge->rules.row_seconds >= fmax(SHORTEST_HANG_SECONDS, needed);
}

bool set_verdict(check_result *result, verdict verdict, const char *format, ...) {
    result->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->note, sizeof result->note, format, arguments);
    va_end(arguments);
    return false;
}

static bool skip_as_too_slow(const judge *judge, check_result *result) {
    return set_verdict(result, VERDICT_SKIPPED, "over the time limit of %s s (--timeout)",
                       format_significant(judge->rules.row_seconds, 4).text);
}

/* A built-in never counts as hung, because many of them are expected to run out of time. */
static double seconds_hung(const judge *judge, const candidate *candidate) {
    const external_algorithm *external = external_of(candidate->algorithm);
    if (external == NULL) {
        return 0;
    }
    if (external->prepare == NULL) {
        return seconds_of_hang(judge, candidate);
    }
    return judge->rules.in_process || had_ample_time(judge) ? judge->rules.row_seconds : 0;
}

bool accept_run(const judge *judge, check_result *result, const child_result *child,
                bb_status status) {
    if (child->end == CHILD_FINISHED && status == BB_OK) {
        return true;
    }
    result->ran = false;
    if (child->end == CHILD_FAILED) {
        return set_verdict(result, VERDICT_FAIL, "%s", child->reason);
    }
    /* Running out of time later does not undo a failure that has been seen. */
    if (result->verdict == VERDICT_FAIL) {
        return false;
    }
    const double hung = child->end == CHILD_TIMED_OUT ? seconds_hung(judge, &result->candidate) : 0;
    if (hung > 0) {
        result->hung = true;
        return set_verdict(result, VERDICT_FAIL, HANG_NOTE, format_significant(hung, 4).text);
    }
    if (child->end != CHILD_FINISHED) {
        slow_list_add(judge->rules.slow, &result->candidate);
        return skip_as_too_slow(judge, result);
    }
    return set_verdict(result, status == BB_OUT_OF_MEMORY ? VERDICT_SKIPPED : VERDICT_FAIL,
                       "gave up: %s", bb_status_text(status));
}

static bool skip_as_unsupported(check_result *result, uint32_t lacking) {
    text names = {0};
    for (; lacking != 0; lacking &= lacking - 1) {
        text_format(&names, "%s%s", names.length > 0 ? ", " : "",
                    bb_feature_name((bb_feature)(lacking & -lacking)));
    }
    set_verdict(result, VERDICT_SKIPPED, "does not support %s", text_string(&names));
    text_free(&names);
    return false;
}

bool can_take_part(const judge *judge, check_result *result) {
    const external_algorithm *external = external_of(result->candidate.algorithm);
    if (external != NULL && external->defect != NULL) {
        return set_verdict(result, VERDICT_FAIL, "%s", external->defect);
    }
    const uint32_t lacking = judge->scenario->features & ~result->candidate.algorithm->features;
    if (lacking != 0) {
        return skip_as_unsupported(result, lacking);
    }
    if (judge->recording == NULL || !judge->facts_checked ||
        slow_list_has(judge->rules.slow, &result->candidate)) {
        return skip_as_too_slow(judge, result);
    }
    if (external != NULL && external->prepare != NULL) {
        const child_result child = external->prepare(judge->scenario, judge->rules.row_seconds);
        return accept_run(judge, result, &child, BB_OK);
    }
    return true;
}
