/* Runs the bundled scripts. gnuplot would run backticks in a string and a file name that starts
 * with `<`, so it gets only fixed file names, data that is all numbers, and text as escapes. */
#ifndef BENCH_RESULTS_GNUPLOT_H
#define BENCH_RESULTS_GNUPLOT_H

#include "results/charts.h"

typedef enum picture_format {
    PICTURE_TEXT,
    PICTURE_COLOURED_TEXT,
    PICTURE_SVG,
    PICTURE_PNG,
} picture_format;

typedef struct plotter {
    arena arena;
    const char *directory; /* scratch, holding the scripts */
    const trend *loaded;   /* the trend whose data is in that directory */
} plotter;

/* plotter_close releases it whether or not this succeeded. */
bool plotter_open(plotter *plotter, error *error);
void plotter_close(plotter *plotter);

/* Replaces what `picture` held. After Ctrl-C it returns false with no error. */
bool draw_chart(plotter *plotter, const trend *trend, const chart *chart, picture_format format,
                text *picture, error *error);

#endif
