/* What `validate` writes. */
#ifndef BENCH_CHECK_RESULT_TABLE_H
#define BENCH_CHECK_RESULT_TABLE_H

#include "check/judge.h"
#include "util/table.h"

/* The columns that scenarios and random worlds have in common. */
#define CHECK_RESULT_COLUMNS                                                                       \
    "scenario,problem,params,algorithm,promise,verdict,#checked,#faults,first_"                    \
    "fault," FAULT_KIND_COLUMNS

/* Adds a cell for each of those. The kinds of fault are empty unless they were `classified`. */
void add_common_cells(table *table, const char *name, const char *params,
                      const check_result *result, const char *first_fault, bool classified);

/* The counts by law, which come last in both tables. */
#define LAW_COLUMNS "faults_by_law,#allowed,#not_judged"
void add_law_cells(table *table, const problem *problem, const check_result *result);

/* These add an empty cell unless the count is `known`. */
void add_count_if(table *table, bool known, uint64_t count);
void add_grouped_if(table *table, bool known, uint64_t count);

/* This table has every column, for CSV and JSON. */
table check_results_table(void);
void add_check_result(table *table, const judge *judge, const check_result *result);

/* Does the same for a result that no judge gave. An extent of no ticks leaves those cells empty. */
void add_result_row(table *table, const scenario *scenario, const check_result *result,
                    judged_extent extent, uint64_t hits);

/* Writes a readable table of the results on one parameter set, with each first fault below it. */
void write_check_results(const problem *problem, const check_result *results, size_t count,
                         FILE *stream);

#endif
