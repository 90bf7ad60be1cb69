/* Where a command's table goes: --format and -o. */
#ifndef BENCH_CLI_RESULTS_H
#define BENCH_CLI_RESULTS_H

#include "cli/command.h"
#include "util/table.h"

extern const option result_options[];

typedef enum table_format_choice {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
} table_format_choice;

typedef struct results {
    table_format_choice shown; /* on standard output */
    table_format_choice saved;
    const char *path; /* or NULL */
} results;

/* Fails at once if the file could not be written, before any time is spent. */
bool results_open(results *results, const arguments *arguments, error *error);

/* Returns whether the command should write its own tables for people to standard output. */
static inline bool shows_tables(const results *results) {
    return results->shown == FORMAT_TABLE;
}

/* Writes the full table to the file, and to standard output if CSV or JSON is wanted there. */
bool results_write(const results *results, const table *full, error *error);

#endif
