/* One HTML page that holds everything it shows. */
#ifndef BENCH_RESULTS_REPORT_PAGE_H
#define BENCH_RESULTS_REPORT_PAGE_H

#include "results/gnuplot.h"
#include "results/machines.h"

/* After Ctrl-C it returns false with no error. */
bool add_page(text *html, const study *study, const machines *machines, plotter *plotter,
              error *error);

#endif
