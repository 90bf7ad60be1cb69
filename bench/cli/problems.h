/* The table of problems, which the commands hand down to the lower layers. */
#ifndef BENCH_CLI_PROBLEMS_H
#define BENCH_CLI_PROBLEMS_H

#include "scenario/problem.h"

const problem_table *all_problems(void);

#endif
