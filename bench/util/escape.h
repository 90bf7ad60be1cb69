/* These escape users' text for other languages, where it must stay text. Control characters, and
 * bytes that are not UTF-8, become `?`. */
#ifndef BENCH_UTIL_ESCAPE_H
#define BENCH_UTIL_ESCAPE_H

#include "util/text.h"

/* Adds text for SVG or HTML, to go between tags or in a quoted attribute. */
void add_xml_text(text *out, const char *string);

/* Adds a gnuplot string with its quotes. The script needs `set encoding utf8` and `noenhanced`. */
void add_gnuplot_string(text *out, const char *string);

#endif
