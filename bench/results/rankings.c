#include "results/rankings.h"

#include "results/ratio.h"

#include <math.h>
#include <string.h>

typedef struct log_fit {
    double count, x, y, xx, xy; /* sums */
    double smallest, largest;
} log_fit;

/* Sizes come in rising order. */
static void add_point(log_fit *fit, double size, double value) {
    if (size > 0 && value > 0) {
        fit->smallest = fit->count == 0 ? size : fit->smallest;
        fit->largest = size;
        fit->count++;
        fit->x += log(size);
        fit->y += log(value);
        fit->xx += log(size) * log(size);
        fit->xy += log(size) * log(value);
    }
}

static double slope(const log_fit *fit) {
    if (fit->count < 2 || fit->largest < 2 * fit->smallest) {
        return NAN;
    }
    return (fit->count * fit->xy - fit->x * fit->y) / (fit->count * fit->xx - fit->x * fit->x);
}

growth fit_growth(const trend *trend, const series *series) {
    growth found = {0};
    log_fit time = {0};
    log_fit checks = {0};
    for (const row_set *next = trend->sets; next <= largest_set(trend); next++) {
        const timing_row *row = row_of(next, series);
        if (row != NULL && has_time(row)) {
            add_point(&time, next->size, time_of(row)->ns);
            add_point(&checks, next->size, row->checks_per_tick);
            found.first = found.first != NULL ? found.first : next;
            found.last = next;
            found.noisy |= relative_spread(row) > NOISY_SPREAD;
        }
    }
    found.time_exponent = slope(&time);
    found.checks_exponent = slope(&checks);
    return found;
}

bool is_exact(const timing_row *row) {
    return strcmp(row->promise, "exact") == 0;
}

bool is_choice(const timing_row *row) {
    return row != NULL && has_time(row) && is_exact(row) && strcmp(row->verdict, "pass") == 0;
}

const timing_row *fastest_exact(const row_set *set) {
    const timing_row *best = NULL;
    for (const timing_row *row = set->rows; row < set->rows + set->count; row++) {
        if (is_choice(row) && (best == NULL || time_of(row)->ns < time_of(best)->ns)) {
            best = row;
        }
    }
    return best;
}

static lead lead_at(const trend *trend, const row_set *set) {
    lead found = {.first = set, .last = set};
    const timing_row *best = fastest_exact(set);
    for (size_t i = 0; i < trend->series_count && best != NULL; i++) {
        const timing_row *row = row_of(set, &trend->all_series[i]);
        found.is_leader[i] = row == best || (is_choice(row) && is_tie(row, best));
        found.leader_count += found.is_leader[i];
    }
    return found;
}

lead lead_from(const trend *trend, const row_set *first, const row_set *last) {
    lead held = lead_at(trend, first);
    while (held.last < last) {
        lead longer = lead_at(trend, held.last + 1);
        const bool both_empty = held.leader_count == 0 && longer.leader_count == 0;
        longer.first = first;
        longer.leader_count = 0;
        for (size_t i = 0; i < trend->series_count; i++) {
            longer.is_leader[i] = longer.is_leader[i] && held.is_leader[i];
            longer.leader_count += longer.is_leader[i];
        }
        if (longer.leader_count == 0 && !both_empty) {
            break;
        }
        held = longer;
    }
    for (const row_set *next = first; next <= held.last; next++) {
        held.shared += lead_at(trend, next).leader_count > held.leader_count;
    }
    return held;
}
