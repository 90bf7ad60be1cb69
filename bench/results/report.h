/* One HTML page that holds everything it shows. */
#ifndef BENCH_RESULTS_REPORT_H
#define BENCH_RESULTS_REPORT_H

#include "results/gnuplot.h"

/* After Ctrl-C it returns false with no error. */
bool write_report(const char *path, timing_groups *groups, error *error);

/* Adds what the page opens with: a table for each problem, the headline charts and the contents. */
bool add_opening(text *html, const timing_groups *groups, plotter *plotter, error *error);

/* Adds the part of the page that is about one trend. Its heading has the id "sNUMBER".
 * `headline` is its chart that the opening shows, or NULL. */
bool add_section(text *html, const trend *trend, size_t number, const chart *headline,
                 plotter *plotter, error *error);

/* Returns the chart of this trend that the opening shows, or NULL. */
const chart *headline_chart(const timing_groups *groups, const trend *trend);

bool add_chart(text *html, const trend *trend, const chart *chart, plotter *plotter, error *error);

/* These add pieces of the page. Every string but a tag is escaped. */

/* `tag` may have attributes. Adds nothing for an empty content. */
void add_element(text *html, const char *tag, const char *content);

/* Adds the SVG as an image, so that a browser runs no script in it. */
void add_svg_image(text *html, const text *svg, const char *description);

/* Adds a sortable table without its empty columns. `order` holds a number to sort each cell by, row
 * after row. Where it is NULL or not-a-number, the cell is sorted by its text. */
void add_html_table(text *html, const table *table, const double *order);

#endif
