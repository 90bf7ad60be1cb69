#include "campaign/attempt.h"

#include "base/number.h"
#include "judge/guest.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

judge_rules rules_for_small_worlds(double seconds) {
    judge_rules rules = rules_for_validating(seconds, NULL);
    rules.pass_seconds = seconds;
    rules.in_process = true;
    return rules;
}

double deadline_for(const entrant *entrant, double seconds) {
    const guest *guest = guest_of(entrant->algorithm);
    return guest != NULL && guest->prepare != NULL ? 2 * seconds + 1 : seconds;
}

failure failure_of_ruling(const ruling *ruling) {
    failure made = {.verdict = ruling->verdict, .findings = ruling->findings};
    if (ruling->verdict == VERDICT_FAIL || ruling->verdict == VERDICT_FLAWED) {
        made.kind = ruling->hung ? FAILURE_HUNG : FAILURE_STOPPED;
        made.kind = ruling->ran ? FAILURE_WRONG : made.kind;
        made.findings.faults += made.findings.faults == 0;
        memcpy(made.findings.first, ruling->note, NOTE_BYTES);
    }
    return made;
}

failure failure_of_child(const child_result *child, double seconds) {
    failure made = {.kind = FAILURE_STOPPED, .verdict = VERDICT_FAIL};
    if (child->end == CHILD_TIMED_OUT) {
        made.kind = FAILURE_HUNG;
        add_fault(&made.findings, 0, HANG_NOTE, format_significant(seconds, 4).text);
    } else {
        add_fault(&made.findings, 0, "%s", child->reason);
    }
    return made;
}

typedef struct attempt {
    const node *world;
    const entrant *entrant;
    double seconds;
} attempt;

/* Hundreds of attempts would each repeat whatever the failing code prints. */
static void drop_messages(void) {
    const int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

static void attempt_job(const void *context, void *result) {
    const attempt *self = context;
    drop_messages();
    scenario scenario = {.name = "random", .path = "random", .params = ""};
    error refusal = {0};
    if (scenario_load(&scenario, self->world, &refusal) && scenario.ticks > 0) {
        judge judge;
        judge_open(&judge, &scenario, rules_for_small_worlds(self->seconds));
        const ruling ruling = judge_entrant(&judge, self->entrant);
        *(failure *)result = failure_of_ruling(&ruling);
        judge_close(&judge);
    }
    scenario_free(&scenario);
}

failure attempt_world(const node *world, const entrant *entrant, double seconds) {
    failure result = {0};
    const child_result child = run_in_child(attempt_job, &(attempt){world, entrant, seconds},
                                            &result, sizeof result, deadline_for(entrant, seconds));
    const bool has_result = child.end == CHILD_FINISHED || child.end == CHILD_INTERRUPTED;
    return has_result ? result : failure_of_child(&child, seconds);
}
