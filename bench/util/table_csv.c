#include "util/table.h"

#include <string.h>

/* Apostrophes before a formula count too, so that the guard can be taken off without doubt. */
static bool needs_formula_guard(const char *cell) {
    const char first = cell[strspn(cell, "' ")];
    return first != '\0' && strchr("=+-@\t\r", first) != NULL;
}

const char *without_formula_guard(const char *cell) {
    return cell[0] == '\'' && needs_formula_guard(cell + 1) ? cell + 1 : cell;
}

void add_csv_text(text *line, const char *cell) {
    /* Semicolons are quoted too: they split cells in spreadsheets set to a decimal comma. */
    const char *quote = strpbrk(cell, ",;\"\r\n") != NULL ? "\"" : "";
    text_add(line, quote);
    if (needs_formula_guard(cell)) {
        text_add_char(line, '\'');
    }
    for (const char *next = cell; *next != '\0'; next++) {
        if (*next == '"') {
            text_add_char(line, '"');
        }
        text_add_char(line, *next);
    }
    text_add(line, quote);
}

void write_csv(const table *table, FILE *stream) {
    for (size_t column = 0; column < table->column_count; column++) {
        fprintf(stream, "%s%s", column > 0 ? "," : "", table->columns[column].name);
    }
    fputc('\n', stream);
    text line = {0};
    for (size_t row = 0; row < table_rows(table); row++) {
        text_clear(&line);
        for (size_t column = 0; column < table->column_count; column++) {
            text_add(&line, column > 0 ? "," : "");
            if (table->columns[column].numeric) {
                text_add(&line, table_cell(table, row, column));
            } else {
                add_csv_text(&line, table_cell(table, row, column));
            }
        }
        fprintf(stream, "%s\n", text_string(&line));
    }
    text_free(&line);
}
