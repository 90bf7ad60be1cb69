/* The table that `run` shows for one parameter set. */
#include "output/timings.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static numeral count_or_blank(double count) {
    return isfinite(count) ? format_grouped(llround(count)) : (numeral){""};
}

static numeral duration_or_blank(double nanoseconds) {
    return isfinite(nanoseconds) ? format_duration(nanoseconds) : (numeral){""};
}

static void add_speed(table *table, const timing_row *row, const timing_row *baseline) {
    table_format(table, "%s", duration_or_blank(row->ns_per_tick).text);
    if (!(row->ns_per_tick > 0) || baseline == NULL) {
        table_add(table, "");
        table_add(table, "");
        return;
    }
    const double spread = fmax(row->ns_high - row->ns_per_tick, row->ns_per_tick - row->ns_low);
    const double ratio = baseline->ns_per_tick / row->ns_per_tick;
    table_format(table, "%.0f%%", ceil(100 * spread / row->ns_per_tick));
    table_format(table, "%sx",
                 ratio >= 1000 ? count_or_blank(ratio).text : format_significant(ratio, 3).text);
}

static void add_row(table *table, const timing_row *row, const timing_row *baseline) {
    table_add(table, row->algorithm);
    add_speed(table, row, baseline);
    table_format(table, "%s", count_or_blank(row->checks_per_tick).text);
    const numeral memory =
        row->peak_bytes > 0 ? format_bytes((uint64_t)row->peak_bytes) : (numeral){""};
    table_add(table, memory.text);
    table_format(table, "%s", duration_or_blank(row->read_screen_ns).text);
    table_add(table, row->verdict);
    table_format(table, "%s", count_or_blank(row->faults > 0 ? row->faults : NAN).text);
    const double missed = row->fault_kinds[FAULT_MISSED];
    if (missed > 0 && row->hits > 0) {
        table_format(table, "%s%%", format_significant(100 * missed / row->hits, 2).text);
    } else {
        table_add(table, "");
    }
}

/* Rows that were skipped for one reason share a line. A flawed row's note is left to `validate`. */
static void write_notes(const timing_row *rows, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++) {
        text line = {0};
        bool first = rows[i].note[0] != '\0' && strcmp(rows[i].verdict, "flawed") != 0;
        for (size_t j = 0; j < count && first; j++) {
            if (strcmp(rows[j].note, rows[i].note) == 0 &&
                strcmp(rows[j].verdict, rows[i].verdict) == 0) {
                first = j >= i;
                text_format(&line, "%s%s", line.length > 0 ? ", " : "", rows[j].algorithm);
            }
        }
        if (first) {
            text_format(&line, ": %s", rows[i].note);
            write_wrapped(text_string(&line), 0, 2, stream);
        }
        text_free(&line);
    }
}

void write_comparison(const timing_row *rows, size_t count, FILE *stream) {
    const timing_row *baseline = NULL;
    for (size_t i = 0; i < count && baseline == NULL; i++) {
        baseline = rows[i].ns_per_tick > 0 ? &rows[i] : NULL;
    }
    table table = table_create("algorithm,#per tick,#+/-,#speed-up,#checks/tick,#memory,#read "
                               "screen,verdict,#faults,#missed");
    for (size_t i = 0; i < count; i++) {
        add_row(&table, &rows[i], baseline);
    }
    write_aligned(&table, stream);
    table_free(&table);
    write_notes(rows, count, stream);
}
