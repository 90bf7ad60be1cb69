#include "results/ratio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where the linker happens to put the code can change a time by a few percent. */
#define LEAST_EFFECT_WITHIN_A_RUN 0.03

double relative_spread(const timing_row *row) {
    const double side = fmax(row->ns_high - row->ns_per_tick, row->ns_per_tick - row->ns_low);
    return has_time(row) ? side / row->ns_per_tick : NAN;
}

typedef struct sample_set {
    double times[MAX_SAMPLES];
    size_t count;
} sample_set;

/* A time at or below zero, which hyperfine's subtraction can give, counts as a very small one. */
static sample_set samples_of(const timing_row *row) {
    const double ends[] = {fmin(row->ns_low, row->ns_per_tick),
                           fmax(row->ns_high, row->ns_per_tick)};
    const double *times = row->sample_count > 0 ? row->samples : ends;
    sample_set set = {.count = row->sample_count > 0 ? row->sample_count : COUNT_OF(ends)};
    for (size_t i = 0; i < set.count; i++) {
        set.times[i] = fmax(times[i], row->ns_per_tick / 1000);
    }
    return set;
}

/* The Mann-Whitney test, turned into an interval: of the ratios of every sample of one row to every
 * sample of the other, this many are dropped from each end. It assumes no shape of the noise. */
static size_t droppable_ratios(double count_a, double count_b) {
    const double pairs = count_a * count_b;
    const double deviation = sqrt(pairs * (count_a + count_b + 1) / 12);
    return (size_t)fmax(0, floor(pairs / 2 - 1.96 * deviation - 0.5));
}

estimate time_ratio(const timing_row *a, const timing_row *b) {
    const sample_set above = samples_of(a);
    const sample_set below = samples_of(b);
    const size_t pairs = above.count * below.count;
    double *ratios = must_allocate(pairs, sizeof *ratios);
    for (size_t i = 0; i < pairs; i++) {
        ratios[i] = above.times[i / below.count] / below.times[i % below.count];
    }
    sort_reals(ratios, pairs);
    const bool sampled = a->sample_count > 0 && b->sample_count > 0;
    const size_t dropped = sampled ? droppable_ratios((double)above.count, (double)below.count) : 0;
    const double value = sampled ? estimate_median(above.times, above.count).value /
                                       estimate_median(below.times, below.count).value
                                 : a->ns_per_tick / b->ns_per_tick;
    const estimate ratio = {value, fmin(value, ratios[dropped]),
                            fmax(value, ratios[pairs - 1 - dropped])};
    free(ratios);
    return ratio;
}

static double nth_fastest(const timing_row *row, size_t index) {
    sample_set set = samples_of(row);
    sort_reals(set.times, set.count);
    return set.times[index < set.count ? index : set.count - 1];
}

estimate fastest_ratio(const timing_row *a, const timing_row *b) {
    return (estimate){nth_fastest(a, 0) / nth_fastest(b, 0), nth_fastest(a, 0) / nth_fastest(b, 2),
                      nth_fastest(a, 2) / nth_fastest(b, 0)};
}

int ratio_direction(estimate ratio, double least_effect) {
    return (ratio.low > 1 && ratio.value > 1 + least_effect) -
           (ratio.high < 1 && ratio.value < 1 / (1 + least_effect));
}

bool is_tie(const timing_row *a, const timing_row *b) {
    return ratio_direction(time_ratio(a, b), LEAST_EFFECT_WITHIN_A_RUN) == 0;
}

static int baseline_rank(const timing_row *row) {
    return strcmp(row->algorithm, "naive") == 0 ? 0 : 1 + (strcmp(row->promise, "exact") != 0);
}

const timing_row *baseline_of(const timing_row *rows, size_t count) {
    const timing_row *best = NULL;
    for (size_t i = 0; i < count; i++) {
        if (has_time(&rows[i]) && (best == NULL || baseline_rank(&rows[i]) < baseline_rank(best))) {
            best = &rows[i];
        }
    }
    return best;
}
