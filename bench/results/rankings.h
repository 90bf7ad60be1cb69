/* How each algorithm grows over a trend, and who leads where. */
#ifndef BENCH_RESULTS_RANKINGS_H
#define BENCH_RESULTS_RANKINGS_H

#include "results/timing_groups.h"

typedef struct growth {
    /* Slopes by least squares on log-log axes. Not-a-number unless the sizes at least double. */
    double time_exponent, checks_exponent;
    const contest *first, *last; /* that have a time; NULL if none has */
    bool noisy;                  /* one of those rows is */
} growth;

growth fit_growth(const trend *trend, const rival *rival);

/* Of the exact algorithms that passed; NULL if none has a time. */
const timing_row *fastest_exact(const contest *contest);

/* Contests in a row in which the same exact algorithms are never beaten by more than noise. */
typedef struct lead {
    const contest *first, *last;
    bool holders[MOST_RIVALS]; /* by rival */
    size_t holder_count;
    size_t shared; /* in how many of the contests others tied with the holders */
} lead;

/* The longest lead that starts at `first` and ends by `last`. */
lead lead_from(const trend *trend, const contest *first, const contest *last);

#endif
