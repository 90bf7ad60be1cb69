#include "results/timing_groups.h"

#include "results/params.h"
#include "util/console.h"
#include "util/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A row, and what it is sorted by. Rows that lie earlier in memory came earlier. */
typedef struct entry {
    const timing_row *row;
    const timing_row *scenario_start;
    split_params params;
} entry;

static int compare_positions(const timing_row *a, const timing_row *b) {
    return (a > b) - (a < b);
}

static int by_name(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    const int order = compare_row_names(a->row, b->row);
    return order != 0 ? order : compare_positions(a->row, b->row);
}

static int compare_trends(const entry *a, const entry *b) {
    int order = compare_positions(a->scenario_start, b->scenario_start);
    order = order != 0 ? order : compare_naturally(a->params.others, b->params.others);
    return order != 0 ? order
                      : strcmp(a->params.key != NULL ? a->params.key : "",
                               b->params.key != NULL ? b->params.key : "");
}

static int compare_sets(const entry *a, const entry *b) {
    const int order = compare_trends(a, b);
    return order != 0 ? order
                      : (a->params.value > b->params.value) - (a->params.value < b->params.value);
}

static int by_set(const void *left, const void *right) {
    const int order = compare_sets(left, right);
    return order != 0 ? order
                      : compare_positions(((const entry *)left)->row, ((const entry *)right)->row);
}

static int compare_scenarios(const entry *a, const entry *b) {
    return strcmp(a->row->scenario, b->row->scenario);
}

/* Counts the entries from `first` on that compare equal to it. */
static size_t run_length(const entry *first, const entry *end,
                         int (*compare)(const entry *, const entry *)) {
    size_t length = 1;
    while (first + length < end && compare(first, first + length) == 0) {
        length++;
    }
    return length;
}

static bool differs(double a, double b) {
    return isfinite(a) && isfinite(b) && a != b;
}

static bool check_same_work(const timing_row *a, const timing_row *b, error *error) {
    if (differs(a->n, b->n) || differs(a->m, b->m) || differs(a->ticks, b->ticks)) {
        return fail_at(error, b->place,
                       "this row and the one at %.300s:%u have the same scenario and params, but "
                       "not the same n, m and ticks; take such runs one at a time",
                       a->place.file != NULL ? a->place.file : "", a->place.line);
    }
    return true;
}

/* The entries are sorted by name. Returns how many are left. */
static size_t drop_repeats(entry *entries, size_t count, error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const timing_row *row = entries[i].row;
        const timing_row *next = i + 1 < count ? entries[i + 1].row : NULL;
        if (next != NULL && compare_row_sets(row, next) == 0) {
            check_same_work(row, next, error);
        }
        if (next == NULL || compare_row_names(row, next) != 0) {
            entries[kept++] = entries[i];
        }
    }
    return kept;
}

static void find_size(entry *scenario, size_t count, arena *arena) {
    const timing_row *start = scenario[0].row;
    size_t position = SIZE_MAX;
    for (size_t i = 1; i < count; i++) {
        const size_t difference =
            first_difference(scenario[0].row->params, scenario[i].row->params);
        position = difference < position ? difference : position;
        start = scenario[i].row < start ? scenario[i].row : start;
    }
    for (size_t i = 0; i < count; i++) {
        scenario[i].scenario_start = start;
        scenario[i].params = take_param(arena, scenario[i].row->params, position);
    }
}

static bool is_same_series(const timing_row *a, const timing_row *b) {
    return strcmp(a->algorithm, b->algorithm) == 0 && fmax(a->threads, 1) == fmax(b->threads, 1) &&
           strcmp(a->method, b->method) == 0;
}

const timing_row *row_of(const row_set *set, const series *series) {
    for (size_t i = 0; i < set->count; i++) {
        if (is_same_series(&set->rows[i], series->first)) {
            return &set->rows[i];
        }
    }
    return NULL;
}

const char *label_of(const trend *trend, const timing_row *row) {
    for (size_t i = 0; i < trend->series_count; i++) {
        if (is_same_series(trend->all_series[i].first, row)) {
            return trend->all_series[i].label;
        }
    }
    return NULL;
}

