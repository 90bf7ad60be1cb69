/* Pieces of the report. Every string but a tag is escaped. */
#ifndef BENCH_RESULTS_HTML_H
#define BENCH_RESULTS_HTML_H

#include "util/table.h"

/* `tag` may have attributes. Adds nothing for an empty content. */
void add_element(text *html, const char *tag, const char *content);

/* An image that holds the SVG, in which a browser runs no script. */
void add_svg_image(text *html, const text *svg, const char *description);

/* A sortable table, without the columns that are empty. `order` holds a number to sort each cell
 * by, row after row; where it is NULL or not-a-number, the cell's text serves. */
void add_html_table(text *html, const table *table, const double *order);

#endif
