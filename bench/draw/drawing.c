#include "draw/drawing.h"

#include "check/recording.h"
#include "scenario/schedule.h"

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
        answer_set *answers = &drawing->answers[i];
        bb_status status = read_answers(answers, problem, drawing->simulations[i], area);
        /* Traces, and some plug-ins, can give only all their answers. */
        if (status == BB_UNSUPPORTED && area != NULL) {
            status = read_answers(answers, problem, drawing->simulations[i], NULL);
        }
        check_status(drawing, i, status);
    }
    return !failed(drawing->error);
}

void drawing_restart(drawing *drawing) {
    for (size_t i = 0; i < MAX_PANELS; i++) {
        bb_destroy(drawing->simulations[i]);
        drawing->simulations[i] = NULL;
    }
}

void drawing_close(drawing *drawing) {
    drawing_restart(drawing);
    for (size_t i = 0; i < MAX_PANELS; i++) {
        answer_set_free(&drawing->answers[i]);
    }
}

bool drawing_differs_at(drawing *drawing, uint32_t tick) {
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
