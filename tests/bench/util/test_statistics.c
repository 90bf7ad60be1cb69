#include "internal/random.h"
#include "support/testing.h"
#include "util/statistics.h"

#include <math.h>

/* These ranks are from published tables of the sign test at 95%. */
static void the_interval_uses_the_known_ranks(void **state) {
    (void)state;
    const size_t counts[] = {6, 8, 9, 11, 12, 20, 100};
    const size_t low_ranks[] = {1, 1, 2, 2, 3, 6, 40};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        double values[MAX_SAMPLES];
        for (size_t j = 0; j < counts[i]; j++) {
            values[j] = (double)(counts[i] - j);
        }
        const estimate median = estimate_median(values, counts[i]);
        assert_true(median.value == (double)(counts[i] + 1) / 2);
        assert_true(median.low == (double)low_ranks[i]);
        assert_true(median.high == (double)(counts[i] + 1 - low_ranks[i]));
    }
    assert_true(isnan(estimate_median(NULL, 0).value));
}

static void the_interval_holds_the_median_of_a_skewed_distribution(void **state) {
    (void)state;
    bb_random random = bb_seed_random(1, 0);
    uint32_t held = 0;
    for (uint32_t trial = 0; trial < 10000; trial++) {
        double values[9];
        for (size_t i = 0; i < LENGTH(values); i++) {
            values[i] = pow((double)bb_random_below(&random, 1000000) / 500000, 8);
        }
        const estimate median = estimate_median(values, LENGTH(values));
        held += median.low <= 1 && 1 <= median.high;
    }
    assert_in_range(held, 9500, 9700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_uses_the_known_ranks),
        cmocka_unit_test(the_interval_holds_the_median_of_a_skewed_distribution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
