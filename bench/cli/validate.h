/* The parts of `validate` that have files of their own: random worlds, and the answers of a program
 * in any language. */
#ifndef BENCH_CLI_VALIDATE_H
#define BENCH_CLI_VALIDATE_H

#include "cli/results.h"
#include "cli/workload.h"
#include "random/failing_case.h"

extern const option random_options[]; /* --random, --problem, --no-shrink, --save */

/* Adds a row to `rows`, which is an outcome_table, and to the tally for each algorithm. */
bool validate_random_worlds(const workload *workload, const arguments *arguments,
                            const results *results, table *rows, tally *tally, error *error);

/* Returns where --save says that failing worlds go, or NULL after an error. */
const char *directory_for_failures(const arguments *arguments, error *error);

/* Saves, prints and draws a shrunk failure, and gives the command that replays it. */
void report_failing_case(const arguments *arguments, const outcome *outcome, failing_case *found,
                         FILE *stream);

extern const option trace_source_options[]; /* --trace, --log */

/* Adds the programs or the trace that the options ask for. A trace file is read at once, and limits
 * the workload to the one parameter set that it covers. For a log, it builds the workload's
 * `scenario`.
 */
bool add_trace_source(workload *workload, const arguments *arguments, error *error);

#endif
