/* How two timed rows differ, and whether that is more than noise. */
#ifndef BENCH_RESULTS_RATIO_H
#define BENCH_RESULTS_RATIO_H

#include "timing/timings.h"
#include "util/statistics.h"

/* A row whose interval reaches further than this share of its median is marked. */
#define NOISY_SPREAD 0.1

/* The wider side of the row's interval over its median; not-a-number without one. */
double relative_spread(const timing_row *row);

/* The median time of `a` over that of `b`, with a 95% interval from their samples. A row without
 * samples has its own interval, or else its median, stand in for them. Both rows have a time. */
estimate time_ratio(const timing_row *a, const timing_row *b);

/* The ratio of their fastest samples, which other work on the machine is least likely to have hit,
 * between the least and greatest ratios of the three fastest of each. */
estimate fastest_ratio(const timing_row *a, const timing_row *b);

/* 1 for a ratio that is surely above 1, and by more than the share `least_effect`; -1 for one that
 * is as far below; otherwise 0. */
int ratio_direction(estimate ratio, double least_effect);

/* For rows of one run, whose samples took turns. */
bool is_tie(const timing_row *a, const timing_row *b);

/* What speed-ups are over: naive or, if it has no time, the first row that has, exact ones first.
 * NULL if there is none. */
const timing_row *baseline_of(const timing_row *rows, size_t count);

#endif
