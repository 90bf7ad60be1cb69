#ifndef BENCH_UTIL_STATISTICS_H
#define BENCH_UTIL_STATISTICS_H

#include <stddef.h>

enum {
    FEWEST_SAMPLES = 6, /* fewer cannot bound a median at 95% */
    MAX_SAMPLES = 200,
};

typedef struct estimate {
    double value, low, high;
} estimate;

/* Returns the median, and an interval that holds the true one at least 95 times in 100 for any
 * distribution. Under FEWEST_SAMPLES the interval is the whole range. With no values, all is NaN.
 */
estimate estimate_median(const double *values, size_t count);

void sort_reals(double *values, size_t count);

#endif
