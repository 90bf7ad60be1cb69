/* What a timing depends on besides the algorithm: the machine and the build. */
#ifndef BENCH_TIMING_MACHINE_H
#define BENCH_TIMING_MACHINE_H

#include "util/allocate.h"
#include "util/error.h"

/* build_info.cmake writes these. */
extern const char build_version[], build_commit[], build_compiler[], build_flags[];

/* Returns timings.json for timings.csv, and results.machine.json for results.json. */
const char *machine_file_path(arena *arena, const char *results_path);

/* Fails if the machine file for these results would replace a file of another sort. */
bool check_machine_file_is_free(const char *results_path, error *error);

bool write_machine_file(const char *path, error *error);

#endif
