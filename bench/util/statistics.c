#include "util/statistics.h"

#include "util/allocate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_value(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_reals(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
}

/* Each value is below the true median as a fair coin falls heads, so k values may be dropped from
 * each end for as long as k or fewer heads has a chance of at most 2.5%. */
static size_t droppable_from_each_end(size_t count) {
    double log_chance = -(double)count * log(2);
    double tail = exp(log_chance);
    size_t dropped = 0;
    for (; dropped < count / 2; dropped++) {
        log_chance += log((double)(count - dropped) / (double)(dropped + 1));
        tail += exp(log_chance);
        if (tail > 0.025) {
            break;
        }
    }
    return dropped;
}

estimate estimate_median(const double *values, size_t count) {
    if (count == 0) {
        return (estimate){NAN, NAN, NAN};
    }
    double *sorted = must_allocate(count, sizeof *sorted);
    memcpy(sorted, values, count * sizeof *sorted);
    sort_reals(sorted, count);
    const size_t dropped = droppable_from_each_end(count);
    const estimate median = {(sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[dropped],
                             sorted[count - 1 - dropped]};
    free(sorted);
    return median;
}
