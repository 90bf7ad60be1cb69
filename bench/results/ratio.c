#include "results/ratio.h"

#include <math.h>
#include <string.h>

/* Where the linker happens to put the code can change a time by a few percent. */
#define LEAST_EFFECT_WITHIN_A_RUN 0.03

double relative_spread(const timing_row *row) {
    const measured_time *time = time_of(row);
    return has_time(row) ? fmax(time->high - time->ns, time->ns - time->low) / time->ns : NAN;
}

typedef struct sample_set {
    double times[MAX_SAMPLES];
    size_t count;
} sample_set;

/* A time at or below zero, which hyperfine's subtraction can give, counts as a very small one. */
static sample_set samples_of(const measured_time *time) {
    const double ends[] = {fmin(time->low, time->ns), time->ns, fmax(time->high, time->ns)};
    const double *times = time->sample_count > 0 ? time->samples : ends;
    sample_set set = {.count = time->sample_count > 0 ? time->sample_count : COUNT_OF(ends)};
    for (size_t i = 0; i < set.count; i++) {
        set.times[i] = fmax(times[i], time->ns / 1000);
    }
    return set;
}

static estimate median_of(const measured_time *time) {
    const sample_set set = samples_of(time);
    return estimate_median(set.times, set.count);
}

/* Each median has an interval that assumes no shape of the noise. On a log scale their errors are
 * independent, so they add as the sides of a right triangle do. A rank test on both sets at once
 * would be narrower, but holds only if the two have the same spread. */
estimate time_ratio(const measured_time *a, const measured_time *b) {
    const estimate above = median_of(a);
    const estimate below = median_of(b);
    const double value = above.value / below.value;
    const double down = hypot(log(above.low / above.value), log(below.high / below.value));
    const double up = hypot(log(above.high / above.value), log(below.low / below.value));
    return (estimate){value, value / exp(down), value * exp(up)};
}

static double nth_fastest(const measured_time *time, size_t index) {
    sample_set set = samples_of(time);
    sort_reals(set.times, set.count);
    return set.times[index < set.count ? index : set.count - 1];
}

estimate fastest_ratio(const measured_time *a, const measured_time *b) {
    return (estimate){nth_fastest(a, 0) / nth_fastest(b, 0), nth_fastest(a, 0) / nth_fastest(b, 2),
                      nth_fastest(a, 2) / nth_fastest(b, 0)};
}

int ratio_direction(estimate ratio, double least_effect) {
    return (ratio.low > 1 && ratio.value > 1 + least_effect) -
           (ratio.high < 1 && ratio.value < 1 / (1 + least_effect));
}

bool is_tie(const timing_row *a, const timing_row *b) {
    return ratio_direction(time_ratio(time_of(a), time_of(b)), LEAST_EFFECT_WITHIN_A_RUN) == 0;
}

static int baseline_rank(const timing_row *row) {
    if (row->is_baseline) {
        return -1;
    }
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
