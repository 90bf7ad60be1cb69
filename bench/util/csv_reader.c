#include "util/csv_reader.h"

#include "util/csv_scanner.h"
#include "util/file.h"
#include "util/text_stream.h"
#include "util/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ",;\t|"

enum {
    MOST_LINES_ABOVE_HEADER = 100,
    MOST_CSV_COLUMNS = 4096,
    POINT = 1,
    COMMA = 2,
};

typedef struct header {
    const char *start;
    place line;
    char separator;
    size_t found; /* of the required columns */
} header;

struct csv_reader {
    arena arena;
    text source;
    text_stream stream; /* if it has a file, `source` is the latest piece of that */
    header header;
    csv_scanner scanner;
    const char **names;
    size_t name_count;
    size_t fewest_cells; /* that reach every required column */
    bool marks_known;
    uint32_t marks; /* POINT and COMMA bits: the decimal marks that the file's numbers prove */
    text with_point, with_comma;
};

/* "NS per-tick" becomes "ns_per_tick". */
static word column_name(const char *written) {
    word name = {""};
    for (size_t i = 0; written[i] != '\0' && i + 1 < sizeof name.text; i++) {
        const bool gap = written[i] == ' ' || written[i] == '-';
        name.text[i] = (char)(gap ? '_' : tolower((unsigned char)written[i]));
    }
    return name;
}

static bool row_names(const csv_scanner *scanner, const char *name) {
    for (size_t i = 0; i < scanner->cell_count; i++) {
        if (strcmp(column_name(scanned_text(scanner, i)).text, name) == 0) {
            return true;
        }
    }
    return false;
}

static size_t count_required(const header *candidate, const char *required) {
    csv_scanner scanner =
        scanner_open(candidate->start, candidate->start + strcspn(candidate->start, "\n"),
                     candidate->separator, candidate->line);
    const bool is_row = scan_row(&scanner, &(error){0});
    size_t found = 0;
    for (word name; is_row && next_word(&required, &name);) {
        found += row_names(&scanner, name.text);
    }
    scanner_close(&scanner);
    return found;
}

/* Finds the first line, and its separator, that has the most of the required columns. */
static header find_header(const char *name, const char *source, const char *required) {
    header best = {0};
    header next = {source, {name, 1, 0}, ',', 0};
    for (; *next.start != '\0' && next.line.line <= MOST_LINES_ABOVE_HEADER + 1; next.line.line++) {
        for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
            next.separator = *separator;
            next.found = count_required(&next, required);
            best = next.found > best.found ? next : best;
        }
        next.start += strcspn(next.start, "\n");
        next.start += *next.start == '\n';
    }
    return best;
}

static csv_scanner scan_from_header(const csv_reader *reader) {
    const header *header = &reader->header;
    return scanner_open(header->start, text_string(&reader->source) + reader->source.length,
                        header->separator, header->line);
}

static bool read_names(csv_reader *reader, const char *required, error *error) {
    const csv_scanner *scanner = &reader->scanner;
    if (scanner->cell_count > MOST_CSV_COLUMNS) {
        return fail_at(error, scanner->row_line, "more than %d columns", MOST_CSV_COLUMNS);
    }
    reader->names = arena_allocate(&reader->arena, scanner->cell_count, sizeof *reader->names);
    for (size_t i = 0; i < scanner->cell_count; i++) {
        const word name = column_name(scanned_text(scanner, i));
        if (name.text[0] != '\0' && csv_column(reader, name.text) != NO_COLUMN) {
            return fail_at(error, scanned_place(scanner, i),
                           "there are two columns `%s`; remove or rename one", name.text);
        }
        reader->names[reader->name_count++] = arena_format(&reader->arena, "%s", name.text);
        reader->fewest_cells = word_index(required, name.text) >= 0 ? i + 1 : reader->fewest_cells;
    }
    const char *rest = required;
    for (word name; next_word(&rest, &name);) {
        if (csv_column(reader, name.text) == NO_COLUMN) {
            return fail_at(error, scanner->row_line, "the header has no column `%s`; it needs: %s",
                           name.text, required);
        }
    }
    return true;
}

static bool check_is_text(const csv_reader *reader, const char *name, error *error) {
    return strlen(text_string(&reader->source)) == reader->source.length ||
           fail_at(error, whole_file(name), "this is not text; save it as CSV");
}

static bool read_header(csv_reader *reader, const char *name, const char *required, error *error) {
    const char *source = text_string(&reader->source);
    if (!check_is_text(reader, name, error)) {
        return false;
    }
    if (source[strspn(source, " \t\n")] == '\0') {
        return fail_at(error, whole_file(name), "the file is empty");
    }
    reader->header = find_header(name, source, required);
    if (reader->header.found == 0) {
        return fail_at(error, whole_file(name), "found no CSV header with the columns: %s",
                       required);
    }
    reader->scanner = scan_from_header(reader);
    return scan_row(&reader->scanner, error) && read_names(reader, required, error);
}

csv_reader *csv_reader_from_text(const char *name, text *bytes, const char *required,
                                 error *error) {
    csv_reader *reader = must_allocate(1, sizeof *reader);
    reader->source = *bytes;
    *bytes = (text){0};
    if (decode_text(name, &reader->source, error) && read_header(reader, name, required, error)) {
        return reader;
    }
    csv_reader_close(reader);
    return NULL;
}

csv_reader *csv_reader_open(const char *path, size_t limit, const char *required, error *error) {
    text bytes = {0};
    if (!read_file(path, limit, &bytes, error)) {
        text_free(&bytes);
        return NULL;
    }
    return csv_reader_from_text(shown_path(path), &bytes, required, error);
}

