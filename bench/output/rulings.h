/* What `validate` writes. */
#ifndef BENCH_OUTPUT_RULINGS_H
#define BENCH_OUTPUT_RULINGS_H

#include "judge/judge.h"
#include "output/table.h"

/* With every column, for CSV and JSON. */
table rulings_table(void);
void add_ruling(table *table, const judge *judge, const ruling *ruling);

/* For people: the rulings on one parameter set, with each first fault below. */
void write_rulings(const judge *judge, const ruling *rulings, size_t count, FILE *stream);

#endif
