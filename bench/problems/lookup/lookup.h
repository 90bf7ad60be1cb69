/* The parts of the lookup descriptor that have files of their own. */
#ifndef BENCH_PROBLEMS_LOOKUP_LOOKUP_H
#define BENCH_PROBLEMS_LOOKUP_LOOKUP_H

#include "check/tolerance.h"

enum {
    LAW_WRONG_BELT = LAW_SURPLUS + 1,
    LAW_NOT_CARRIED,
};

void generate_circuits(scenario *scenario, const node *request, bb_random *random, error *error);
void compare_lookups_loosely(const struct tick_comparison *comparison);

#endif
