/* Pieces of the report. Every string but a tag is escaped. */
#ifndef BENCH_RESULTS_HTML_H
#define BENCH_RESULTS_HTML_H

#include "util/table.h"

/* `tag` may have attributes. Adds nothing for an empty content. */
void add_element(text *html, const char *tag, const char *content);

/* Adds the SVG as an image, so that a browser runs no script in it. */
void add_svg_image(text *html, const text *svg, const char *description);

/* Adds a sortable table without its empty columns. `order` holds a number to sort each cell by, row
 * after row. Where it is NULL or not-a-number, the cell is sorted by its text. */
void add_html_table(text *html, const table *table, const double *order);

#endif
