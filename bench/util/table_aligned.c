/* Tables for people. */
#include "util/table.h"

#include "util/console.h"

#include <string.h>

enum {
    GUTTER = 2,
    NARROWEST_WRAP = 24,
};

static const FILE *markdown_stream;

void use_markdown(const FILE *stream) {
    markdown_stream = stream;
}

bool writes_markdown(const FILE *stream) {
    return stream == markdown_stream;
}

void write_wrapped(const char *prose, size_t start, size_t indent, FILE *stream) {
    if (writes_markdown(stream)) {
        write_markdown_paragraph(prose, stream);
        return;
    }
    text rest = {0};
    text_add_printable(&rest, prose);
    size_t column = start;
    const char *gap = "";
    for (const char *next = text_string(&rest); *next != '\0';) {
        const size_t length = strcspn(next, " ");
        if (gap[0] != '\0' && column + 1 + length > PAGE_WIDTH) {
            fprintf(stream, "\n%*s", (int)indent, "");
            column = indent;
            gap = "";
        }
        fprintf(stream, "%s%.*s", gap, (int)length, next);
        column += strlen(gap) + length;
        gap = " ";
        next += length + strspn(next + length, " ");
    }
    fputc('\n', stream);
    text_free(&rest);
}

void write_footnotes(const footnote *notes, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++) {
        text line = {0};
        bool first = notes[i].note[0] != '\0';
        for (size_t j = 0; j < count && first; j++) {
            if (strcmp(notes[j].note, notes[i].note) == 0) {
                first = j >= i;
                text_format(&line, "%s%s", line.length > 0 ? ", " : "", notes[j].subject);
            }
        }
        if (first) {
            text_format(&line, ": %s", notes[i].note);
            write_wrapped(text_string(&line), 0, 2, stream);
        }
        text_free(&line);
    }
}

static const char *colour_of(const column *column, const char *cell) {
    static const char *const colours[][2] = {{"pass", "\033[32m"},
                                             {"fail", "\033[1;31m"},
                                             {"flawed", "\033[33m"},
                                             {"skipped", "\033[2m"}};
    for (size_t i = 0; i < COUNT_OF(colours) && strcmp(column->name, "verdict") == 0; i++) {
        if (strcmp(cell, colours[i][0]) == 0) {
            return colours[i][1];
        }
    }
    return NULL;
}

/* Returns 0 for a column that is left out. */
static size_t width_of(const table *table, size_t column) {
    size_t width = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        const size_t cell = character_count(table_cell(table, row, column));
        width = cell > width ? cell : width;
    }
    const size_t heading = character_count(table->columns[column].name);
    return width > heading || (width == 0 && table_rows(table) > 0) ? width : heading;
}

size_t aligned_width(const table *table) {
    size_t total = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        const size_t width = width_of(table, column);
        total += width > 0 && total > 0 ? GUTTER + width : width;
    }
    return total;
}

static void write_cell(const char *cell, const char *colour, FILE *stream) {
    text printable = {0};
    text_add_printable(&printable, cell);
    if (colour != NULL && stream == stdout && stdout_wants_colour()) {
        fprintf(stream, "%s%s\033[0m", colour, text_string(&printable));
    } else {
        fputs(text_string(&printable), stream);
    }
    text_free(&printable);
}

/* `cells` is NULL for the heading. */
static void write_line(const table *table, const size_t *widths, const char *const *cells,
                       FILE *stream) {
    size_t start = 0;   /* of the column */
    size_t written = 0; /* padding is put off, so that no line ends in blanks */
    for (size_t i = 0; i < table->column_count; i++) {
        const column *column = &table->columns[i];
        const char *cell = cells != NULL ? cells[i] : column->name;
        const size_t width = character_count(cell);
        if (widths[i] > 0 && width > 0) {
            const size_t from = start + (column->numeric ? widths[i] - width : 0);
            fprintf(stream, "%*s", (int)(from - written), "");
            if (i + 1 == table->column_count && from + width > PAGE_WIDTH &&
                from + NARROWEST_WRAP <= PAGE_WIDTH) {
                write_wrapped(cell, from, from, stream);
                return;
            }
            write_cell(cell, cells != NULL ? colour_of(column, cell) : "\033[1m", stream);
            written = from + width;
        }
        start += widths[i] > 0 ? widths[i] + GUTTER : 0;
    }
    fputc('\n', stream);
}

void write_aligned(const table *table, FILE *stream) {
    clear_progress();
    if (writes_markdown(stream)) {
        write_markdown(table, stream);
        return;
    }
    size_t widths[MAX_COLUMNS] = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        widths[column] = width_of(table, column);
    }
    write_line(table, widths, NULL, stream);
    for (size_t row = 0; row < table_rows(table); row++) {
        write_line(table, widths, &table->cells[row * table->column_count], stream);
    }
}
