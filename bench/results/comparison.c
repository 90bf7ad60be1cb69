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
                 was_busy(row)           ? "?"
                 : spread > NOISY_SPREAD ? "*"
                                         : "",
                 fmin(999, ceil(100 * spread)));
    }
    return made;
}

static figure speed_up_figure(const timing_row *row, const timing_row *baseline) {
    if (!has_time(row) || baseline == NULL) {
        return (figure){{""}, NAN};
    }
    const double ratio = time_of(baseline)->ns / time_of(row)->ns;
    return (figure){
        row != baseline && is_tie(row, baseline) ? (numeral){"tie"} : format_ratio(ratio), ratio};
}

void comparison_figures(const timing_row *row, const timing_row *baseline,
                        figure figures[COMPARISON_CELLS]) {
    const double bytes = if_positive(row->peak_bytes);
    const double missed = if_positive(row->fault_kinds[FAULT_MISSED]) / if_positive(row->hits);
    const figure cells[COMPARISON_CELLS] = {
        [CELL_FRAME] = duration_figure(row->by_frame ? row->frame.ns : NAN),
        [CELL_TICK] = duration_figure(row->by_frame ? NAN : row->tick.ns),
        [CELL_SPREAD] = spread_figure(row),
        [CELL_SPEED_UP] = speed_up_figure(row, baseline),
        [CELL_WORST] = duration_figure(row->by_frame ? row->worst_frame_ns : NAN),
        [CELL_NO_READ] = duration_figure(row->by_frame ? row->tick.ns : NAN),
        [CELL_INSTRUCTIONS] = {format_count(row->instructions_per_frame),
                               row->instructions_per_frame},
        [CELL_CHECKS] = {format_count(row->checks_per_tick), row->checks_per_tick},
        [CELL_MEMORY] = {bytes > 0 ? format_bytes((uint64_t)bytes) : (numeral){""}, bytes},
        [CELL_READ_SCREEN] = duration_figure(row->by_frame ? NAN : row->read_screen_ns),
        [CELL_VERDICT] = {followed_by((numeral){""}, row->verdict), NAN},
        [CELL_FAULTS] = {format_count(if_positive(row->faults)), row->faults},
        [CELL_MISSED] = {format_percent(missed), missed},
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

/* The columns that matter least are left out until the table fits the page. The CSV has them. */
static void fit_to_page(table *table) {
    static const comparison_cell spare[] = {CELL_NO_READ, CELL_WORST, CELL_MEMORY};
    for (size_t i = 0; i < COUNT_OF(spare) && aligned_width(table) > PAGE_WIDTH; i++) {
        for (size_t row = 0; row < table_rows(table); row++) {
            table->cells[row * table->column_count + 1 + spare[i]] = "";
        }
    }
}

void write_comparison(const timing_row *rows, size_t count, FILE *stream) {
    const timing_row *baseline = baseline_of(rows, count);
    table table = table_create("algorithm," COMPARISON_COLUMNS);
    bool any_noisy = false;
    bool any_busy = false;
    for (size_t i = 0; i < count; i++) {
        figure figures[COMPARISON_CELLS];
        comparison_figures(&rows[i], baseline, figures);
        table_add(&table, rows[i].algorithm);
        for (size_t cell = 0; cell < COMPARISON_CELLS; cell++) {
            table_add(&table, figures[cell].shown.text);
        }
        any_busy |= was_busy(&rows[i]);
        any_noisy |= !was_busy(&rows[i]) && relative_spread(&rows[i]) > NOISY_SPREAD;
    }
    fit_to_page(&table);
    write_aligned(&table, stream);
    table_free(&table);
    if (any_noisy) {
        write_wrapped("* noisy: close other programs, or raise --samples", 0, 2, stream);
    }
    if (any_busy) {
        write_wrapped(
            "? the machine was too busy to tell small differences; --instructions still can", 0, 2,
            stream);
    }
    write_notes(rows, count, stream);
}
