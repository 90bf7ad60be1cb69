#include "check/result_table.h"

#include "util/number.h"

#include <stdlib.h>

table check_results_table(void) {
    return table_create(CHECK_RESULT_COLUMNS
                        ",#hits,checked_against,#checked_ticks,#watched_ticks,broken_law,note");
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

void add_check_result(table *table, const judge *judge, const check_result *result) {
    const scenario *scenario = judge->scenario;
    const bool erred = result->verdict == VERDICT_FAIL || result->verdict == VERDICT_FLAWED;
    const bool classified =
        result->ran && scenario->problem->classify != NULL && !result->candidate.tolerance.laws;
    add_common_cells(table, scenario->name, scenario->params, result, erred ? result->note : "",
                     classified);
    add_count_if(table, classified, classified ? recorded_hits(judge->recording) : 0);
    const judged_extent extent =
        result->ran ? extent_of_judging(judge, &result->candidate) : (judged_extent){.against = ""};
    table_add(table, extent.against);
    add_count_if(table, result->ran, extent.ticks);
    add_count_if(table, result->ran, extent.watched_ticks);
    table_add(table, result->broken_laws.first);
    table_add(table, erred ? "" : result->note);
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

/* Lists each law that was broken, as in "through 2, short 15". */
static void write_law_counts(const problem *problem, const check_result *result, FILE *stream) {
    text line = {0};
    for (size_t law = 0; law < MAX_LAWS; law++) {
        if (result->findings.by_law[law] > 0) {
            text_format(&line, "%s%s %s", line.length > 0 ? ", " : "", problem->laws[law],
                        format_grouped((int64_t)result->findings.by_law[law]).text);
        }
    }
    if (line.length > 0) {
        fprintf(stream, "  %s, by law: %s\n", result->candidate.name, text_string(&line));
    }
    text_free(&line);
}

void write_check_results(const judge *judge, const check_result *results, size_t count,
                         FILE *stream) {
    const char *const *kinds = judge->scenario->problem->fault_kinds;
    text headings = {0};
    text_add(&headings, "algorithm,verdict,#checked,#faults");
    for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        if (kinds[kind] != NULL) {
            text_format(&headings, ",#%s", kinds[kind]);
        }
    }
    table shown = table_create(text_string(&headings));
    for (const check_result *next = results; next < results + count; next++) {
        table_add(&shown, next->candidate.name);
        table_add(&shown, verdict_name(next->verdict));
        add_grouped_if(&shown, next->ran, next->findings.checked);
        add_grouped_if(&shown, next->ran, next->findings.faults);
        for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
            const uint64_t faults = next->findings.kinds[kind];
            if (kinds[kind] != NULL) {
                add_grouped_if(&shown, next->ran && faults > 0, faults);
            }
        }
    }
    write_aligned(&shown, stream);
    table_free(&shown);
    text_free(&headings);
    write_notes(results, count, stream);
    for (size_t i = 0; i < count; i++) {
        write_law_counts(judge->scenario->problem, &results[i], stream);
    }
}
