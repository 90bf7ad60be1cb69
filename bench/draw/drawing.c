#include "draw/drawing.h"

#include "check/recording.h"
#include "scenario/schedule.h"
#include "util/clock.h"

static bool check_status(const drawing *drawing, size_t index, bb_status status) {
    return status == BB_OK ||
           fail(drawing->error, "%s gave up: %s", drawing->request->candidates[index].name,
                bb_status_text(status));
}

static bool start(drawing *drawing, size_t index) {
    const scenario *scenario = drawing->request->scenario;
    const candidate *candidate = &drawing->request->candidates[index];
    if (!check_supported(scenario, candidate, drawing->error)) {
        return false;
    }
    bb_destroy(drawing->simulations[index]);
    return check_status(drawing, index,
                        start_simulation(scenario, candidate, NULL, &drawing->simulations[index]));
}

bool drawing_seek(drawing *drawing, uint32_t tick) {
    for (size_t i = 0; i < drawing->request->candidate_count && !failed(drawing->error); i++) {
        bb_simulation **simulation = &drawing->simulations[i];
        if ((*simulation != NULL && bb_tick(*simulation) <= tick) || start(drawing, i)) {
            check_status(drawing, i,
                         step_scenario_to(drawing->request->scenario, *simulation, tick));
        }
    }
    return !failed(drawing->error);
}

bool drawing_read(drawing *drawing, const bb_area *area) {
    const problem *problem = drawing->request->scenario->problem;
    for (size_t i = 0; i < drawing->request->candidate_count && !failed(drawing->error); i++) {
        check_status(drawing, i,
                     read_answers(&drawing->answers[i], problem, drawing->simulations[i], area));
    }
    return !failed(drawing->error);
}

static void end_simulations(drawing *drawing) {
    for (size_t i = 0; i < MAX_PANELS; i++) {
        bb_destroy(drawing->simulations[i]);
        drawing->simulations[i] = NULL;
    }
}

void drawing_close(drawing *drawing) {
    end_simulations(drawing);
    for (size_t i = 0; i < MAX_PANELS; i++) {
        answer_set_free(&drawing->answers[i]);
    }
}

static bool differ_at(drawing *drawing, uint32_t tick) {
    const picture_request *request = drawing->request;
    snapshot snapshots[MAX_PANELS];
    drawing_seek(drawing, tick);
    for (size_t i = 0; i < MAX_PANELS && !failed(drawing->error); i++) {
        check_status(
            drawing, i,
            take_snapshot(&snapshots[i], request->scenario->problem, drawing->simulations[i]));
    }
    const bool first_counts = request->candidates[0].algorithm->counters != NULL;
    return !failed(drawing->error) &&
           !snapshots_agree(&snapshots[0], &snapshots[1], &request->candidates[first_counts]);
}

/* Both sets of answers are sorted, so the fault is where they first differ. */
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

static first_fault describe(drawing *drawing, uint32_t tick, const char *remark) {
    const scenario *scenario = drawing->request->scenario;
    first_fault fault = {.found = true, .tick = tick};
    findings findings = {0};
    if (drawing_read(drawing, NULL)) {
        compare_answers(scenario, tick, &drawing->answers[0], &drawing->answers[1], &findings);
        pick_records(scenario->problem, &drawing->answers[0], &drawing->answers[1], &fault);
    }
    add_fault(&findings, tick, "tick %u: the running totals differ", tick);
    snprintf(fault.description, sizeof fault.description, "%.340s%s", findings.first, remark);
    return fault;
}

first_fault find_first_fault(drawing *drawing, uint32_t last, double seconds) {
    const int64_t started_ns = now_ns();
    for (uint32_t tick = 1; tick <= last && !failed(drawing->error); tick++) {
        if (differ_at(drawing, tick)) {
            return describe(drawing, tick, "");
        }
        if (seconds_since(started_ns) > seconds) {
            return (first_fault){.tick = tick, .out_of_time = tick < last};
        }
    }
    /* Reading every tick hides the faults of a lazy algorithm. */
    end_simulations(drawing);
    return differ_at(drawing, last) ? describe(drawing, last, " (only when ticks go unread)")
                                    : (first_fault){.tick = last};
}
