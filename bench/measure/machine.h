/* What a timing depends on besides the algorithm: the machine and the build. */
#ifndef BENCH_MEASURE_MACHINE_H
#define BENCH_MEASURE_MACHINE_H

#include "base/allocate.h"
#include "base/error.h"

/* Written by build_info.cmake. */
extern const char build_version[], build_commit[], build_compiler[], build_flags[];

/* timings.json for timings.csv, and results.machine.json for results.json. */
const char *machine_file_path(arena *arena, const char *results_path);

bool write_machine_file(const char *path, error *error);

#endif
