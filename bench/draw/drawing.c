#include "draw/drawing.h"

#include "check/recording.h"
#include "util/clock.h"

static bool check_status(const studio *studio, size_t index, bb_status status) {
    return status == BB_OK || fail(studio->error, "%s gave up: %s",
                                   studio->request->candidates[index].name, bb_status_text(status));
}

static bool start(studio *studio, size_t index) {
    const scenario *scenario = studio->request->scenario;
    const candidate *candidate = &studio->request->candidates[index];
    if (!check_supported(scenario, candidate, studio->error)) {
        return false;
    }
    bb_destroy(studio->simulations[index]);
    return check_status(studio, index,
                        start_simulation(scenario, candidate, NULL, &studio->simulations[index]));
}

bool studio_seek(studio *studio, uint32_t tick) {
    for (size_t i = 0; i < studio->request->candidate_count && !failed(studio->error); i++) {
        bb_simulation **simulation = &studio->simulations[i];
        if ((*simulation != NULL && bb_tick(*simulation) <= tick) || start(studio, i)) {
            check_status(studio, i, bb_step(*simulation, (uint32_t)(tick - bb_tick(*simulation))));
        }
    }
    return !failed(studio->error);
}

bool studio_read(studio *studio, const bb_area *area) {
    const problem *problem = studio->request->scenario->problem;
    for (size_t i = 0; i < studio->request->candidate_count && !failed(studio->error); i++) {
        check_status(studio, i,
                     read_answers(&studio->answers[i], problem, studio->simulations[i], area));
    }
    return !failed(studio->error);
}

static void end_simulations(studio *studio) {
    for (size_t i = 0; i < MAX_PANELS; i++) {
        bb_destroy(studio->simulations[i]);
        studio->simulations[i] = NULL;
    }
}

void studio_close(studio *studio) {
    end_simulations(studio);
    for (size_t i = 0; i < MAX_PANELS; i++) {
        answer_set_free(&studio->answers[i]);
    }
}

static bool differ_at(studio *studio, uint32_t tick) {
    const picture_request *request = studio->request;
    snapshot snapshots[MAX_PANELS];
    studio_seek(studio, tick);
    for (size_t i = 0; i < MAX_PANELS && !failed(studio->error); i++) {
        check_status(
            studio, i,
            take_snapshot(&snapshots[i], request->scenario->problem, studio->simulations[i]));
    }
    const bool first_counts = request->candidates[0].algorithm->counters != NULL;
    return !failed(studio->error) &&
           !snapshots_agree(&snapshots[0], &snapshots[1], &request->candidates[first_counts]);
}

/* Both frames are sorted, so the fault is where their common start ends. */
static void pick_records(const problem *problem, const answer_set *expected, const answer_set *got,
                         first_fault *fault) {
    size_t i = 0;
    while (i < expected->count && i < got->count &&
           memcmp(answer_at(expected, i), answer_at(got, i), got->record_size) == 0) {
        i++;
    }
    const void *right = i < expected->count ? answer_at(expected, i) : NULL;
    const void *given = i < got->count ? answer_at(got, i) : NULL;
    const int order = right != NULL && given != NULL ? problem->compare(right, given) : 0;
    fault->expected = order <= 0 ? right : NULL;
    fault->got = order >= 0 ? given : NULL;
}

static first_fault describe(studio *studio, uint32_t tick, const char *remark) {
    const scenario *scenario = studio->request->scenario;
    first_fault fault = {.found = true, .tick = tick};
    findings findings = {0};
    if (studio_read(studio, NULL)) {
        compare_answers(scenario, tick, &studio->answers[0], &studio->answers[1], &findings);
        pick_records(scenario->problem, &studio->answers[0], &studio->answers[1], &fault);
    }
    add_fault(&findings, tick, "tick %u: the running totals differ", tick);
    snprintf(fault.description, sizeof fault.description, "%.340s%s", findings.first, remark);
    return fault;
}

first_fault find_first_fault(studio *studio, uint32_t last, double seconds) {
    const int64_t started_ns = now_ns();
    for (uint32_t tick = 1; tick <= last && !failed(studio->error); tick++) {
        if (differ_at(studio, tick)) {
            return describe(studio, tick, "");
        }
        if (seconds_since(started_ns) > seconds) {
            return (first_fault){.tick = tick, .out_of_time = tick < last};
        }
    }
    /* Reading every tick hides the faults of a lazy algorithm. */
    end_simulations(studio);
    return differ_at(studio, last) ? describe(studio, last, " (only when ticks go unread)")
                                   : (first_fault){.tick = last};
}
