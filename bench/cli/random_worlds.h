/* Reads the options of `validate --random`, runs it and reports the results. */
#ifndef BENCH_CLI_RANDOM_WORLDS_H
#define BENCH_CLI_RANDOM_WORLDS_H

#include "cli/results.h"
#include "cli/tally.h"
#include "cli/workload.h"

extern const option random_options[]; /* --random, --problem, --save */

/* Adds a row to `rows`, which is an outcome_table, and to the tally for each algorithm. */
bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error);

#endif
