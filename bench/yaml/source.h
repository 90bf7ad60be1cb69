/* These look at the source lines to find what the YAML parser does not report. Lines and columns
 * that are passed in count from 0, as the parser's do. */
#ifndef BENCH_YAML_SOURCE_H
#define BENCH_YAML_SOURCE_H

#include "yaml/node.h"

#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct yaml_source {
    const char *file;
    const char *bytes; /* followed by a NUL */
    size_t length;
    bool has_lines;     /* false for the command line, where they would be noise */
    size_t line, start; /* the line last looked at, and its offset */
} yaml_source;

place source_place(const yaml_source *source, size_t line, size_t column);
place source_place_of_byte(const yaml_source *source, size_t offset);

/* Sets a literal block's `first_row` and `stray_row`. */
void source_locate_rows(yaml_source *source, node *block, size_t header_line, size_t end_line);

/* Returns the likely cause of a syntax error on the line, as "; ...", or else "". */
const char *source_syntax_hint(yaml_source *source, size_t line);

#endif
