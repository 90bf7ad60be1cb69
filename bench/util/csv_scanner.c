#include "util/csv_scanner.h"

#include "util/allocate.h"
#include "util/child.h"

#include <stdlib.h>
#include <string.h>

csv_scanner scanner_open(const char *start, const char *end, char separator, place line) {
    csv_scanner scanner = {.next = start, .end = end, .next_line = line};
    csv_init(&scanner.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&scanner.parser, (unsigned char)separator);
    csv_set_blk_size(&scanner.parser, 1 << 16);
    return scanner;
}

void scanner_close(csv_scanner *scanner) {
    csv_free(&scanner->parser);
    free(scanner->cells);
    text_free(&scanner->texts);
}

/* Returns the length of a blank at `next`, or 0. Joined files have byte-order marks inside. */
static size_t blank_bytes(const char *next, size_t available) {
    if (available >= 1 && (*next == ' ' || *next == '\t')) {
        return 1;
    }
    if (available >= 2 && memcmp(next, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return available >= 3 && memcmp(next, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static size_t trailing_blank_bytes(const char *start, size_t length) {
    for (size_t bytes = 1; bytes <= 3 && bytes <= length; bytes++) {
        if (blank_bytes(start + length - bytes, bytes) == bytes) {
            return bytes;
        }
    }
    return 0;
}

static void end_cell(void *bytes, size_t length, void *context) {
    csv_scanner *scanner = context;
    const char *start = length > 0 ? bytes : "";
    for (size_t blank = 0; (blank = blank_bytes(start, length)) > 0; length -= blank) {
        start += blank;
    }
    for (size_t blank = 0; (blank = trailing_blank_bytes(start, length)) > 0;) {
        length -= blank;
    }
    scanner->cells = must_reserve(scanner->cells, &scanner->cell_capacity, scanner->cell_count + 1,
                                  sizeof *scanner->cells);
    scanner->cells[scanner->cell_count++] =
        (scanned_cell){scanner->texts.length, scanner->cell_start};
    text_append(&scanner->texts, start, length);
    text_add_char(&scanner->texts, '\0');
    scanner->cell_start = scanner->next;
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((csv_scanner *)context)->row_ended = true;
}

static place place_in_row(const csv_scanner *scanner, const char *wanted) {
    place found = {scanner->row_line.file, scanner->row_line.line, 1};
    const char *next = scanner->cell_count > 0 ? scanner->cells[0].start : scanner->cell_start;
    for (; next < wanted; next += character_bytes(next)) {
        found.line += *next == '\n';
        found.column = *next == '\n' ? 1 : found.column + 1;
    }
    return found;
}

/* libcsv reports no positions, so it is fed up to each byte that could end a cell. */
static bool feed(csv_scanner *scanner) {
    if (scanner->next >= scanner->end) {
        scanner->row_ended = true;
        return csv_fini(&scanner->parser, end_cell, end_row, scanner) == 0;
    }
    const char *piece = scanner->next;
    const char *last = piece;
    while (last + 1 < scanner->end && *last != '\n' && *last != (char)scanner->parser.delim_char) {
        last++;
    }
    const size_t length = (size_t)(last + 1 - piece);
    scanner->next = last + 1;
    scanner->next_line.line += *last == '\n';
    return csv_parse(&scanner->parser, piece, length, end_cell, end_row, scanner) == length;
}

bool scan_row(csv_scanner *scanner, error *error) {
    while (scanner->next < scanner->end) {
        if (was_interrupted()) {
            return fail(error, "interrupted");
        }
        scanner->row_line = scanner->next_line;
        scanner->cell_start = scanner->next;
        scanner->cell_count = 0;
        scanner->row_ended = false;
        text_clear(&scanner->texts);
        while (!scanner->row_ended) {
            if (feed(scanner)) {
                continue;
            }
            exit_unless_allocated(csv_error(&scanner->parser) == CSV_EPARSE);
            return fail_at(error, place_in_row(scanner, scanner->cell_start),
                           "this cell has a stray or unclosed quote; put quotes around the whole "
                           "cell, and double those within it");
        }
        if (scanner->texts.length > scanner->cell_count) {
            return true;
        }
    }
    return false;
}

const char *scanned_text(const csv_scanner *scanner, size_t cell) {
    return cell < scanner->cell_count ? scanner->texts.bytes + scanner->cells[cell].text : "";
}

place scanned_place(const csv_scanner *scanner, size_t cell) {
    return cell < scanner->cell_count ? place_in_row(scanner, scanner->cells[cell].start)
                                      : scanner->row_line;
}
