#include "random/attempt.h"

#include "check/external_algorithm.h"
#include "util/number.h"

#include <fcntl.h>
#include <unistd.h>

judge_rules rules_for_small_worlds(double seconds) {
    judge_rules rules = rules_for_validating(seconds, NULL);
    rules.run_seconds = seconds;
    rules.in_process = true;
    return rules;
}

double deadline_for(const candidate *candidate, double seconds) {
    return is_program(candidate->algorithm) ? 2 * seconds + 1 : seconds;
}

failure failure_of_result(const check_result *result) {
    failure made = {.verdict = result->verdict, .findings = result->findings};
    if (result->verdict == VERDICT_FAIL || result->verdict == VERDICT_FLAWED) {
        made.kind = result->hung ? FAILURE_HUNG : FAILURE_STOPPED;
        made.kind = result->ran ? FAILURE_WRONG : made.kind;
        made.findings.faults += made.findings.faults == 0;
        memcpy(made.findings.first, result->note, NOTE_BYTES);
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
    const problem_table *problems;
    const node *world;
    const candidate *candidate;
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
    scenario scenario = {
        .name = "random", .path = "random", .params = "", .problems = self->problems};
    error refusal = {0};
    if (scenario_load(&scenario, self->world, &refusal) && scenario.ticks > 0) {
        judge judge;
        judge_open(&judge, &scenario, rules_for_small_worlds(self->seconds));
        const check_result judged = judge_candidate(&judge, self->candidate);
        *(failure *)result = failure_of_result(&judged);
        judge_close(&judge);
    }
    scenario_free(&scenario);
}

failure attempt_world(const problem_table *problems, const node *world, const candidate *candidate,
                      double seconds) {
    failure result = {0};
    const child_result child =
        run_in_child_within(attempt_job, &(attempt){problems, world, candidate, seconds}, &result,
                            sizeof result, own_time_limit(deadline_for(candidate, seconds)));
    const bool has_result = child.end == CHILD_FINISHED || child.end == CHILD_INTERRUPTED;
    return has_result ? result : failure_of_child(&child, seconds);
}
