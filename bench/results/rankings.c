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

growth fit_growth(const trend *trend, const rival *rival) {
    growth found = {0};
    log_fit time = {0};
    log_fit checks = {0};
    for (const contest *next = trend->contests; next <= largest_contest(trend); next++) {
        const timing_row *row = row_of(next, rival);
        if (row != NULL && has_time(row)) {
            add_point(&time, next->size, row->ns_per_tick);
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

static bool is_choice(const timing_row *row) {
    return row != NULL && has_time(row) && strcmp(row->promise, "exact") == 0 &&
           strcmp(row->verdict, "pass") == 0;
}

const timing_row *fastest_exact(const contest *contest) {
    const timing_row *best = NULL;
    for (const timing_row *row = contest->rows; row < contest->rows + contest->count; row++) {
        if (is_choice(row) && (best == NULL || row->ns_per_tick < best->ns_per_tick)) {
            best = row;
        }
    }
    return best;
}

static lead lead_at(const trend *trend, const contest *contest) {
    lead found = {.first = contest, .last = contest};
    const timing_row *best = fastest_exact(contest);
    for (size_t i = 0; i < trend->rival_count && best != NULL; i++) {
        const timing_row *row = row_of(contest, &trend->rivals[i]);
        found.holders[i] = row == best || (is_choice(row) && is_tie(row, best));
        found.holder_count += found.holders[i];
    }
    return found;
}

lead lead_from(const trend *trend, const contest *first, const contest *last) {
    lead held = lead_at(trend, first);
    while (held.last < last) {
        lead longer = lead_at(trend, held.last + 1);
        const bool both_empty = held.holder_count == 0 && longer.holder_count == 0;
        longer.first = first;
        longer.holder_count = 0;
        for (size_t i = 0; i < trend->rival_count; i++) {
            longer.holders[i] = longer.holders[i] && held.holders[i];
            longer.holder_count += longer.holders[i];
        }
        if (longer.holder_count == 0 && !both_empty) {
            break;
        }
        held = longer;
    }
    for (const contest *next = first; next <= held.last; next++) {
        held.shared += lead_at(trend, next).holder_count > held.holder_count;
    }
    return held;
}
