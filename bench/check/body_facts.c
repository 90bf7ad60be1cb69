#include "check/body_facts.h"

#include "check/answer_set.h"
#include "yaml/fields.h"

#include <stdlib.h>

typedef struct body_fact {
    place place;
    uint32_t tick;
    size_t body;
    bool stated[MAX_ANSWER_COLUMNS];
    cell cells[MAX_ANSWER_COLUMNS];
} body_fact;

static bool check_fact_keys(const scenario *scenario, const node *entry, error *error) {
    const problem *problem = scenario->problem;
    text keys = {0};
    text_add(&keys, scenario->ticks_alike ? "when" : "when tick");
    for (const answer_column *column = problem->columns; column->name != NULL; column++) {
        text_format(&keys, " %s", column->name);
    }
    check_keys(error, entry, text_string(&keys));
    text_free(&keys);
    return !failed(error);
}

static body_fact read_fact(const scenario *scenario, const node *entry, error *error) {
    const problem *problem = scenario->problem;
    body_fact fact = {.place = entry->place};
    if (!check_fact_keys(scenario, entry, error)) {
        return fact;
    }
    const uint32_t last = scenario->ticks_alike ? 1 : total_ticks(scenario);
    fact.tick = (uint32_t)as_integer(error, child(entry, "tick"), last, 1, MAX_TICKS);
    fact.body = (size_t)as_integer(error, required(error, entry, "body"), 0, 0,
                                   (int64_t)scenario->number_count - 1);
    bool states_something = false;
    for (size_t i = 0; problem->columns[i].name != NULL; i++) {
        const node *value = child(entry, problem->columns[i].name);
        fact.cells[i] = problem->columns[i].identifies ? cell_of((int64_t)fact.body) : empty_cell();
        if (value != NULL && !problem->columns[i].identifies) {
            const char *written = node_is_null(value) ? "" : as_text(error, value, "");
            fact.cells[i] = read_cell(scenario, &problem->columns[i], written, value->place, error);
            fact.stated[i] = states_something = true;
        }
    }
    for (size_t i = 0; problem->columns[i].name != NULL; i++) {
        if (fact.stated[i]) {
            restore_fraction(scenario, fact.cells, i, child(entry, problem->columns[i].name)->text);
        }
    }
    if (!states_something) {
        fail_at(error, entry->place, "this names a body, but expects nothing of it");
    }
    return fact;
}

void check_body_facts_form(const scenario *scenario, error *error) {
    for (size_t i = 0; i < scenario->expect->count; i++) {
        read_fact(scenario, scenario->expect->children[i], error);
    }
}

static void write_stated(text *out, const scenario *scenario, const answer_column *column,
                         cell value) {
    text_format(out, "%s=%s", column->name, value.empty ? "null" : "");
    write_cell(out, scenario, column, value);
}

static void check_fact(const scenario *scenario, const body_fact *fact, const void *record,
                       findings *findings) {
    const answer_column *columns = scenario->problem->columns;
    cell cells[MAX_ANSWER_COLUMNS] = {0};
    scenario->problem->to_cells(record, cells);
    for (size_t i = 0; columns[i].name != NULL; i++) {
        if (fact->stated[i] && !same_cell(fact->cells[i], cells[i])) {
            text sides = {0};
            write_stated(&sides, scenario, &columns[i], fact->cells[i]);
            text_add(&sides, ", got ");
            write_stated(&sides, scenario, &columns[i], cells[i]);
            add_fault(findings, fact->tick, "%s: tick %u, body %zu: expected %s",
                      fact_label(fact->place).text, fact->tick, fact->body, text_string(&sides));
            text_free(&sides);
            return;
        }
    }
}

static int by_tick_and_line(const void *left, const void *right) {
    const body_fact *a = left;
    const body_fact *b = right;
    const int order = compare_numbers(a->tick, b->tick);
    return order != 0 ? order : compare_numbers(a->place.line, b->place.line);
}

/* The answers are in order of body, but a number that is not in use has none. */
static const void *find_body(const problem *problem, const answer_set *answers, size_t body) {
    cell cells[MAX_ANSWER_COLUMNS] = {cell_of((int64_t)body)};
    void *wanted = must_allocate(1, bb_record_size(problem->id));
    problem->from_cells(cells, wanted);
    const void *found = answers->count == 0 ? NULL
                                            : bsearch(wanted, answers->records, answers->count,
                                                      answers->record_size, problem->compare);
    free(wanted);
    return found;
}

void check_body_facts(const scenario *scenario, const candidate *candidate, findings *findings) {
    const size_t count = scenario->expect->count;
    body_fact *facts = must_allocate(count, sizeof *facts);
    for (size_t i = 0; i < count; i++) {
        facts[i] = read_fact(scenario, scenario->expect->children[i], &(error){0});
    }
    qsort(facts, count, sizeof *facts, by_tick_and_line);
    answer_set answers = {0};
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, NULL, &simulation);
    for (const body_fact *fact = facts; fact < facts + count; fact++) {
        if (status == BB_OK && fact->tick > bb_tick(simulation)) {
            status = read_answers_at(&answers, scenario, simulation, fact->tick);
        }
        findings->checked++;
        const void *record = find_body(scenario->problem, &answers, fact->body);
        if (status != BB_OK) {
            add_fault(findings, fact->tick, "%s: no answer (%s)", fact_label(fact->place).text,
                      bb_status_text(status));
        } else if (record == NULL) {
            add_fault(findings, fact->tick, "%s: tick %u: there is no body %zu",
                      fact_label(fact->place).text, fact->tick, fact->body);
        } else {
            check_fact(scenario, fact, record, findings);
        }
    }
    bb_destroy(simulation);
    answer_set_free(&answers);
    free(facts);
}
