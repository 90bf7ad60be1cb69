#include "judge/leeway.h"

static void add_broken_law(const hearing *hearing, const void *got, const char *law) {
    text fault = {0};
    write_object(&fault, hearing->scenario, got);
    text_format(&fault, ": %s; got ", law);
    write_answer(&fault, hearing->scenario, got);
    add_fault(hearing->findings, hearing->tick, "tick %u, %s", hearing->tick, text_string(&fault));
    text_free(&fault);
}

void hear_each_object(const hearing *hearing, objection object) {
    const problem *problem = hearing->scenario->problem;
    const void *last = NULL;
    for (frame_walk walk = {0}; next_in_both(&walk, problem, &hearing->expected, &hearing->got);) {
        const bool repeated =
            walk.got != NULL && last != NULL && problem->compare(last, walk.got) == 0;
        const char *reason =
            repeated ? "it is answered twice" : object(hearing, walk.expected, walk.got);
        last = walk.got != NULL ? walk.got : last;
        if (reason != NULL && (reason[0] == '\0' || walk.got == NULL)) {
            add_wrong_answer(hearing->scenario, hearing->tick, walk.expected, walk.got,
                             hearing->findings);
        } else if (reason != NULL) {
            add_broken_law(hearing, walk.got, reason);
        }
    }
}

static bb_status read_at(bb_simulation *simulation, const hearing *hearing, frame *frame) {
    const bb_status status = bb_step(simulation, (uint32_t)(hearing->tick - bb_tick(simulation)));
    return status == BB_OK ? read_frame(frame, hearing->scenario->problem, simulation, NULL)
                           : status;
}

static bb_status hear_tick(hearing *hearing, uint32_t tick, bb_simulation *exact,
                           bb_simulation *judged) {
    const frame spare = hearing->before;
    hearing->before = hearing->got;
    hearing->got = spare;
    hearing->tick = tick;
    bb_status status = read_at(exact, hearing, &hearing->expected);
    status = status == BB_OK ? read_at(judged, hearing, &hearing->got) : status;
    if (status == BB_OK) {
        hearing->findings->checked += hearing->expected.count;
        hearing->scenario->problem->compare_loosely(hearing);
    }
    return status;
}

bb_status compare_loosely(const judge *judge, const entrant *entrant, bool watching,
                          findings *findings) {
    hearing hearing = {
        .scenario = judge->scenario, .leeway = entrant->leeway, .findings = findings};
    bb_simulation *exact = NULL;
    bb_simulation *judged = NULL;
    bb_status status = start_simulation(judge->scenario, &judge->witness, NULL, &exact);
    status = status == BB_OK ? start_simulation(judge->scenario, entrant, NULL, &judged) : status;
    const uint32_t watched = watching ? extent_of_judging(judge, entrant).watched_ticks : 0;
    for (uint32_t tick = 1; tick <= watched && status == BB_OK; tick++) {
        status = hear_tick(&hearing, tick, exact, judged);
    }
    /* A law ties each tick to the one before, so it cannot jump to the last. */
    if (status == BB_OK && hearing.tick < judge->tape->last && !entrant->leeway.laws) {
        status = hear_tick(&hearing, judge->tape->last, exact, judged);
    }
    bb_destroy(exact);
    bb_destroy(judged);
    frame_free(&hearing.expected);
    frame_free(&hearing.got);
    frame_free(&hearing.before);
    return status;
}
