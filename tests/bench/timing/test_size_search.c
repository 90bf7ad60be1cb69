#include "support/testing.h"
#include "timing/size_search.h"

#include <math.h>

static size_search search_with(double (*cost)(double size), int64_t first, double tolerance) {
    size_search search = start_size_search(first, tolerance);
    while (search.next_size != 0) {
        report_cost(&search, cost((double)search.next_size));
        assert_true(search.probes < 120);
    }
    return search;
}

static double quadratic(double size) {
    return size * size / 1000000;
}

static double cliff(double size) {
    return size <= 77777 ? 0.999 : 1e9;
}

static double free_up_to_a_limit(double size) {
    return size <= 5000 ? 0 : NAN;
}

static double constant_half(double size) {
    (void)size;
    return 0.5;
}

static double constant_double(double size) {
    return 4 * constant_half(size);
}

static void finds_the_exact_edge_from_either_side(void **state) {
    (void)state;
    assert_int_equal(search_with(quadratic, 3, 0).fits, 1000);
    assert_int_equal(search_with(quadratic, 5000000, 0).fits, 1000);
    assert_int_equal(search_with(cliff, 64, 0).fits, 77777);
}

static void a_power_law_takes_few_probes(void **state) {
    (void)state;
    const size_search search = search_with(quadratic, 64, 0.04);
    assert_in_range(search.fits, 961, 1000);
    assert_in_range(search.probes, 1, 7);
}

static void ends_when_there_is_no_edge_to_find(void **state) {
    (void)state;
    assert_in_range(search_with(free_up_to_a_limit, 1, 0).fits, 2500, 5000);
    assert_int_equal(search_with(constant_half, 1, 0).fits, LARGEST_SEARCHED_SIZE);
    assert_int_equal(search_with(constant_double, 1000, 0).fits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_exact_edge_from_either_side),
        cmocka_unit_test(a_power_law_takes_few_probes),
        cmocka_unit_test(ends_when_there_is_no_edge_to_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
