#include "cli/problems.h"

/* The build writes problems.inc, with a PROBLEM(name) for each folder of problems/. */
#define PROBLEM(name) extern const problem name##_problem;
#include "problems.inc"
#undef PROBLEM

const problem_table *all_problems(void) {
    static problem_table table;
#define PROBLEM(name) table.by_id[name##_problem.id] = &name##_problem;
#include "problems.inc"
#undef PROBLEM
    return &table;
}
