#include "timing/size_search.h"

#include "internal/geometry.h"

#include <math.h>

/* These bound one step, so that a quadratic algorithm does not land far beyond its budget. */
#define SMALLEST_STEP 1.25
#define LARGEST_STEP 16.0

/* An unmeasurable size costs a whole time limit to find, so its edge is only found roughly. */
#define TOLERANCE_AT_A_LIMIT 1.0

size_search start_size_search(int64_t first_size, double tolerance) {
    return (size_search){.tolerance = tolerance, .next_size = first_size};
}

static double step_factor(double shortfall) {
    return isnan(shortfall) ? LARGEST_STEP : fmin(LARGEST_STEP, fmax(SMALLEST_STEP, shortfall));
}

/* Cost is near a power of size, so the bounds are joined by a line on log-log axes. Every third
 * probe halves the gap instead, which bounds the search when that is untrue. */
static int64_t size_between(const size_search *search) {
    const double low = (double)search->fits;
    const double high = (double)search->too_large;
    double along = -log(search->fits_cost) / (log(search->too_large_cost) - log(search->fits_cost));
    if (isnan(along) || search->probes % 3 == 0) {
        along = 0.5;
    }
    const double margin = 1 + search->tolerance * 0.9;
    const double guess = fmin(high / margin, fmax(low * margin, low * pow(high / low, along)));
    return bb_min(search->too_large - 1, bb_max(search->fits + 1, (int64_t)guess));
}

static int64_t choose_next_size(const size_search *search) {
    if (search->too_large == 0) {
        const double grown = ceil((double)search->fits * step_factor(1 / search->fits_cost));
        return search->fits < LARGEST_SEARCHED_SIZE ? bb_min((int64_t)grown, LARGEST_SEARCHED_SIZE)
                                                    : 0;
    }
    if (search->fits == 0) {
        const double shrunk = (double)search->too_large / step_factor(search->too_large_cost);
        return search->too_large > 1 ? bb_max((int64_t)shrunk, 1) : 0;
    }
    const double tolerance =
        isnan(search->too_large_cost) ? TOLERANCE_AT_A_LIMIT : search->tolerance;
    const int64_t gap = search->too_large - search->fits;
    return gap > 1 && (double)gap > (double)search->fits * tolerance ? size_between(search) : 0;
}

bool report_cost(size_search *search, double cost) {
    const bool fitted = cost <= 1;
    if (fitted) {
        search->fits = search->next_size;
        search->fits_cost = cost;
    } else {
        search->too_large = search->next_size;
        search->too_large_cost = cost;
    }
    search->probes++;
    search->next_size = choose_next_size(search);
    return fitted;
}
