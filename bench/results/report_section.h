/* The part of the report that is about one trend. */
#ifndef BENCH_RESULTS_REPORT_SECTION_H
#define BENCH_RESULTS_REPORT_SECTION_H

#include "results/gnuplot.h"

/* Its heading has the id "sNUMBER". */
bool add_section(text *html, const trend *trend, size_t number, plotter *plotter, error *error);

#endif
