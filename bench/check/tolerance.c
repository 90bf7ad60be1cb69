#include "check/tolerance.h"

#include <stdlib.h>

static void add_broken_law(const tick_comparison *comparison, const void *got, const char *law) {
    text fault = {0};
    write_object(&fault, comparison->scenario, got);
    text_format(&fault, ": %s; got ", law);
    write_answer(&fault, comparison->scenario, got);
    add_fault(comparison->findings, comparison->tick, "tick %u, %s", comparison->tick,
              text_string(&fault));
    text_free(&fault);
}

void add_answer_breach(const tick_comparison *comparison, const void *got, uint32_t law,
                       const char *how) {
    text fault = {0};
    write_object(&fault, comparison->scenario, got);
    text_format(&fault, ": %s; got ", how);
    write_answer(&fault, comparison->scenario, got);
    add_breach(comparison->findings, comparison->scenario, comparison->tolerance,
               (breach){.law = law, .tick = comparison->tick, .answer = got}, "tick %u, %s",
               comparison->tick, text_string(&fault));
    text_free(&fault);
}

const char *reject_answer(const tick_comparison *comparison, const void *expected,
                          const void *got) {
    if (!comparison->tolerance.laws) {
        return JUST_WRONG;
    }
    const scenario *scenario = comparison->scenario;
    const breach unmatched = {.law = got == NULL ? LAW_MISSING : LAW_SURPLUS,
                              .tick = comparison->tick,
                              .answer = got == NULL ? expected : got};
    text object = {0};
    text cause = {0};
    write_object(&object, scenario, unmatched.answer);
    /* Finding a cause can take a run, which a law that may be waived must not cost each time. */
    if (needs_description(comparison->findings) && comparison->findings->waived == 0 &&
        scenario->problem->explain != NULL) {
        scenario->problem->explain(scenario, comparison->tick, expected, got, &cause);
    }
    add_breach(comparison->findings, scenario, comparison->tolerance, unmatched,
               "tick %u, %s: %s%s%s", comparison->tick, text_string(&object),
               got == NULL ? "it has no answer" : "it should have no answer",
               cause.length > 0 ? "; " : "", text_string(&cause));
    text_free(&object);
    text_free(&cause);
    return NULL;
}

void compare_each_object(const tick_comparison *comparison, answer_check object) {
    const problem *problem = comparison->scenario->problem;
    const void *last = NULL;
    for (answer_walk walk = {0};
         next_in_both(&walk, problem, &comparison->expected, &comparison->got);) {
        const bool repeated =
            walk.got != NULL && last != NULL && problem->compare(last, walk.got) == 0;
        const char *reason =
            repeated ? "it is answered twice" : object(comparison, walk.expected, walk.got);
        last = walk.got != NULL ? walk.got : last;
        if (reason != NULL && (reason[0] == '\0' || walk.got == NULL)) {
            add_wrong_answer(comparison->scenario, comparison->tick, walk.expected, walk.got,
                             comparison->findings);
        } else if (reason != NULL) {
            add_broken_law(comparison, walk.got, reason);
        }
    }
}

static bb_status compare_tick(tick_comparison *comparison, const scenario *now, uint32_t tick,
                              bb_simulation *exact, bb_simulation *judged) {
    comparison->scenario = now;
    const problem *problem = comparison->scenario->problem;
    const answer_set spare = comparison->before;
    comparison->before = comparison->got;
    comparison->got = spare;
    comparison->tick = tick;
    bb_status status = read_answers_at(&comparison->expected, comparison->scenario, exact, tick);
    status = status == BB_OK ? read_answers_at(&comparison->got, comparison->scenario, judged, tick)
                             : status;
    if (status == BB_OK) {
        comparison->findings->checked += comparison->expected.count;
        comparison->findings->given += comparison->got.count;
        problem->compare_loosely(comparison);
    }
    return status;
}

bb_status compare_loosely(const judge *judge, const candidate *candidate, bool watching,
                          findings *findings) {
    void *kept = NULL;
    tick_comparison comparison = {judge->scenario, candidate->tolerance, .findings = findings,
                                  .kept = &kept};
    live_world live = {0};
    bb_simulation *exact = NULL;
    bb_simulation *judged = NULL;
    bb_status status = start_simulation(judge->scenario, &judge->fastest_match, NULL, &exact);
    status = status == BB_OK ? start_simulation(judge->scenario, candidate, NULL, &judged) : status;
    const uint32_t watched = watching ? extent_of_judging(judge, candidate).watched_ticks : 0;
    for (uint32_t tick = 1; tick <= watched && status == BB_OK; tick++) {
        status = compare_tick(&comparison, scenario_at(&live, judge->scenario, tick), tick, exact,
                              judged);
    }
    /* A law ties each tick to the one before, so it cannot jump to the last. */
    if (status == BB_OK && comparison.tick < judge->recording->last && !candidate->tolerance.laws) {
        const uint32_t last = judge->recording->last;
        status = compare_tick(&comparison, scenario_at(&live, judge->scenario, last), last, exact,
                              judged);
    }
    free(kept);
    live_world_free(&live);
    bb_destroy(exact);
    bb_destroy(judged);
    answer_set_free(&comparison.expected);
    answer_set_free(&comparison.got);
    answer_set_free(&comparison.before);
    return status;
}
