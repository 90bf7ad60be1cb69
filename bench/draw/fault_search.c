#include "draw/fault_search.h"

#include "check/judge.h"
#include "external/move_log.h"
#include "util/clock.h"

#include <inttypes.h>
#include <strings.h>

typedef struct searcher {
    fault_search *search;
    drawing *drawing;
    const picture_request *request;
    fault_locator locator;
    const char *remark; /* to end a description with */
} searcher;

static bool is_wanted(const searcher *self, const fault *fault) {
    const picture_request *request = self->request;
    const chosen_fault *chosen = &self->search->chosen;
    if (request->fault_number > 0) {
        return self->search->faults == request->fault_number;
    }
    if (request->fault_kind != NULL) {
        return chosen->number == 0 && strcasecmp(rank_name(request->scenario->problem, fault->rank),
                                                 request->fault_kind) == 0;
    }
    return chosen->number == 0 || fault->rank < chosen->rank;
}

static void hear_fault(void *context, const fault *fault) {
    searcher *self = context;
    fault_search *search = self->search;
    search->faults++;
    if (self->request->map) {
        fault_map_add(&search->map, fault->rank, locate_fault(&self->locator, fault).spot,
                      self->request->window);
    } else if (is_wanted(self, fault)) {
        search->chosen = (chosen_fault){search->faults, fault->rank, fault->tick,
                                        .site = locate_fault(&self->locator, fault)};
        search->chosen.move = fault->move != NULL ? *fault->move : (move){0};
        snprintf(search->chosen.description, NOTE_BYTES, "%.360s%s", fault->description,
                 self->remark);
    }
}

/* Returns whether a later difference between answers could still be the fault to draw. */
static bool wants_more(const searcher *self) {
    const picture_request *request = self->request;
    const chosen_fault *chosen = &self->search->chosen;
    if (chosen->number == 0 || request->fault_number > 0 || request->fault_kind != NULL) {
        return chosen->number == 0;
    }
    bool worse_is_possible = false;
    for (uint32_t rank = MAX_LAWS; rank < chosen->rank; rank++) {
        worse_is_possible |= rank_name(request->scenario->problem, rank) != NULL;
    }
    return worse_is_possible;
}

static void compare_tick(searcher *self, uint32_t tick) {
    drawing *drawing = self->drawing;
    findings found = {0};
    if (!drawing_differs_at(drawing, tick) || !drawing_read(drawing, NULL)) {
        return;
    }
    compare_answers(self->request->scenario, tick, &drawing->answers[0], &drawing->answers[1],
                    &found);
    if (self->search->faults == 0) {
        add_fault(&found, tick, "tick %u: the running totals differ", tick);
    }
}

static void compare_ticks(searcher *self, uint32_t last, double seconds) {
    fault_search *search = self->search;
    const int64_t started_ns = now_ns();
    while (search->last_tick < last && wants_more(self) && !failed(self->drawing->error)) {
        search->out_of_time = search->last_tick > 0 && seconds_since(started_ns) > seconds;
        if (search->out_of_time) {
            return;
        }
        compare_tick(self, ++search->last_tick);
    }
    /* Reading every tick hides the faults of a lazy algorithm. */
    if (search->faults == 0) {
        drawing_restart(self->drawing);
        self->remark = " (only when ticks go unread)";
        compare_tick(self, last);
    }
}

static void judge_loosely(searcher *self) {
    const picture_request *request = self->request;
    const candidate *judged = &request->candidates[1];
    const candidate exact = most_tuned_candidate(request->scenario->problem->id, 1);
    if (!drawing_seek(self->drawing, 0)) {
        return;
    }
    judge judge;
    if (judge_open_against(&judge, request->scenario, &exact)) {
        judge_again(&judge, judged);
        self->search->last_tick = extent_of_judging(&judge, judged).watched_ticks;
    } else {
        fail(self->drawing->error, "%s gave up: %s", exact.name,
             bb_status_text(judge.recording->status));
    }
    judge_close(&judge);
}

static void check_fault_was_found(const searcher *self) {
    const picture_request *request = self->request;
    const fault_search *search = self->search;
    const char *cut_short = search->out_of_time ? " in the time allowed (--timeout)" : "";
    if (search->chosen.number == 0 && request->fault_number > 0) {
        fail(self->drawing->error, "there is no fault %" PRIu64 ": %" PRIu64 " were found%s",
             request->fault_number, search->faults, cut_short);
    } else if (search->chosen.number == 0 && request->fault_kind != NULL) {
        fail(self->drawing->error, "no fault of the kind `%s` was found%s", request->fault_kind,
             cut_short);
    }
}

bool search_faults(fault_search *search, drawing *drawing, uint32_t last, double seconds) {
    const picture_request *request = drawing->request;
    const scenario *scenario = request->scenario;
    searcher self = {search, drawing, request, {.scenario = scenario}, ""};
    search->map.side = scenario->problem->painter->tiled ? 0.25 : 1;
    listen_for_faults(hear_fault, &self);
    if (request->log != NULL) {
        const check_result result =
            judge_log(scenario, request->candidates[0].tolerance, request->log, drawing->error);
        if (result.findings.checked == 0) {
            fail(drawing->error, "%s", result.note);
        }
    } else if (has_tolerance(request->candidates[1].tolerance)) {
        judge_loosely(&self);
    } else {
        compare_ticks(&self, last, seconds);
    }
    listen_for_faults(NULL, NULL);
    fault_locator_free(&self.locator);
    check_fault_was_found(&self);
    return !failed(drawing->error);
}
