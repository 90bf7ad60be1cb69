#include "judge/mishap.h"

#include "base/number.h"
#include "judge/guest.h"
#include "judge/hang.h"

#include <stdio.h>

bool rule(ruling *ruling, verdict verdict, const char *format, ...) {
    ruling->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->note, sizeof ruling->note, format, arguments);
    va_end(arguments);
    return false;
}

static bool rule_too_slow(const judge *judge, ruling *ruling) {
    return rule(ruling, VERDICT_SKIPPED, "over the time limit of %s s (--timeout)",
                format_significant(judge->rules.row_seconds, 4).text);
}

/* Built-ins are given the benefit of the doubt: many are meant to run out of time. */
static double seconds_hung(const judge *judge, const entrant *entrant) {
    const guest *guest = guest_of(entrant->algorithm);
    if (guest == NULL) {
        return 0;
    }
    if (guest->prepare == NULL) {
        return seconds_of_hang(judge, entrant);
    }
    return judge->rules.in_process || had_ample_time(judge) ? judge->rules.row_seconds : 0;
}

bool accept_run(const judge *judge, ruling *ruling, const child_result *child, bb_status status) {
    if (child->end == CHILD_FINISHED && status == BB_OK) {
        return true;
    }
    ruling->ran = false;
    if (child->end == CHILD_FAILED) {
        return rule(ruling, VERDICT_FAIL, "%s", child->reason);
    }
    /* Running out of time later does not undo a failure that has been seen. */
    if (ruling->verdict == VERDICT_FAIL) {
        return false;
    }
    const double hung = child->end == CHILD_TIMED_OUT ? seconds_hung(judge, &ruling->entrant) : 0;
    if (hung > 0) {
        ruling->hung = true;
        return rule(ruling, VERDICT_FAIL, HANG_NOTE, format_significant(hung, 4).text);
    }
    if (child->end != CHILD_FINISHED) {
        slow_list_add(judge->rules.slow, &ruling->entrant);
        return rule_too_slow(judge, ruling);
    }
    return rule(ruling, status == BB_OUT_OF_MEMORY ? VERDICT_SKIPPED : VERDICT_FAIL, "gave up: %s",
                bb_status_text(status));
}

static bool rule_unsupported(ruling *ruling, uint32_t lacking) {
    text names = {0};
    for (; lacking != 0; lacking &= lacking - 1) {
        text_format(&names, "%s%s", names.length > 0 ? ", " : "",
                    bb_feature_name((bb_feature)(lacking & -lacking)));
    }
    rule(ruling, VERDICT_SKIPPED, "does not support %s", text_string(&names));
    text_free(&names);
    return false;
}

bool can_take_part(const judge *judge, ruling *ruling) {
    const guest *guest = guest_of(ruling->entrant.algorithm);
    if (guest != NULL && guest->defect != NULL) {
        return rule(ruling, VERDICT_FAIL, "%s", guest->defect);
    }
    const uint32_t lacking = judge->scenario->features & ~ruling->entrant.algorithm->features;
    if (lacking != 0) {
        return rule_unsupported(ruling, lacking);
    }
    if (judge->tape == NULL || !judge->facts_checked ||
        slow_list_has(judge->rules.slow, &ruling->entrant)) {
        return rule_too_slow(judge, ruling);
    }
    if (guest != NULL && guest->prepare != NULL) {
        const child_result child = guest->prepare(judge->scenario, judge->rules.row_seconds);
        return accept_run(judge, ruling, &child, BB_OK);
    }
    return true;
}
