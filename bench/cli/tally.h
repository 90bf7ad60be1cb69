/* From verdicts to a closing line and an exit code. */
#ifndef BENCH_CLI_TALLY_H
#define BENCH_CLI_TALLY_H

#include "check/judge.h"
#include "cli/command.h"

/* Rows by verdict. Starts as all zeros. */
typedef struct tally {
    size_t rows[VERDICT_SKIPPED + 1];
} tally;

size_t tally_total(const tally *tally);

/* Says how the rows came out, and that Ctrl-C cut them short if it did. Heeds --strict. */
exit_code conclude(const tally *tally, const arguments *arguments);

#endif
