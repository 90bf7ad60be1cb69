/* The `params` cell: "key=value;key=value". */
#ifndef BENCH_RESULTS_PARAMS_H
#define BENCH_RESULTS_PARAMS_H

#include "util/allocate.h"

typedef struct split_params {
    const char *key; /* NULL if there is no such parameter, or its value is no number */
    double value;
    const char *others; /* the other parameters, or all of them if `key` is NULL */
} split_params;

/* Returns the position of the first parameter in which the two differ, or SIZE_MAX. */
size_t first_difference(const char *a, const char *b);

/* Takes the parameter at `position` out, if it is a number. */
split_params take_param(arena *arena, const char *params, size_t position);

/* Orders as strcmp, but runs of digits by their value: "speed=8" comes before "speed=16". */
int compare_naturally(const char *a, const char *b);

#endif