csv_reader *csv_reader_stream(FILE *file, const char *name, const char *required, error *error) {
    csv_reader *reader = must_allocate(1, sizeof *reader);
    reader->stream = (text_stream){.file = file, .name = name};
    read_text_piece(&reader->stream, &reader->source, error);
    if (!failed(error) && read_header(reader, name, required, error)) {
        return reader;
    }
    csv_reader_close(reader);
    return NULL;
}

void csv_reader_close(csv_reader *reader) {
    if (reader != NULL) {
        scanner_close(&reader->scanner);
        arena_free(&reader->arena);
        text_free(&reader->source);
        text_free(&reader->stream.held);
        text_free(&reader->with_point);
        text_free(&reader->with_comma);
        free(reader);
    }
}

int32_t csv_column(const csv_reader *reader, const char *name) {
    for (size_t i = 0; i < reader->name_count; i++) {
        if (strcmp(reader->names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return NO_COLUMN;
}

static bool repeats_header(const csv_reader *reader) {
    for (size_t i = 0; i < reader->name_count; i++) {
        if (strcmp(column_name(scanned_text(&reader->scanner, i)).text, reader->names[i]) != 0) {
            return false;
        }
    }
    return true;
}

/* Spreadsheets may leave out a row's last empty cells, but they do end its line. */
static bool check_row_length(const csv_reader *reader, error *error) {
    const csv_scanner *scanner = &reader->scanner;
    for (size_t i = reader->name_count; i < scanner->cell_count; i++) {
        if (scanned_text(scanner, i)[0] != '\0') {
            return fail_at(error, scanned_place(scanner, i),
                           "this row has more cells than the header's %zu; a cell that holds the "
                           "separator needs quotes",
                           reader->name_count);
        }
    }
    const bool cut_off = scanner->next[-1] != '\n';
    if (scanner->cell_count < (cut_off ? reader->name_count : reader->fewest_cells)) {
        return fail_at(error, scanner->row_line,
                       "this row has only %zu of the header's %zu cells%s", scanner->cell_count,
                       reader->name_count, cut_off ? "; the file seems to be cut short" : "");
    }
    return true;
}

const char *csv_text(const csv_reader *reader, int32_t column) {
    return column != NO_COLUMN ? scanned_text(&reader->scanner, (size_t)column) : "";
}

place csv_place(const csv_reader *reader, int32_t column) {
    return scanned_place(&reader->scanner, column != NO_COLUMN ? (size_t)column : SIZE_MAX);
}

/* Returns POINT and COMMA bits for the decimal marks with which the cell is a number. */
static uint32_t possible_marks(csv_reader *reader, const char *cell) {
    return (to_plain_number(cell, '.', &reader->with_point) ? POINT : 0) |
           (to_plain_number(cell, ',', &reader->with_comma) ? COMMA : 0);
}

static void learn_marks(csv_reader *reader) {
    reader->marks_known = true;
    if (reader->header.separator == ',' && strchr(reader->header.start, '"') == NULL) {
        reader->marks |= POINT;
        return;
    }
    csv_scanner scanner = scan_from_header(reader);
    for (error ignored = {0}; scan_row(&scanner, &ignored);) {
        for (size_t i = 0; i < scanner.cell_count; i++) {
            const uint32_t marks = possible_marks(reader, scanned_text(&scanner, i));
            reader->marks |= marks != (POINT | COMMA) ? marks : 0;
        }
    }
    scanner_close(&scanner);
}

/* What the old piece proves about decimal marks is learnt before it goes. */
static bool read_next_piece(csv_reader *reader, error *error) {
    if (reader->stream.file == NULL || failed(error)) {
        return false;
    }
    if (!reader->marks_known && strpbrk(reader->header.start, ".,") != NULL) {
        learn_marks(reader);
    }
    reader->marks_known = reader->marks != 0;
    const bool more = read_text_piece(&reader->stream, &reader->source, error);
    reader->header.start = text_string(&reader->source);
    reader->header.line = reader->scanner.next_line;
    scanner_close(&reader->scanner);
    reader->scanner = scan_from_header(reader);
    return more && check_is_text(reader, reader->stream.name, error);
}

bool csv_next_row(csv_reader *reader, error *error) {
    do {
        while (!failed(error) && scan_row(&reader->scanner, error)) {
            if (!repeats_header(reader)) {
                return check_row_length(reader, error);
            }
        }
    } while (read_next_piece(reader, error));
    return false;
}

const char *csv_number_text(csv_reader *reader, int32_t column, error *error) {
    const char *cell = csv_text(reader, column);
    if (cell[strspn(cell, "-0123456789")] == '\0') {
        return cell;
    }
    const bool has_mark = strpbrk(cell, ".,") != NULL;
    if (!reader->marks_known && has_mark && possible_marks(reader, cell) == (POINT | COMMA)) {
        learn_marks(reader);
    }
    uint32_t marks = possible_marks(reader, cell);
    if (marks == (POINT | COMMA) && has_mark) {
        const bool as_written_here = reader->header.separator == ',' && strchr(cell, '.') != NULL;
        marks = as_written_here && reader->marks != COMMA ? POINT : reader->marks;
        if (marks != POINT && marks != COMMA) {
            fail_at(error, csv_place(reader, column),
                    "`%.40s` could be %s or %s, and the other numbers do not settle it; save the "
                    "file with commas between cells, decimal points and no thousands marks",
                    cell, text_string(&reader->with_point), text_string(&reader->with_comma));
        }
    }
    return marks == 0 ? cell
                      : text_string(marks == COMMA ? &reader->with_comma : &reader->with_point);
}
