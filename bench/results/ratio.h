/* How two timed rows differ, and whether that is more than noise. */
#ifndef BENCH_RESULTS_RATIO_H
#define BENCH_RESULTS_RATIO_H

#include "timing/timings.h"
#include "util/statistics.h"

/* A row whose interval reaches further than this share of its median is marked. */
#define NOISY_SPREAD 0.1

/* Returns the wider side of the row's interval over its median, or NaN if it has no time. */
double relative_spread(const timing_row *row);

/* Returns the median of `a` over that of `b`, with an interval that holds the true ratio at least
 * 95 times in 100, however the two differ in spread and in count of samples. Both must be above 0.
 */
estimate time_ratio(const measured_time *a, const measured_time *b);

/* Returns the ratio of their fastest samples, which other work is least likely to have slowed. The
 * interval runs from the least to the greatest ratio among the three fastest of each. */
estimate fastest_ratio(const measured_time *a, const measured_time *b);

/* Returns 1 for a ratio that is surely above 1, and by more than the share `least_effect`. Returns
 * -1 for one that is as far below, and otherwise 0. */
int ratio_direction(estimate ratio, double least_effect);

/* Returns whether two rows of one run, whose samples took turns, differ only by noise. */
bool is_tie(const timing_row *a, const timing_row *b);

/* Returns the row that speed-ups are measured against, or NULL. It is naive or, if that has no
 * time, the first row that has one, with exact rows first. */
const timing_row *baseline_of(const timing_row *rows, size_t count);

#endif
