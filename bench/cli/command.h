/* Commands and their options. The file commands/NAME.c defines NAME_command. */
#ifndef BENCH_CLI_COMMAND_H
#define BENCH_CLI_COMMAND_H

#include "util/allocate.h"
#include "util/error.h"

#include <stdio.h>

typedef struct option {
    const char *name;  /* "--ticks" */
    const char *value; /* "N"; NULL for a switch */
    const char *help;
    char letter; /* of the short form, or 0 */
} option;

typedef struct given_option {
    const option *option;
    const char *value; /* "" for a switch */
} given_option;

typedef struct arguments {
    const char *program; /* as it was started */
    given_option *options;
    size_t option_count;
    const char **operands;
    size_t operand_count;
} arguments;

#define ANY_NUMBER SIZE_MAX

typedef struct command {
    const char *name;
    const char *operands; /* "SCENARIO..." */
    size_t fewest_operands, most_operands;
    const char *summary; /* one short line */
    const char *details; /* paragraphs, one a line */
    /* Each list ends in an option without a name, and NULL follows the last list. */
    const option *const *options;
    /* Command lines that work from an empty directory when run in order, one a line. */
    const char *examples;
    /* If `error` is set on return, it is shown and the exit code is EXIT_BAD_INPUT. */
    exit_code (*run)(const arguments *arguments, error *error);
} command;

/* Returns the commands in alphabetical order, and NULL past the last. */
const command *command_at(size_t index);

/* Returns the command's options one by one, ending with --help, and NULL past that. */
const option *option_at(const command *command, size_t index);

bool parse_arguments(const command *command, int count, char *const *words, arena *arena,
                     arguments *arguments, error *error);

/* Returns the last value given for an option, or NULL. */
const char *option_text(const arguments *arguments, const char *name);

static inline bool has_option(const arguments *arguments, const char *name) {
    return option_text(arguments, name) != NULL;
}

int64_t option_integer(const arguments *arguments, const char *name, int64_t fallback, int64_t low,
                       int64_t high, error *error);
double option_real(const arguments *arguments, const char *name, double fallback, double low,
                   double high, error *error);

/* Returns the position of the value in the word list. */
int32_t option_choice(const arguments *arguments, const char *name, const char *words,
                      int32_t fallback, error *error);

#define BASELINE_OPTION                                                                            \
    { "--baseline", "NAME", "The algorithm that speed-ups are measured against; default naive.", 0 }

#define SCENARIO_HELP                                                                              \
    "A SCENARIO is a file, a folder of them, a bundled name (see `beltbench list`) or `quick`."
#define EXIT_CODE_HELP                                                                             \
    "Exit codes: 0 fine, 1 a check failed, 2 bad usage or input, 130 interrupted."

void write_manual(FILE *stream);
void write_overview(FILE *stream);
void write_command_help(const command *command, FILE *stream);

/* Runs the whole program. */
exit_code run_command_line(int count, char *const *words);

#endif
