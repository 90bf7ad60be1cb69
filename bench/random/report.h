/* What `validate --random` writes. */
#ifndef BENCH_RANDOM_REPORT_H
#define BENCH_RANDOM_REPORT_H

#include "random/failing_case.h"
#include "util/table.h"

/* An algorithm that skipped every world has not passed. */
verdict verdict_of(const outcome *outcome);

/* Returns a table with every column, for CSV and JSON. */
table outcome_table(void);
void add_outcome(table *table, const problem *problem, const char *params, const outcome *outcome,
                 const failing_case *found);

/* Writes a short table for people to read. */
void write_outcomes(const outcome_list *outcomes, FILE *stream);

/* Describes the fault, and shows the world as text and as a picture. */
void write_failing_case(const problem_table *problems, const outcome *outcome,
                        const failing_case *found, FILE *stream);

#endif
