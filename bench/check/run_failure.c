/* Verdicts on algorithms that did not give all their answers. Code that hangs is told from code
 * that is only slow. */
#include "check/judge.h"

#include "check/external_algorithm.h"
#include "util/clock.h"
#include "util/number.h"

#include <math.h>
#include <stdio.h>

#define SHORTEST_HANG_SECONDS 1.0
#define SLOWEST_PLUGIN_IN_ORACLES 100.0
#define SLOWEST_PROGRAM_IN_ORACLES 2000.0 /* it may be interpreted, and it writes every answer */

#define SECONDS_BETWEEN_SIGNS 0.01
#define ASLEEP_SHARE_OF_A_HANG 0.5

typedef struct probe {
    const scenario *scenario;
    const candidate *candidate;
    double seconds; /* that one run may take */
} probe;

/* Runs all ticks in batches, reads the answers after each, and writes a byte to show progress. */
static void run_in_batches(const probe *self, uint32_t batch, FILE *parent) {
    const scenario *scenario = self->scenario;
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, self->candidate, NULL, &simulation);
    int64_t last_sign_ns = 0;
    for (uint32_t done = 0; status == BB_OK && done < total_ticks(scenario); done += batch) {
        if (done == 0 || seconds_since(last_sign_ns) > SECONDS_BETWEEN_SIGNS) {
            fputc('.', parent);
            fflush(parent);
            last_sign_ns = now_ns();
        }
        snapshot ignored;
        status = step_scenario(scenario, simulation, batch);
        status = status == BB_OK ? take_snapshot(&ignored, scenario->problem, simulation) : status;
    }
    bb_destroy(simulation);
}

/* Code that is quick one tick at a time may still hang on a batch. The parent ends a first run that
 * takes over `seconds`, which is no longer than a hang. */
static void probe_job(const void *context, FILE *parent) {
    const probe *self = context;
    const clock_t start = clock();
    run_in_batches(self, 1, parent);
    if ((double)(clock() - start) / CLOCKS_PER_SEC < self->seconds / 2) {
        run_in_batches(self, total_ticks(self->scenario), parent);
    }
}

static bool oracle_finished(const judge *judge) {
    return judge->reference.algorithm == bb_algorithm_at(judge->scenario->problem->id, 0);
}

/* Runs the plug-in again, one tick at a time. Returns the seconds for which one call did not
 * return, if it mostly slept or took far more than the oracle does; otherwise 0. */
static double seconds_of_hang(const judge *judge, const candidate *candidate) {
    const double slowest_tick =
        SLOWEST_PLUGIN_IN_ORACLES * judge->recording->cpu_seconds / judge->recording->last;
    const double ample = fmax(SHORTEST_HANG_SECONDS, judge->rules.row_seconds / 3);
    const bool comparable = oracle_finished(judge) && slowest_tick <= 3 * ample;
    const time_limit limit = {judge->rules.run_seconds, .own_time = true,
                              .silent_seconds = comparable ? fmax(ample, slowest_tick) : ample};
    text signs = {0};
    const child_result child = read_from_child(
        probe_job, &(probe){judge->scenario, candidate, limit.seconds}, limit, &signs);
    text_free(&signs);
    const bool stalled =
        child.end == CHILD_TIMED_OUT && child.silent_seconds > limit.silent_seconds;
    const bool slept = child.asleep_seconds >= limit.silent_seconds * ASLEEP_SHARE_OF_A_HANG;
    return stalled && (comparable || slept) ? limit.silent_seconds : 0;
}

/* Returns whether a command that overran its limit hung: it had stopped printing and working, or
 * the limit was too generous for any sound program to miss. */
static bool command_hung(const judge *judge, const child_result *child) {
    const double seconds = judge->rules.row_seconds;
    const bool slept = child->asleep_seconds >= seconds * ASLEEP_SHARE_OF_A_HANG;
    const bool generous = oracle_finished(judge) &&
                          seconds >= SLOWEST_PROGRAM_IN_ORACLES * judge->recording->cpu_seconds;
    return judge->rules.in_process || (seconds >= SHORTEST_HANG_SECONDS && (slept || generous));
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
    result->ran_out = true;
    return set_verdict(result, VERDICT_SKIPPED, "over the time limit of %s s (--timeout)",
                       format_significant(judge->rules.row_seconds, 4).text);
}

