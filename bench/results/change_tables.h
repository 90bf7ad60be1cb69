/* What `compare` writes. */
#ifndef BENCH_RESULTS_CHANGE_TABLES_H
#define BENCH_RESULTS_CHANGE_TABLES_H

#include "results/changes.h"

/* With every column, for CSV and JSON. */
table changes_table(const changes *changes, const change_rules *rules);

/* For people: a table for each scenario and parameter set. */
void write_changes(const changes *changes, const change_rules *rules, FILE *stream);

/* The counts and the geometric mean, and then each failure. */
void write_change_totals(const changes *changes, const change_rules *rules, FILE *stream);

#endif
