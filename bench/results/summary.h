/* What a trend shows, in words. Each add_ function adds whole sentences, or nothing. */
#ifndef BENCH_RESULTS_SUMMARY_H
#define BENCH_RESULTS_SUMMARY_H

#include "results/timing_groups.h"
#include "util/number.h"

numeral format_size(double size);

/* The fastest exact algorithm at the largest size that has one, and by how much. */
void add_choice(text *words, const trend *trend);

/* For a sweep: who is fastest at which sizes. */
void add_leads(text *words, const trend *trend);

/* For a sweep: the exact algorithms whose time grows least and most steeply. */
void add_growth(text *words, const trend *trend);

/* What the quickest wrong algorithm buys at the largest size, and what it gets wrong. */
void add_shortcut(text *words, const trend *trend);

/* A row for each algorithm that has an exponent. */
table growth_table(const trend *trend);

/* What `run` prints after a scenario. `titled` tells apart the trends of one scenario. */
void write_summary(const trend *trend, bool titled, FILE *stream);

#endif