static bool fail_as_hung(check_result *result, double seconds) {
    result->hung = true;
    return set_verdict(result, VERDICT_FAIL, HANG_NOTE, format_significant(seconds, 4).text);
}

/* A built-in never counts as hung, because many of them are expected to run out of time. A trace is
 * only played back. */
static double seconds_hung(const judge *judge, const candidate *candidate) {
    const bool is_plugin =
        external_of(candidate->algorithm) != NULL && !is_trace(candidate->algorithm);
    return is_plugin ? seconds_of_hang(judge, candidate) : 0;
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
        return fail_as_hung(result, hung);
    }
    if (child->end != CHILD_FINISHED) {
        slow_list_add(judge->rules.slow, &result->candidate);
        return skip_as_too_slow(judge, result);
    }
    result->ran_out = status == BB_OUT_OF_MEMORY;
    return set_verdict(result, result->ran_out ? VERDICT_SKIPPED : VERDICT_FAIL, "gave up: %s",
                       bb_status_text(status));
}

static text feature_names(uint32_t features, const char *separator) {
    text names = {0};
    for (; features != 0; features &= features - 1) {
        text_format(&names, "%s%s", names.length > 0 ? separator : "",
                    bb_feature_name((bb_feature)(features & -features)));
    }
    return names;
}

static bool skip_as_unsupported(check_result *result, uint32_t lacking) {
    text names = feature_names(lacking, ", ");
    set_verdict(result, VERDICT_SKIPPED, "does not support %s", text_string(&names));
    text_free(&names);
    return false;
}

static uint32_t unclaimed_features(const judge *judge, const check_result *result) {
    const external_algorithm *external = external_of(result->candidate.algorithm);
    return external != NULL ? judge->scenario->features & external->unclaimed : 0;
}

static bool skip_as_unclaimed(check_result *result, uint32_t unclaimed) {
    text names = feature_names(unclaimed, ",");
    set_verdict(result, VERDICT_SKIPPED, "runs only with --with %s", text_string(&names));
    text_free(&names);
    return false;
}

void note_unclaimed_features(const judge *judge, check_result *result) {
    if (result->verdict == VERDICT_FAIL && unclaimed_features(judge, result) != 0) {
        text names = feature_names(unclaimed_features(judge, result), ",");
        const size_t used = strlen(result->note);
        snprintf(result->note + used, NOTE_BYTES - used,
                 " (if the program lacks a feature, say so: --without %s)", text_string(&names));
        text_free(&names);
    }
}

static bool run_for_answers(const judge *judge, const external_algorithm *external,
                            check_result *result) {
    const child_result child =
        external->prepare(external, judge->scenario, judge->rules.row_seconds);
    if (child.end == CHILD_TIMED_OUT && command_hung(judge, &child)) {
        return fail_as_hung(result, judge->rules.row_seconds);
    }
    const uint32_t lacking = lacking_features(judge->scenario, &external->algorithm);
    return lacking != 0 ? skip_as_unsupported(result, lacking)
                        : accept_run(judge, result, &child, BB_OK);
}

bool can_take_part(const judge *judge, check_result *result) {
    const external_algorithm *external = external_of(result->candidate.algorithm);
    if (external != NULL && external->defect != NULL) {
        return set_verdict(result, VERDICT_FAIL, "%s", external->defect);
    }
    const uint32_t lacking = lacking_features(judge->scenario, result->candidate.algorithm);
    if (lacking != 0) {
        return skip_as_unsupported(result, lacking);
    }
    if (lacks_calls(judge->scenario, &result->candidate)) {
        return set_verdict(result, VERDICT_SKIPPED, "does not support `calls`");
    }
    if (judge->scenario->calls.count > 0 && has_tolerance(result->candidate.tolerance)) {
        return set_verdict(result, VERDICT_SKIPPED, "`calls` are judged only by the exact rule");
    }
    if (judge->scenario->in_bundled_set && unclaimed_features(judge, result) != 0) {
        return skip_as_unclaimed(result, unclaimed_features(judge, result));
    }
    if (judge->recording == NULL || !judge->facts_checked ||
        slow_list_has(judge->rules.slow, &result->candidate)) {
        return skip_as_too_slow(judge, result);
    }
    return external == NULL || external->prepare == NULL ||
           run_for_answers(judge, external, result);
}
