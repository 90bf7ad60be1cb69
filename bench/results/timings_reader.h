/* Reads timings CSVs back into rows. */
#ifndef BENCH_RESULTS_TIMINGS_READER_H
#define BENCH_RESULTS_TIMINGS_READER_H

#include "timing/timings.h"
#include "util/error.h"

/* Adds the rows of every file, and of the .csv files in every directory. The paths must outlive
 * them. Fails if there is no row at all. */
bool read_timings(const char *const *paths, size_t count, timings *timings, error *error);

/* Fails if writing `output`, which may be NULL, would replace a file that the rows came from. */
bool check_not_an_input(const char *output, const timings *timings, error *error);

#endif
