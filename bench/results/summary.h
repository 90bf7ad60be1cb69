/* What a trend shows, in words. Each add_ function adds whole sentences, or nothing. */
#ifndef BENCH_RESULTS_SUMMARY_H
#define BENCH_RESULTS_SUMMARY_H

#include "results/timing_groups.h"
#include "util/number.h"

numeral format_size(double size);

/* Names the fastest exact algorithm at the largest size that has one, and its speed-up. */
void add_choice(text *words, const trend *trend);

/* Says which algorithm is fastest at which sizes of a sweep. */
void add_leads(text *words, const trend *trend);

/* Names the exact algorithms whose time grows least and most steeply over a sweep. */
void add_growth(text *words, const trend *trend);

/* Says what the fastest flawed algorithm saves at the largest size, and what it gets wrong. */
void add_fastest_flawed(text *words, const trend *trend);

/* Says where a row of the trend failed, and its first fault. */
void add_failure(text *words, const trend *trend, const timing_row *row);

/* Returns a table with a row for each algorithm that has an exponent. */
table growth_table(const trend *trend);

/* Writes what `run` prints after a scenario. `titled` tells apart the trends of one scenario. */
void write_summary(const trend *trend, bool titled, FILE *stream);

#endif
