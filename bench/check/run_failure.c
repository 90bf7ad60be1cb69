#include "check/run_failure.h"

#include "check/external_algorithm.h"
#include "check/hang.h"
#include "util/number.h"

#include <stdio.h>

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
