
#include "check/answer_set.h"
#include "util/table.h"

static void write_header(const scenario *scenario, FILE *stream) {
    const problem *problem = scenario->problem;
    fputs(scenario->ticks_alike ? "" : "tick,", stream);
    for (const answer_column *column = problem->columns; column->name != NULL; column++) {
        fprintf(stream, "%s%c", column->name, column[1].name != NULL ? ',' : '\n');
    }
}

static void add_record(text *line, const scenario *scenario, const void *record) {
    const answer_column *columns = scenario->problem->columns;
    cell cells[MAX_ANSWER_COLUMNS] = {0};
    scenario->problem->to_cells(record, cells);
    for (size_t i = 0; columns[i].name != NULL; i++) {
        if (columns[i].type == CELL_KIND && !cells[i].empty) {
            add_csv_text(line, kind_name(scenario, (uint64_t)cells[i].value));
        } else {
            write_cell(line, scenario, &columns[i], cells[i]);
        }
        text_add_char(line, columns[i + 1].name != NULL ? ',' : '\n');
    }
}

static void write_tick(const scenario *scenario, uint32_t tick, const answer_set *answers,
                       FILE *stream) {
    text line = {0};
    for (size_t i = 0; i < answers->count; i++) {
        text_clear(&line);
        if (!scenario->ticks_alike) {
            text_format(&line, "%u,", tick);
        }
        add_record(&line, scenario, answer_at(answers, i));
        fputs(text_string(&line), stream);
    }
    text_free(&line);
}

bool write_trace(const scenario *scenario, const candidate *candidate, FILE *stream, error *error) {
    const uint32_t last = scenario->ticks_alike ? 1 : total_ticks(scenario);
    if (!check_supported(scenario, candidate, error)) {
        return false;
    }
    write_header(scenario, stream);
    answer_set answers = {0};
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, NULL, &simulation);
    for (uint32_t tick = 1; tick <= last && status == BB_OK && !ferror(stream); tick++) {
        status = read_answers_at(&answers, scenario, simulation, tick);
        if (status == BB_OK) {
            write_tick(scenario, tick, &answers, stream);
        }
    }
    bb_destroy(simulation);
    answer_set_free(&answers);
    return status == BB_OK ||
           fail(error, "%s gave up: %s", candidate->name, bb_status_text(status));
}
