/* What `validate` writes. */
#ifndef BENCH_OUTPUT_RULINGS_H
#define BENCH_OUTPUT_RULINGS_H

#include "judge/judge.h"
#include "output/table.h"

/* The columns that scenarios and random worlds have in common. */
#define RULING_COLUMNS                                                                             \
    "scenario,problem,params,algorithm,promise,verdict,#checked,#faults,first_"                    \
    "fault," FAULT_KIND_COLUMNS

/* These add an empty cell unless the count is `known`. */
void add_count_if(table *table, bool known, uint64_t count);
void add_grouped_if(table *table, bool known, uint64_t count);

/* With every column, for CSV and JSON. */
table rulings_table(void);
void add_ruling(table *table, const judge *judge, const ruling *ruling);

/* For people: the rulings on one parameter set, with each first fault below. */
void write_rulings(const judge *judge, const ruling *rulings, size_t count, FILE *stream);

#endif
