/* This finds the scenario files that an operand stands for: a file, a folder, a bundled name or
 * `quick`. */
#ifndef BENCH_LOAD_CATALOG_H
#define BENCH_LOAD_CATALOG_H

#include "load/sweep.h"

/* It starts with `problems` set, and the rest zero. */
typedef struct catalog {
    const problem_table *problems;
    sweep *sweeps;
    size_t count, capacity;
} catalog;

/* Reads every scenario that `wanted` names. A folder leaves out those marked `slow`. */
bool catalog_add(catalog *catalog, const char *wanted, error *error);

/* Reads every bundled scenario, including the slow ones. */
bool catalog_add_all_bundled(catalog *catalog, error *error);

void catalog_free(catalog *catalog);

bool sweep_is_slow(const sweep *sweep);

#endif
