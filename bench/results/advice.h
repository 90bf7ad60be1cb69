/* Which algorithm to use, at which size. */
#ifndef BENCH_RESULTS_ADVICE_H
#define BENCH_RESULTS_ADVICE_H

#include "results/timing_groups.h"

/* A game has other work to do, so an algorithm is fast enough within this share of a frame. */
#define AFFORDABLE_SHARE 0.25
#define AFFORDABLE_WORDS "a quarter of a frame"

/* Each problem has one main trend: the first of those that best show what to use at each size.
 * Where the rows name no problem, each scenario has one. */
bool is_main_trend(const timing_groups *groups, const trend *candidate);

/* Returns whether the row is exact, passed, and takes at most AFFORDABLE_SHARE of a frame. */
bool is_affordable(const timing_row *row);

/* Returns whether `a` is the simpler algorithm. The built-in ones go from plainest to most tuned,
 * and any others follow them. */
bool is_simpler(const timing_row *a, const timing_row *b);

/* These return NULL if the set has no such row. Of rows that tie, the simplest is the fastest. */
const timing_row *simplest_affordable(const row_set *set);
const timing_row *simplest_of_fastest(const row_set *set);

#define MISSED_HITS_HEADING "Tunnelling and other misses, as a share of the true hits"

/* Adds a sentence with the share of the true hits that each algorithm missed at the largest size,
 * or nothing if none did. */
void add_missed_hits(text *words, const trend *trend);

#endif
