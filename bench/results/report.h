/* One HTML page that holds everything it shows. */
#ifndef BENCH_RESULTS_REPORT_H
#define BENCH_RESULTS_REPORT_H

#include "results/gnuplot.h"
#include "results/machines.h"

/* After Ctrl-C it returns false with no error. */
bool add_page(text *html, const timing_groups *groups, const machines *machines, plotter *plotter,
              error *error);

/* Adds the part of the page that is about one trend. Its heading has the id "sNUMBER". */
bool add_section(text *html, const trend *trend, size_t number, plotter *plotter, error *error);

#endif
