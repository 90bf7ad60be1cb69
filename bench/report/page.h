/* One HTML page that holds everything it shows. */
#ifndef BENCH_REPORT_PAGE_H
#define BENCH_REPORT_PAGE_H

#include "analysis/machines.h"
#include "chart/gnuplot.h"

/* After Ctrl-C it returns false with no error. */
bool add_page(text *html, const study *study, const machines *machines, plotter *plotter,
              error *error);

#endif
