/* How each algorithm's cost grows over a trend, and which is fastest at each size. */
#ifndef BENCH_RESULTS_RANKINGS_H
#define BENCH_RESULTS_RANKINGS_H

#include "results/timing_groups.h"

typedef struct growth {
    /* These are least-squares slopes on log-log axes, or NaN unless the sizes at least double. */
    double time_exponent, checks_exponent;
    const row_set *first, *last; /* the first and last sets with a time, or NULL */
    bool noisy;                  /* at least one of the timed rows is noisy */
} growth;

growth fit_growth(const trend *trend, const series *series);

bool is_exact(const timing_row *row);

/* Returns whether the row is exact, passed and has a time. It may be NULL. */
bool is_choice(const timing_row *row);

/* Returns the fastest row that is exact and passed, or NULL if no such row has a time. */
const timing_row *fastest_exact(const row_set *set);

/* Consecutive sizes at which the same exact algorithms are never beaten by more than noise. */
typedef struct lead {
    const row_set *first, *last;
    bool is_leader[MOST_SERIES]; /* indexed by series */
    size_t leader_count;
    size_t shared; /* the number of sizes at which others tied with the leaders */
} lead;

/* Returns the longest lead that starts at `first` and ends by `last`. */
lead lead_from(const trend *trend, const row_set *first, const row_set *last);

#endif
