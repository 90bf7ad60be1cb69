#include "check/result_table.h"

#include "util/number.h"

#include <inttypes.h>
#include <stdlib.h>

table check_results_table(void) {
    return table_create(
        CHECK_RESULT_COLUMNS
        ",#hits,checked_against,#checked_ticks,#watched_ticks,broken_law,note," LAW_COLUMNS);
}

void add_count_if(table *table, bool known, uint64_t count) {
    if (known) {
        table_add_count(table, count);
    } else {
        table_add(table, "");
    }
}

void add_common_cells(table *table, const char *name, const char *params,
                      const check_result *result, const char *first_fault, bool classified) {
    table_add(table, name);
    table_add(table, bb_problem_name(result->candidate.algorithm->problem));
    table_add(table, params);
    table_add(table, result->candidate.name);
    table_add(table, promise_name(result->candidate.algorithm->promise));
    table_add(table, verdict_name(result->verdict));
    add_count_if(table, result->ran, result->findings.checked);
    add_count_if(table, result->ran, result->findings.faults);
    table_add(table, first_fault);
    for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        add_count_if(table, classified, result->findings.kinds[kind]);
    }
}

void add_law_cells(table *table, const problem *problem, const check_result *result) {
    const bool known = result->ran && result->candidate.tolerance.laws;
    text counts = {0};
    for (size_t law = 0; law < MAX_LAWS; law++) {
        if (result->findings.by_law[law] > 0) {
            text_format(&counts, "%s%s=%" PRIu64, counts.length > 0 ? ";" : "", problem->laws[law],
                        result->findings.by_law[law]);
        }
    }
    table_add(table, text_string(&counts));
    add_count_if(table, known, result->findings.waived);
    add_count_if(table, known, result->findings.unjudged);
    text_free(&counts);
}

void add_result_row(table *table, const scenario *scenario, const check_result *result,
                    judged_extent extent, uint64_t hits) {
    const bool erred = result->verdict == VERDICT_FAIL || result->verdict == VERDICT_FLAWED;
    const bool classified =
        result->ran && scenario->problem->classify != NULL && !result->candidate.tolerance.laws;
    add_common_cells(table, scenario->name, scenario->params, result, erred ? result->note : "",
                     classified);
    add_count_if(table, classified, hits);
    table_add(table, extent.against);
    add_count_if(table, extent.ticks > 0, extent.ticks);
    add_count_if(table, extent.ticks > 0, extent.watched_ticks);
    table_add(table, result->broken_laws.first);
    table_add(table, erred ? "" : result->note);
    add_law_cells(table, scenario->problem, result);
}

void add_check_result(table *table, const judge *judge, const check_result *result) {
    const judged_extent extent =
        result->ran ? extent_of_judging(judge, &result->candidate) : (judged_extent){.against = ""};
    add_result_row(table, judge->scenario, result, extent,
                   result->ran ? recorded_hits(judge->recording) : 0);
}

void add_grouped_if(table *table, bool known, uint64_t count) {
    table_format(table, "%s", known ? format_grouped((int64_t)count).text : "");
}

static void write_notes(const check_result *results, size_t count, FILE *stream) {
    footnote *notes = must_allocate(2 * count, sizeof *notes);
    for (size_t i = 0; i < count; i++) {
        const check_result *next = &results[i];
        const char *law = next->broken_laws.first;
        notes[2 * i] = (footnote){next->candidate.name, next->note};
        notes[2 * i + 1] =
            (footnote){next->candidate.name, strcmp(law, next->note) != 0 ? law : ""};
    }
    write_footnotes(notes, 2 * count, stream);
    free(notes);
}

/* Columns that are empty in every row are not shown, so only the laws that were broken appear. */
static void add_counts(table *shown, const problem *problem, const check_result *result) {
    const findings *found = &result->findings;
    add_grouped_if(shown, result->ran, found->checked);
    add_grouped_if(shown, result->ran, found->faults);
    for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        if (problem->fault_kinds[kind] != NULL) {
            add_grouped_if(shown, result->ran && found->kinds[kind] > 0, found->kinds[kind]);
        }
    }
    for (size_t law = 0; law < MAX_LAWS && problem->laws[law] != NULL; law++) {
        add_grouped_if(shown, found->by_law[law] > 0, found->by_law[law]);
    }
    add_grouped_if(shown, found->waived > 0, found->waived);
    add_grouped_if(shown, found->unjudged > 0, found->unjudged);
}

void write_check_results(const problem *problem, const check_result *results, size_t count,
                         FILE *stream) {
    text headings = {0};
    text_add(&headings, "algorithm,verdict,#checked,#faults");
    for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        if (problem->fault_kinds[kind] != NULL) {
            text_format(&headings, ",#%s", problem->fault_kinds[kind]);
        }
    }
    for (size_t law = 0; law < MAX_LAWS && problem->laws[law] != NULL; law++) {
        text_format(&headings, ",#%s", problem->laws[law]);
    }
    text_add(&headings, ",#allowed,#not judged");
    table shown = table_create(text_string(&headings));
    for (const check_result *next = results; next < results + count; next++) {
        table_add(&shown, next->candidate.name);
        table_add(&shown, verdict_name(next->verdict));
        add_counts(&shown, problem, next);
    }
    write_aligned(&shown, stream);
    table_free(&shown);
    text_free(&headings);
    write_notes(results, count, stream);
}
