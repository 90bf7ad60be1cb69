/* The parts of `validate` that have files of their own: random worlds, and the answers of a program
 * in any language. */
#ifndef BENCH_CLI_VALIDATE_H
#define BENCH_CLI_VALIDATE_H

#include "cli/results.h"
#include "cli/workload.h"

extern const option random_options[]; /* --random, --problem, --save */

/* Adds a row to `rows`, which is an outcome_table, and to the tally for each algorithm. */
bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error);

extern const option trace_source_options[]; /* --trace, --exec, --without */

/* Adds the source that the options ask for, if any. A trace file is read at once, and limits the
 * workload to the one parameter set that it covers. */
bool add_trace_source(workload *workload, const arguments *arguments, error *error);

#endif
