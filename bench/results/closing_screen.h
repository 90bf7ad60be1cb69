/* The one screen that ends `tour`. */
#ifndef BENCH_RESULTS_CLOSING_SCREEN_H
#define BENCH_RESULTS_CLOSING_SCREEN_H

#include "results/timing_groups.h"

/* Writes the exact algorithms of each problem's main trend, the hits that were missed, and every
 * row that failed. */
void write_closing_screen(const timing_groups *groups, FILE *stream);

#endif
