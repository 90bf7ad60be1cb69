#include "cli/results.h"

#include "check/external_algorithm.h"
#include "util/console.h"
#include "util/file.h"

#include <string.h>

const option result_options[] = {
    {"--format", "table|csv|json|markdown", "How to print the results; default table.", 0},
    {"--output", "FILE", "Also write them to a file: JSON if it ends in .json, otherwise CSV.",
     'o'},
    {0},
};

bool results_open(results *results, const arguments *arguments, error *error) {
    const int32_t asked =
        option_choice(arguments, "--format", "table csv json markdown", -1, error);
    const table_format_choice for_people = asked >= 0 ? (table_format_choice)asked : FORMAT_TABLE;
    const table_format_choice for_files = asked >= 0 ? (table_format_choice)asked : FORMAT_CSV;
    const char *path = option_text(arguments, "--output");
    if (path == NULL || strcmp(path, "-") == 0) {
        *results = (struct results){.shown = path == NULL ? for_people : for_files};
    } else if (ends_with(path, ".csv") || ends_with(path, ".json")) {
        *results =
            (struct results){for_people, ends_with(path, ".csv") ? FORMAT_CSV : FORMAT_JSON, path};
    } else {
        *results = (struct results){FORMAT_TABLE, for_files, path};
    }
    use_markdown(results->shown == FORMAT_MARKDOWN ? stdout : NULL);
    return !failed(error) && check_writable(results->path, error);
}

static void write_as(table_format_choice format, const table *table, FILE *stream) {
    static void (*const writers[])(const struct table *,
                                   FILE *) = {[FORMAT_TABLE] = write_aligned,
                                              [FORMAT_CSV] = write_csv,
                                              [FORMAT_JSON] = write_json,
                                              [FORMAT_MARKDOWN] = write_markdown};
    writers[format](table, stream);
}

bool results_write(const results *results, const table *full, error *error) {
    clear_progress();
    if (!shows_tables(results)) {
        write_as(results->shown, full, stdout);
    }
    output_file file;
    if (results->path == NULL || !output_open(&file, results->path, error)) {
        return !failed(error);
    }
    write_as(results->saved, full, file.stream);
    return output_close(&file, error);
}

void tally_add(tally *tally, const candidate *candidate, verdict verdict, const char *note,
               bool ran_out) {
    tally->rows[verdict]++;
    size_t i = 0;
    while (i < tally->external_count && strcmp(tally->externals[i].name, candidate->name) != 0) {
        i++;
    }
    if (external_of(candidate->algorithm) == NULL || i == COUNT_OF(tally->externals)) {
        return;
    }
    external_tally *own = &tally->externals[i];
    if (i == tally->external_count) {
        tally->external_count++;
        snprintf(own->name, sizeof own->name, "%s", candidate->name);
        snprintf(own->first_skip, sizeof own->first_skip, "%s", note);
    }
    own->judged |= verdict != VERDICT_SKIPPED;
    own->ran_out += ran_out;
}

/* Says what is missing, and returns whether anything is. */
static bool report_missing_evidence(const tally *tally, bool strict) {
    bool missing = false;
    for (size_t i = 0; i < tally->external_count && !was_interrupted(); i++) {
        const external_tally *own = &tally->externals[i];
        if (!own->judged) {
            say("%s was judged on nothing, so it has not passed: %s", own->name,
                own->first_skip[0] != '\0' ? own->first_skip : "it was given no world");
        } else if (strict && own->ran_out > 0) {
            say("%s ran out of time or memory in %zu row%s, which fails with --strict.", own->name,
                own->ran_out, own->ran_out == 1 ? "" : "s");
        }
        missing |= !own->judged || (strict && own->ran_out > 0);
    }
    return missing;
}

size_t tally_total(const tally *tally) {
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(tally->rows); i++) {
        total += tally->rows[i];
    }
    return total;
}

exit_code conclude(const tally *tally, const arguments *arguments) {
    const size_t *rows = tally->rows;
    say("%s%zu row%s: %zu pass, %zu fail, %zu flawed, %zu skipped.",
        was_interrupted() ? "Interrupted. Kept " : "", tally_total(tally),
        tally_total(tally) == 1 ? "" : "s", rows[VERDICT_PASS], rows[VERDICT_FAIL],
        rows[VERDICT_FLAWED], rows[VERDICT_SKIPPED]);
    const bool strict = has_option(arguments, "--strict");
    const bool erred = rows[VERDICT_FAIL] > 0 || (strict && rows[VERDICT_FLAWED] > 0);
    return report_missing_evidence(tally, strict) || erred ? EXIT_CHECK_FAILED : EXIT_FINE;
}
