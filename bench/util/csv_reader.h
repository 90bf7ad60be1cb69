/* Reads CSV row by row, as people and spreadsheets save it: in any encoding that decode_text knows,
 * split by commas, semicolons, tabs or bars, with lines above the header, empty rows, blanks around
 * cells, and the header again wherever files were joined. */
#ifndef BENCH_UTIL_CSV_READER_H
#define BENCH_UTIL_CSV_READER_H

#include "util/error.h"
#include "util/number.h"
#include "util/text.h"

#include <stdio.h>

typedef struct csv_reader csv_reader;

/* This stands for a column that the file does not have. Its cells are empty. */
#define NO_COLUMN (-1)

/* The header is the first line with all the columns in `required`. Returns NULL on failure. */
csv_reader *csv_reader_open(const char *path, size_t limit, const char *required, error *error);

/* Opens bytes in memory, which the reader takes over. `name` must outlive the reader. */
csv_reader *csv_reader_from_text(const char *name, text *bytes, const char *required, error *error);

/* Reads a file of any length, and holds only a part of it at a time. The caller closes the file. */
csv_reader *csv_reader_stream(FILE *file, const char *name, const char *required, error *error);

/* `reader` may be NULL. */
void csv_reader_close(csv_reader *reader);

/* `name` is in lower case with underscores; the header may say "NS per tick". */
int32_t csv_column(const csv_reader *reader, const char *name);

/* Moves to the next row. Returns false at the end of the file, and once `error` is set. */
bool csv_next_row(csv_reader *reader, error *error);

/* Returns a cell of the current row, which is valid until the next row is read. */
const char *csv_text(const csv_reader *reader, int32_t column);

/* Returns where that cell starts or, for NO_COLUMN, only the row's line. */
place csv_place(const csv_reader *reader, int32_t column);

/* Returns the cell with a decimal point and no thousands marks, for parse_scaled or read_real, or
 * unchanged if it is not a number. What 1,234 means is learnt from the file's other numbers, or
 * else is an error. The text is valid until the next call. */
const char *csv_number_text(csv_reader *reader, int32_t column, error *error);

#endif
