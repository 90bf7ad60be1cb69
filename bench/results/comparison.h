/* Timing rows for people: the table that `run` shows, whose figures `report` shows too. */
#ifndef BENCH_RESULTS_COMPARISON_H
#define BENCH_RESULTS_COMPARISON_H

#include "timing/timings.h"
#include "util/number.h"

#define COMPARISON_COLUMNS                                                                         \
    "#per tick,#+/-,#speed-up,#checks/tick,#memory,#read screen,verdict,#faults,#missed"

enum {
    COMPARISON_CELLS = 9
};

typedef struct figure {
    numeral shown;
    double value; /* to sort by; not-a-number for an empty cell or a word */
} figure;

/* Fills in one figure for each of COMPARISON_COLUMNS. `baseline` may be NULL. */
void comparison_figures(const timing_row *row, const timing_row *baseline,
                        figure figures[COMPARISON_CELLS]);

/* These give an empty text for not-a-number. */
numeral format_count(double count);
numeral format_ratio(double ratio);
numeral format_percent(double share);

/* Writes the rows of one scenario and parameter set as one table. */
void write_comparison(const timing_row *rows, size_t count, FILE *stream);

#endif
