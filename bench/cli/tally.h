/* Counts verdicts, to give a command its closing line and its exit code. */
#ifndef BENCH_CLI_TALLY_H
#define BENCH_CLI_TALLY_H

#include "check/judge.h"
#include "cli/command.h"

/* The number of rows with each verdict. It starts as all zeros. */
typedef struct tally {
    size_t rows[VERDICT_SKIPPED + 1];
} tally;

size_t tally_total(const tally *tally);

/* Prints the counts, and says if Ctrl-C cut them short. With --strict, a flawed row fails. */
exit_code conclude(const tally *tally, const arguments *arguments);

#endif
