/* `validate --random`: from the command line to campaigns, and from their standings to rows. */
#ifndef BENCH_RANDOM_RANDOM_H
#define BENCH_RANDOM_RANDOM_H

#include "cli/results.h"
#include "cli/tally.h"
#include "cli/workload.h"

extern const option random_options[]; /* --random, --problem, --save */

/* Adds a row to `rows`, which is a standings_table, and to the tally for each algorithm. */
bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error);

#endif
