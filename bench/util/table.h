/* Rows of text cells, written as CSV, as JSON or aligned for people. */
#ifndef BENCH_UTIL_TABLE_H
#define BENCH_UTIL_TABLE_H

#include "util/allocate.h"
#include "util/text.h"

#include <stdint.h>
#include <stdio.h>

enum {
    MAX_COLUMNS = 64,
    PAGE_WIDTH = 100, /* what aligned output keeps within */
};

typedef struct column {
    const char *name;
    bool numeric; /* right-aligned, and a number in JSON */
} column;

typedef struct table {
    arena arena;
    column columns[MAX_COLUMNS];
    size_t column_count;
    const char **cells; /* row by row */
    size_t cell_count, cell_capacity;
} table;

/* `header` names the columns, with commas between and a `#` before each numeric one:
 * "algorithm,#faults". Cells are then added one by one, and a row ends when it is full. */
table table_create(const char *header);
void table_free(table *table);

/* The cell is copied. An empty one is null in a numeric JSON column. */
void table_add(table *table, const char *cell);
void table_add_count(table *table, uint64_t count);

/* Adds a number to six significant digits. Not-a-number gives an empty cell. */
void table_add_real(table *table, double value);
__attribute__((format(printf, 2, 3))) void table_format(table *table, const char *format, ...);

size_t table_rows(const table *table);
const char *table_cell(const table *table, size_t row, size_t column);

void write_csv(const table *table, FILE *stream);

/* Writes an array with one object for each row. */
void write_json(const table *table, FILE *stream);

/* Leaves out columns that are empty in every row, wraps a long last column of text, and colours
 * verdicts on a terminal. */
void write_aligned(const table *table, FILE *stream);

/* Leaves out the same columns, and escapes whatever Markdown would take for more than text. */
void write_markdown(const table *table, FILE *stream);
void write_markdown_paragraph(const char *prose, FILE *stream);

/* From now on, write_aligned and write_wrapped write Markdown to this stream. */
void use_markdown(const FILE *stream);
bool writes_markdown(const FILE *stream);

/* Returns how many characters wide write_aligned makes the table, before any wrapping. */
size_t aligned_width(const table *table);

/* Writes prose from column `start`, wrapped to the page. Later lines start at column `indent`. */
void write_wrapped(const char *prose, size_t start, size_t indent, FILE *stream);

typedef struct footnote {
    const char *subject, *note;
} footnote;

/* Writes "subject: note" for each that has a note. Subjects with the same note share a line. */
void write_footnotes(const footnote *notes, size_t count, FILE *stream);

/* Adds a user's text as one CSV cell: quoted where RFC 4180 needs it, and behind an apostrophe
 * where a spreadsheet would run it as a formula. */
void add_csv_text(text *line, const char *cell);

/* Returns the user's text from a cell that add_csv_text wrote and a CSV parser unquoted. */
const char *without_formula_guard(const char *cell);

#endif
