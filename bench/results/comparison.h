/* Timing rows for people: the table that `run` shows, whose figures `report` shows too. */
#ifndef BENCH_RESULTS_COMPARISON_H
#define BENCH_RESULTS_COMPARISON_H

#include "timing/timings.h"
#include "util/number.h"

/* A column that is empty in every row is not shown. */
#define COMPARISON_COLUMNS                                                                         \
    "#per frame,#per tick,#+/-,#speed-up,#worst,#no read,#instructions,#checks/tick,#memory,"      \
    "#read screen,verdict,#faults,#missed"

typedef enum comparison_cell {
    CELL_FRAME,
    CELL_TICK,
    CELL_SPREAD,
    CELL_SPEED_UP,
    CELL_WORST,
    CELL_NO_READ,
    CELL_INSTRUCTIONS,
    CELL_CHECKS,
    CELL_MEMORY,
    CELL_READ_SCREEN,
    CELL_VERDICT,
    CELL_FAULTS,
    CELL_MISSED,
    COMPARISON_CELLS,
} comparison_cell;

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
