/* A failure, shrunk and kept as a scenario file. */
#ifndef BENCH_RANDOM_FAILING_CASE_H
#define BENCH_RANDOM_FAILING_CASE_H

#include "random/judge_worlds.h"

/* Starts as all zeros. */
typedef struct failing_case {
    failure failure; /* on the world as it is here */
    bool repeats;    /* false if the world failed only among others, and so was not shrunk */
    bool kept_whole; /* as the plan asked, so it was not run again and `repeats` is false */
    text yaml;
    text path; /* empty until it is saved */
} failing_case;

void shrink_failure(const random_plan *plan, const outcome *outcome, failing_case *found);

/* Does the same for a failure on a scenario of the user's. `timeout` is for one try. */
void shrink_scenario_failure(const scenario *scenario, const outcome *outcome, double timeout,
                             failing_case *found);

/* Saves it as DIRECTORY/PROBLEM-ALGORITHM.yaml, or with a number if another file has that name. */
bool save_failing_case(failing_case *found, const char *directory, const candidate *candidate,
                       error *error);

void failing_case_free(failing_case *found);

#endif
