#include "check/contact_facts.h"

#include "check/answer_set.h"
#include "internal/geometry.h"
#include "yaml/fields.h"

#include <stdlib.h>

typedef struct contact_fact {
    const node *entry;
    uint32_t tick;
    int64_t count; /* of all contacts; -1 for a fact about one */
    bool hit;
    cell cells[MAX_ANSWER_COLUMNS]; /* empty where the fact is silent */
} contact_fact;

static void check_fact_keys(const scenario *scenario, const node *entry, error *error) {
    text keys = {0};
    text_format(&keys, "when tick %s hit", scenario->problem->count_key);
    for (const answer_column *column = scenario->problem->columns; column->name != NULL; column++) {
        text_format(&keys, " %s", column->name);
    }
    check_keys(error, entry, text_string(&keys));
    text_free(&keys);
}

static void read_contact(const scenario *scenario, contact_fact *fact, error *error) {
    const node *entry = fact->entry;
    const answer_column *columns = scenario->problem->columns;
    const node *detail = NULL;
    for (size_t i = 0; columns[i].name != NULL; i++) {
        const node *value = child(entry, columns[i].name);
        if (columns[i].identifies) {
            fact->cells[i] = cell_of(as_integer(error, required(error, entry, columns[i].name), 0,
                                                0, (int64_t)scenario->number_count - 1));
            if (i > 0 && fact->cells[i].value <= fact->cells[i - 1].value) {
                fail_at(error, entry->place, "`%s` must be less than `%s`", columns[i - 1].name,
                        columns[i].name);
            }
        } else if (value != NULL) {
            fact->cells[i] = cell_of(as_integer(error, value, 0, INT32_MIN, INT32_MAX));
            detail = value;
        } else {
            fact->cells[i] = empty_cell();
        }
    }
    const node *hit = detail != NULL ? child(entry, "hit") : required(error, entry, "hit");
    fact->hit = as_boolean(error, hit, true);
    if (detail != NULL && !fact->hit) {
        fail_at(error, detail->key_place, "without a hit there is no `%s`", detail->key);
    }
}

static contact_fact read_fact(const scenario *scenario, const node *entry, error *error) {
    const node *tick = child(entry, "tick");
    const node *count = child(entry, scenario->problem->count_key);
    contact_fact fact = {.entry = entry};
    check_fact_keys(scenario, entry, error);
    fact.tick = (uint32_t)as_integer(error, tick, bb_max(total_ticks(scenario), 1), 1, MAX_TICKS);
    fact.count = count != NULL ? as_integer(error, count, 0, 0, INT64_MAX) : -1;
    if (count == NULL) {
        read_contact(scenario, &fact, error);
    } else if (entry->count > 1U + (tick != NULL)) {
        fail_at(error, count->key_place,
                "`%s` counts a whole tick, and goes with `tick` alone; make this two facts",
                count->key);
    }
    return fact;
}

void check_contact_facts_form(const scenario *scenario, error *error) {
    for (size_t i = 0; i < scenario->expect->count; i++) {
        read_fact(scenario, scenario->expect->children[i], error);
    }
}

static bool has_stated_cells(const problem *problem, const contact_fact *fact, const void *record) {
    cell cells[MAX_ANSWER_COLUMNS] = {0};
    problem->to_cells(record, cells);
    bool same = true;
    for (size_t i = 0; problem->columns[i].name != NULL; i++) {
        same &= fact->cells[i].empty || same_cell(fact->cells[i], cells[i]);
    }
    return same;
}

/* Describes how the answers break the fact, if they do. */
static void check_contact(const scenario *scenario, const contact_fact *fact,
                          const answer_set *answers, text *fault) {
    const problem *problem = scenario->problem;
    void *wanted = must_allocate(1, bb_record_size(problem->id));
    problem->from_cells(fact->cells, wanted);
    const void *found = answers->count == 0 ? NULL
                                            : bsearch(wanted, answers->records, answers->count,
                                                      answers->record_size, problem->compare);
    if (fact->hit != (found != NULL) || (found && !has_stated_cells(problem, fact, found))) {
        text_add(fault, ", ");
        write_object(fault, scenario, wanted);
        text_add(fault, fact->hit ? ": expected a hit" : ": expected no hit");
        for (size_t i = 0; problem->columns[i].name != NULL; i++) {
            if (!problem->columns[i].identifies && !fact->cells[i].empty) {
                text_format(fault, " %s=%lld", problem->columns[i].name,
                            (long long)fact->cells[i].value);
            }
        }
        text_add(fault, ", got ");
        write_answer(fault, scenario, found);
    }
    free(wanted);
}

static int by_tick_and_line(const void *left, const void *right) {
    const contact_fact *a = left;
    const contact_fact *b = right;
    return a->tick != b->tick ? compare_numbers(a->tick, b->tick)
                              : compare_numbers(a->entry->place.line, b->entry->place.line);
}

static void check_fact(const scenario *scenario, const contact_fact *fact,
                       const answer_set *answers, bb_status status, findings *findings) {
    text fault = {0};
    if (status != BB_OK) {
        text_format(&fault, ": no answer (%s)", bb_status_text(status));
    } else if (fact->count < 0) {
        check_contact(scenario, fact, answers, &fault);
    } else if ((uint64_t)fact->count != answers->count) {
        text_format(&fault, ": expected %s=%lld, got %zu", scenario->problem->count_key,
                    (long long)fact->count, answers->count);
    }
    findings->checked++;
    if (fault.length > 0) {
        add_fault(findings, fact->tick, "%s: tick %u%s", fact_label(fact->entry->place).text,
                  fact->tick, text_string(&fault));
    }
    text_free(&fault);
}

void check_contact_facts(const scenario *scenario, const candidate *candidate, findings *findings) {
    const node *expect = scenario->expect;
    contact_fact *facts = must_allocate(expect->count, sizeof *facts);
    for (size_t i = 0; i < expect->count; i++) {
        facts[i] = read_fact(scenario, expect->children[i], &(error){0});
    }
    qsort(facts, expect->count, sizeof *facts, by_tick_and_line);
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, NULL, &simulation);
    answer_set answers = {0};
    for (size_t i = 0; i < expect->count; i++) {
        if (status == BB_OK && facts[i].tick > bb_tick(simulation)) {
            status = read_answers_at(&answers, scenario, simulation, facts[i].tick);
        }
        check_fact(scenario, &facts[i], &answers, status, findings);
    }
    answer_set_free(&answers);
    bb_destroy(simulation);
    free(facts);
}

bool every_contact_is_a_hit(const void *record) {
    (void)record;
    return true;
}

void classify_contact(const scenario *scenario, const void *expected, const void *got,
                      uint64_t kinds[FAULT_KIND_COUNT]) {
    (void)scenario;
    kinds[FAULT_MISSED] += got == NULL;
    kinds[FAULT_FALSE_HIT] += expected == NULL;
}
