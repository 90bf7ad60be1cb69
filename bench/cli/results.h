/* Where a command's table goes (--format and -o), and its closing line and exit code. */
#ifndef BENCH_CLI_RESULTS_H
#define BENCH_CLI_RESULTS_H

#include "check/candidate_list.h"
#include "check/judge.h"
#include "cli/command.h"
#include "util/table.h"

extern const option result_options[];

typedef enum table_format_choice {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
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
    return results->shown == FORMAT_TABLE || results->shown == FORMAT_MARKDOWN;
}

/* Writes the full table to the file, and to standard output if CSV or JSON is wanted there. */
bool results_write(const results *results, const table *full, error *error);

/* How one algorithm of the user's has done, over all its rows. */
typedef struct external_tally {
    char name[sizeof((candidate){0}.name)];
    char first_skip[NOTE_BYTES];
    bool judged;
    size_t ran_out; /* rows that lacked time or memory */
} external_tally;

/* The number of rows with each verdict. It starts as all zeros. */
typedef struct tally {
    size_t rows[VERDICT_SKIPPED + 1];
    external_tally externals[MAX_CANDIDATES];
    size_t external_count;
} tally;

/* `note` and `ran_out` are as in a check_result. */
void tally_add(tally *tally, const candidate *candidate, verdict verdict, const char *note,
               bool ran_out);

size_t tally_total(const tally *tally);

/* Prints the counts, and says if Ctrl-C cut them short. It fails if a row did, or if an algorithm
 * of the user's was judged on nothing. With --strict it also fails for a flawed row, and for a row
 * of theirs that ran out of time or memory. */
exit_code conclude(const tally *tally, const arguments *arguments);

#endif
