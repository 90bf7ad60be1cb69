#include "timing/timings.h"

#include "util/number.h"
#include "util/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(field)                                                                                \
    { #field, TIMING_TEXT, offsetof(timing_row, field) }
#define NUMBER(field)                                                                              \
    { #field, TIMING_NUMBER, offsetof(timing_row, field) }
#define TIME(name, field)                                                                          \
    { name, TIMING_NUMBER, offsetof(timing_row, field) }
#define FAULTS(name, kind)                                                                         \
    { name, TIMING_NUMBER, offsetof(timing_row, fault_kinds[kind]) }

const timing_column timing_columns[] = {
    TEXT(scenario),
    TEXT(problem),
    TEXT(params),
    TEXT(algorithm),
    TEXT(promise),
    NUMBER(n),
    NUMBER(m),
    NUMBER(ticks),
    NUMBER(threads),
    TEXT(method),
    TIME("ns_per_tick", tick.ns),
    TIME("ns_low", tick.low),
    TIME("ns_high", tick.high),
    NUMBER(ns_per_object),
    NUMBER(setup_ns),
    NUMBER(peak_bytes),
    NUMBER(checks_per_tick),
    NUMBER(active_share),
    TEXT(verdict),
    NUMBER(faults),
    TEXT(checked_against),
    NUMBER(checked_ticks),
    TEXT(checksum),
    {"sample_ns", TIMING_SAMPLES, offsetof(timing_row, tick)},
    NUMBER(handovers_per_tick),
    NUMBER(read_screen_ns),
    NUMBER(read_all_ns),
    NUMBER(edit_ns),
    FAULTS("missed", FAULT_MISSED),
    FAULTS("late_hits", FAULT_LATE_HIT),
    FAULTS("false_hits", FAULT_FALSE_HIT),
    FAULTS("passed_through", FAULT_PASSED_THROUGH),
    FAULTS("clipped_corner", FAULT_CLIPPED_CORNER),
    NUMBER(hits),
    NUMBER(checked),
    NUMBER(watched_ticks),
    TEXT(note),
    TIME("ns_per_frame", frame.ns),
    TIME("frame_low", frame.low),
    TIME("frame_high", frame.high),
    {"frame_sample_ns", TIMING_SAMPLES, offsetof(timing_row, frame)},
    NUMBER(worst_frame_ns),
    NUMBER(instructions_per_frame),
    NUMBER(tick_rate),
    NUMBER(waiting_share),
    {0},
};

timing_row *add_timing_row(timings *timings) {
    timings->rows =
        must_reserve(timings->rows, &timings->capacity, timings->count + 1, sizeof(timing_row));
    timing_row *row = &timings->rows[timings->count++];
    *row = (timing_row){0};
    for (const timing_column *column = timing_columns; column->name != NULL; column++) {
        void *field = (char *)row + column->offset;
        if (column->type == TIMING_TEXT) {
            *(const char **)field = "";
        } else if (column->type == TIMING_NUMBER) {
            *(double *)field = NAN;
        }
    }
    return row;
}

void timings_free(timings *timings) {
    arena_free(&timings->arena);
    free(timings->rows);
    *timings = (struct timings){0};
}

void choose_time(timing_row *rows, size_t count) {
    bool by_frame = true;
    for (size_t i = 0; i < count; i++) {
        by_frame &= rows[i].frame.ns > 0 || !(rows[i].tick.ns > 0);
    }
    for (size_t i = 0; i < count; i++) {
        rows[i].by_frame = by_frame;
    }
}

bool mark_baseline(timing_row *rows, size_t count, const char *name) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        rows[i].is_baseline = name != NULL && strcmp(rows[i].algorithm, name) == 0;
        found |= rows[i].is_baseline;
    }
    return found;
}

int compare_row_sets(const timing_row *a, const timing_row *b) {
    const int order = strcmp(a->scenario, b->scenario);
    return order != 0 ? order : strcmp(a->params, b->params);
}

int compare_row_subjects(const timing_row *a, const timing_row *b) {
    const int order = compare_row_sets(a, b);
    return order != 0 ? order : strcmp(a->algorithm, b->algorithm);
}

int compare_row_names(const timing_row *a, const timing_row *b) {
    int order = compare_row_subjects(a, b);
    order = order != 0 ? order : (int)fmax(-1, fmin(1, fmax(a->threads, 1) - fmax(b->threads, 1)));
    return order != 0 ? order : strcmp(a->method, b->method);
}

void add_set_title(text *line, const timing_row *row) {
    text_format(line, "%s%s%s", row->scenario, row->params[0] != '\0' ? ", " : "", row->params);
}

const char *row_label(arena *arena, const timing_row *row, const char *usual_method) {
    const bool of_program = word_index("self process", usual_method) >= 0;
    const bool unusual = strcmp(row->method, of_program ? "clock" : usual_method) != 0 &&
                         strcmp(row->method, "self") != 0;
    return arena_format(arena, "%s%s%s%s", row->algorithm,
                        row->threads > 1 ? arena_format(arena, ", %.0f threads", row->threads) : "",
                        unusual ? ", " : "", unusual ? row->method : "");
}

double wrong_hit_share(const timing_row *row) {
    const double *kinds = row->fault_kinds;
    const double wrong = kinds[FAULT_MISSED] + kinds[FAULT_LATE_HIT] + kinds[FAULT_FALSE_HIT];
    return row->hits > 0 ? wrong / row->hits : NAN;
}

static void add_samples(table *table, const measured_time *time) {
    text cell = {0};
    for (size_t i = 0; i < time->sample_count; i++) {
        text_format(&cell, "%s%s", i > 0 ? " " : "", format_significant(time->samples[i], 6).text);
    }
    table_add(table, text_string(&cell));
    text_free(&cell);
}

table timings_table(const timings *timings) {
    table all = table_create("");
    for (const timing_column *next = timing_columns; next->name != NULL; next++) {
        all.columns[all.column_count++] = (column){next->name, next->type == TIMING_NUMBER};
    }
    for (const timing_row *row = timings->rows; row != NULL && row < timings->rows + timings->count;
         row++) {
        for (const timing_column *column = timing_columns; column->name != NULL; column++) {
            const void *field = (const char *)row + column->offset;
            if (column->type == TIMING_TEXT) {
                table_add(&all, *(const char *const *)field);
            } else if (column->type == TIMING_NUMBER) {
                table_add_real(&all, *(const double *)field);
            } else {
                add_samples(&all, field);
            }
        }
    }
    return all;
}
