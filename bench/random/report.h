/* What `validate --random` writes. */
#ifndef BENCH_RANDOM_REPORT_H
#define BENCH_RANDOM_REPORT_H

#include "cli/command.h"
#include "random/failing_case.h"
#include "util/table.h"

/* An algorithm that no world was fit for has not passed. */
verdict verdict_of(const standing *standing);

/* With every column, for CSV and JSON. */
table standings_table(void);
void add_standing(table *table, const problem *problem, const char *params,
                  const standing *standing, const specimen *specimen);

/* For people. */
void write_standings(const standings *standings, FILE *stream);

/* For people: the fault, the world as text and as a picture, and the command that replays it. */
void write_specimen(const problem_table *problems, const standing *standing,
                    const specimen *specimen, const arguments *arguments, FILE *stream);

#endif
