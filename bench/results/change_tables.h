/* What `compare` writes. */
#ifndef BENCH_RESULTS_CHANGE_TABLES_H
#define BENCH_RESULTS_CHANGE_TABLES_H

#include "results/changes.h"

/* Returns a table with every column, for CSV and JSON. */
table changes_table(const changes *changes, const change_rules *rules);

/* Writes a table for people for each scenario and parameter set. */
void write_changes(const changes *changes, const change_rules *rules, FILE *stream);

/* Writes the counts and the geometric mean, and then each failure. */
void write_change_totals(const changes *changes, const change_rules *rules, FILE *stream);

#endif