static void find_series(trend *trend, arena *arena, error *error) {
    series *all_series = NULL;
    size_t capacity = 0;
    for (const timing_row *row = trend->rows; row < trend->rows + trend->row_count; row++) {
        if (label_of(trend, row) != NULL) {
            continue;
        }
        if (trend->series_count == MOST_SERIES) {
            fail_at(error, row->place, "one scenario has more than %d algorithms", MOST_SERIES);
            return;
        }
        all_series = arena_reserve(arena, all_series, &capacity, trend->series_count + 1,
                                   sizeof *all_series);
        all_series[trend->series_count++] =
            (series){row_label(arena, row, trend->rows->method), row};
        trend->all_series = all_series;
    }
}

static trend make_trend(const entry *entries, size_t count, arena *arena, error *error) {
    timing_row *rows = arena_allocate(arena, count, sizeof *rows);
    row_set *sets = arena_allocate(arena, count, sizeof *sets);
    trend made = {entries->row->scenario, .sets = sets, .rows = rows, .row_count = count};
    for (size_t i = 0; i < count; i++) {
        rows[i] = *entries[i].row;
    }
    choose_time(rows, count);
    for (size_t i = 0, length = 0; i < count; i += length) {
        length = run_length(&entries[i], entries + count, compare_sets);
        sets[made.set_count++] = (row_set){&rows[i], length, entries[i].params.value};
    }
    made.size_key = is_sweep(&made) ? entries->params.key : NULL;
    made.fixed = is_sweep(&made) ? entries->params.others : entries->row->params;
    made.title =
        arena_format(arena, "%s%s%s", made.scenario, made.fixed[0] != '\0' ? ", " : "", made.fixed);
    find_series(&made, arena, error);
    return made;
}

bool group_timings(timing_groups *groups, const timing_row *rows, size_t count, error *error) {
    *groups = (struct timing_groups){0};
    entry *entries = must_allocate(count + 1, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i].row = &rows[i];
    }
    qsort(entries, count, sizeof *entries, by_name);
    const size_t kept = drop_repeats(entries, count, error);
    groups->repeated_rows = count - kept;
    for (size_t i = 0, length = 0; i < kept; i += length) {
        length = run_length(&entries[i], entries + kept, compare_scenarios);
        find_size(&entries[i], length, &groups->arena);
    }
    qsort(entries, kept, sizeof *entries, by_set);
    groups->trends = arena_allocate(&groups->arena, kept + 1, sizeof *groups->trends);
    for (size_t i = 0, length = 0; i < kept && !failed(error); i += length) {
        length = run_length(&entries[i], entries + kept, compare_trends);
        groups->trends[groups->count++] = make_trend(&entries[i], length, &groups->arena, error);
    }
    free(entries);
    return !failed(error);
}

void timing_groups_free(timing_groups *groups) {
    arena_free(&groups->arena);
    timings_free(&groups->source);
}

static bool choose_baseline(timings *source, const char *name, error *error) {
    if (name == NULL || mark_baseline(source->rows, source->count, name)) {
        return true;
    }
    text names = {0};
    for (size_t i = 0; i < source->count; i++) {
        if (word_index(text_string(&names), source->rows[i].algorithm) < 0) {
            text_format(&names, " %s", source->rows[i].algorithm);
        }
    }
    fail(error, "the timings have no algorithm `%.80s` to be the baseline", name);
    suggest_word(error, text_string(&names), name);
    text_free(&names);
    return false;
}

bool read_timing_groups(timing_groups *groups, const char *const *paths, size_t count,
                        const char *baseline, error *error) {
    *groups = (struct timing_groups){0};
    timings source = {0};
    const bool grouped = read_timings(paths, count, &source, error) &&
                         choose_baseline(&source, baseline, error) &&
                         group_timings(groups, source.rows, source.count, error);
    groups->source = source;
    if (grouped && groups->repeated_rows > 0) {
        say("%zu of the rows came again later, with the same scenario, params and algorithm; the "
            "last of each is used.",
            groups->repeated_rows);
    }
    return grouped;
}
