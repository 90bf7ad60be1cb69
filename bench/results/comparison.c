#include "results/comparison.h"

#include "results/ratio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static numeral followed_by(numeral number, const char *suffix) {
    const size_t length = strlen(number.text);
    snprintf(number.text + length, sizeof number.text - length, "%s", suffix);
    return number;
}

numeral format_count(double count) {
    numeral number = {""};
    if (count >= 1e9) {
        snprintf(number.text, sizeof number.text, "%.3g", count);
    } else if (isfinite(count)) {
        number = count >= 100 ? format_grouped(llround(count)) : format_significant(count, 3);
    }
    return number;
}

numeral format_ratio(double ratio) {
    return isfinite(ratio) ? followed_by(format_count(ratio), "x") : (numeral){""};
}

numeral format_percent(double share) {
    return isfinite(share) ? followed_by(format_significant(100 * share, 2), "%") : (numeral){""};
}

static double if_positive(double value) {
    return value > 0 ? value : NAN;
}

static figure duration_figure(double nanoseconds) {
    return (figure){isfinite(nanoseconds) ? format_duration(nanoseconds) : (numeral){""},
                    nanoseconds};
}

static figure spread_figure(const timing_row *row) {
    const double spread = relative_spread(row);
    figure made = {{""}, spread};
    if (isfinite(spread)) {
        snprintf(made.shown.text, sizeof made.shown.text, "%s%.0f%%",
                 spread > NOISY_SPREAD ? "*" : "", fmin(999, ceil(100 * spread)));
    }
    return made;
}

static figure speed_up_figure(const timing_row *row, const timing_row *baseline) {
    if (!has_time(row) || baseline == NULL) {
        return (figure){{""}, NAN};
    }
    const double ratio = baseline->ns_per_tick / row->ns_per_tick;
    return (figure){
        row != baseline && is_tie(row, baseline) ? (numeral){"tie"} : format_ratio(ratio), ratio};
}

void comparison_figures(const timing_row *row, const timing_row *baseline,
                        figure figures[COMPARISON_CELLS]) {
    const double bytes = if_positive(row->peak_bytes);
    const double missed = if_positive(row->fault_kinds[FAULT_MISSED]) / if_positive(row->hits);
    const figure cells[COMPARISON_CELLS] = {
        duration_figure(row->ns_per_tick),
        spread_figure(row),
        speed_up_figure(row, baseline),
        {format_count(row->checks_per_tick), row->checks_per_tick},
        {bytes > 0 ? format_bytes((uint64_t)bytes) : (numeral){""}, bytes},
        duration_figure(row->read_screen_ns),
        {followed_by((numeral){""}, row->verdict), NAN},
        {format_count(if_positive(row->faults)), row->faults},
        {format_percent(missed), missed},
    };
    memcpy(figures, cells, sizeof cells);
}

/* A flawed row's note is left to `validate`. */
static void write_notes(const timing_row *rows, size_t count, FILE *stream) {
    footnote *notes = must_allocate(count, sizeof *notes);
    for (size_t i = 0; i < count; i++) {
        const bool flawed = strcmp(rows[i].verdict, "flawed") == 0;
        notes[i] = (footnote){rows[i].algorithm, flawed ? "" : rows[i].note};
    }
    write_footnotes(notes, count, stream);
    free(notes);
}

void write_comparison(const timing_row *rows, size_t count, FILE *stream) {
    const timing_row *baseline = baseline_of(rows, count);
    table table = table_create("algorithm," COMPARISON_COLUMNS);
    bool any_noisy = false;
    for (size_t i = 0; i < count; i++) {
        figure figures[COMPARISON_CELLS];
        comparison_figures(&rows[i], baseline, figures);
        table_add(&table, rows[i].algorithm);
        for (size_t cell = 0; cell < COMPARISON_CELLS; cell++) {
            table_add(&table, figures[cell].shown.text);
        }
        any_noisy |= relative_spread(&rows[i]) > NOISY_SPREAD;
    }
    write_aligned(&table, stream);
    table_free(&table);
    if (any_noisy) {
        fputs("* noisy: close other programs, or raise --samples\n", stream);
    }
    write_notes(rows, count, stream);
}
