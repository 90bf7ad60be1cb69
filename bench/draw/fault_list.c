#include "draw/fault_list.h"

#include "util/file.h"
#include "util/table.h"

#include <inttypes.h>

enum {
    LISTING_TIMEOUTS = 10 /* how long one algorithm's list may take */
};

void write_fault_list_header(FILE *stream) {
    fputs("scenario,params,algorithm,fault,kind,tick,row,x,y,w,h,description\n", stream);
}

static void add_text_cell(text *line, const char *cell) {
    add_csv_text(line, cell);
    text_add_char(line, ',');
}

static void add_count_cell(text *line, uint64_t count) {
    text_format(line, count > 0 ? "%" PRIu64 "," : ",", count);
}

static void write_fault(void *context, const fault *fault) {
    fault_list *list = context;
    const scenario *scenario = list->locator.scenario;
    text *line = &list->line;
    text_clear(line);
    add_text_cell(line, scenario->name);
    add_text_cell(line, scenario->params);
    add_text_cell(line, list->algorithm);
    add_count_cell(line, ++list->count);
    add_text_cell(line, rank_name(scenario->problem, fault->rank));
    add_count_cell(line, fault->tick);
    add_count_cell(line, fault->row);
    const rect spot = locate_fault(&list->locator, fault).spot;
    const double lengths[] = {spot.x, spot.y, spot.w, spot.h};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        if (!is_empty(spot)) {
            text_add(line, format_pixels(llround(lengths[i] * painter_unit(scenario))).text);
        }
        text_add_char(line, ',');
    }
    add_csv_text(line, fault->description);
    fprintf(list->stream, "%s\n", text_string(line));
}

void fault_list_begin(fault_list *list, FILE *stream, const scenario *scenario,
                      const char *algorithm) {
    *list = (fault_list){stream, algorithm, .locator = {.scenario = scenario}};
    listen_for_faults(write_fault, list);
}

void fault_list_end(fault_list *list) {
    listen_for_faults(NULL, NULL);
    fault_locator_free(&list->locator);
    text_free(&list->line);
}

typedef struct listing {
    const judge *judge;
    const check_result *result;
    FILE *file;
} listing;

static void listing_job(const void *context, void *outcome) {
    const listing *self = context;
    const scenario *scenario = self->judge->scenario;
    fault_list list;
    fault_list_begin(&list, self->file, scenario, self->result->candidate.name);
    if (self->result->ran) {
        judge_again(self->judge, &self->result->candidate);
    }
    if (list.count == 0 && self->result->ran && self->judge->broken_facts.faults > 0) {
        scenario->problem->check_expect(scenario, &self->judge->reference, &(findings){0});
    }
    /* A crash or a hang is a fault too, and so is one that did not happen a second time. */
    if (list.count == 0) {
        add_fault(&(findings){0}, self->result->findings.first_tick, "%s", self->result->note);
    }
    fault_list_end(&list);
    flush_temporary_file(self->file, outcome);
}

bool list_faults(const judge *judge, const check_result *result, FILE *stream, error *error) {
    if (result->verdict != VERDICT_FAIL && result->verdict != VERDICT_FLAWED) {
        return true;
    }
    listing job = {judge, result, open_temporary_file(error)};
    if (job.file == NULL) {
        return false;
    }
    const child_result child = run_in_child(listing_job, &job, error, sizeof *error,
                                            LISTING_TIMEOUTS * judge->rules.row_seconds);
    if (child.end == CHILD_TIMED_OUT) {
        fail(error, "listing the faults of %s took too long; use fewer ticks or a longer --timeout",
             result->candidate.name);
    } else if (child.end == CHILD_FAILED) {
        fail(error, "listing the faults of %s %s", result->candidate.name, child.reason);
    } else if (child.end == CHILD_FINISHED && !failed(error)) {
        copy_temporary_file(job.file, stream);
    }
    fclose(job.file);
    return !failed(error);
}
