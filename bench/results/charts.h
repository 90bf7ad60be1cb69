/* The kinds of chart, each drawn by a script in plot/. */
#ifndef BENCH_RESULTS_CHARTS_H
#define BENCH_RESULTS_CHARTS_H

#include "results/timing_groups.h"

typedef struct chart {
    const char *name;     /* on the command line, and in file names */
    const char *script;   /* in plot/ */
    const char *settings; /* gnuplot commands that come before it */
    const char *summary;
    bool (*suits)(const trend *trend); /* it has the figures, and they would show something */
} chart;

/* The charts are in order of how much they tell, and the last has no name. */
extern const chart charts[];

/* Returns the chart of time against size. */
const chart *time_chart(void);

#endif
