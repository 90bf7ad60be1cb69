/* Tables and prose as GitHub Flavored Markdown. */
#include "util/table.h"

#include <ctype.h>
#include <string.h>

/* `line` is the start of the text, where a few more characters open a heading or a list. */
static bool is_markup(const char *line, const char *next) {
    if (*next == '_') {
        return next == line || !isalnum((unsigned char)next[-1]) ||
               !isalnum((unsigned char)next[1]);
    }
    const bool ends_number = next > line && next == line + strspn(line, "0123456789");
    const bool opens_list = (next == line && strchr("+-", *next) != NULL) ||
                            (ends_number && strchr(".)", *next) != NULL);
    return strchr("\\`*[]<>|&~$#@", *next) != NULL || starts_with(next, "://") ||
           (opens_list && next[1] == ' ');
}

static void write_text(const char *string, FILE *stream) {
    text printable = {0};
    text_add_printable(&printable, string + strspn(string, " "));
    const char *line = text_string(&printable);
    for (const char *next = line; *next != '\0'; next++) {
        fputs(is_markup(line, next) ? "\\" : "", stream);
        fputc(*next, stream);
    }
    text_free(&printable);
}

void write_markdown_paragraph(const char *prose, FILE *stream) {
    write_text(prose, stream);
    fputs("\n\n", stream);
}

static bool is_shown(const table *table, size_t column) {
    for (size_t row = 0; row < table_rows(table); row++) {
        if (table_cell(table, row, column)[0] != '\0') {
            return true;
        }
    }
    return table_rows(table) == 0;
}

void write_markdown(const table *table, FILE *stream) {
    bool shown[MAX_COLUMNS];
    for (size_t i = 0; i < table->column_count; i++) {
        shown[i] = is_shown(table, i);
    }
    /* The heading and the rule under it come before the rows. */
    for (size_t line = 0; line < table_rows(table) + 2; line++) {
        for (size_t i = 0; i < table->column_count; i++) {
            const column *column = &table->columns[i];
            if (shown[i] && line == 1) {
                fputs(column->numeric ? "|---:" : "|---", stream);
            } else if (shown[i]) {
                fputs("| ", stream);
                write_text(line == 0 ? column->name : table_cell(table, line - 2, i), stream);
                fputc(' ', stream);
            }
        }
        fputs("|\n", stream);
    }
    fputc('\n', stream);
}
