/* Wraps libcsv's callbacks so that the caller asks for each row, and each cell has its place. */
#ifndef BENCH_UTIL_CSV_SCANNER_H
#define BENCH_UTIL_CSV_SCANNER_H

#include "util/error.h"
#include "util/text.h"

#include <csv.h>

typedef struct scanned_cell {
    size_t text;       /* an offset in the scanner's `texts` */
    const char *start; /* in the source */
} scanned_cell;

typedef struct csv_scanner {
    struct csv_parser parser;
    const char *next, *end;
    place next_line;
    /* The row that was scanned last. */
    place row_line;
    scanned_cell *cells;
    size_t cell_count, cell_capacity;
    text texts;
    const char *cell_start;
    bool row_ended;
} csv_scanner;

/* The source runs from `start`, at `line`, to `end`, which is at a line feed or at its NUL. */
csv_scanner scanner_open(const char *start, const char *end, char separator, place line);
void scanner_close(csv_scanner *scanner);

/* Skips rows whose cells are all empty. Returns false at the end, on broken quotes and after
 * Ctrl-C. */
bool scan_row(csv_scanner *scanner, error *error);

/* Returns a cell without the blanks around it, or "" past the end of the row. */
const char *scanned_text(const csv_scanner *scanner, size_t cell);

/* Returns where a cell starts or, past the end of the row, only the row's line. */
place scanned_place(const csv_scanner *scanner, size_t cell);

#endif
