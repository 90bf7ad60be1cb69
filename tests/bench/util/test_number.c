#include "internal/random.h"
#include "support/testing.h"
#include "util/number.h"

#include <string.h>

static void assert_parses(const char *text, int64_t scale, number_status status, int64_t value) {
    int64_t got = 0;
    assert_int_equal(parse_scaled(text, scale, &got), status);
    assert_int_equal(got, value);
}

static void reads_the_ways_people_write_numbers(void **state) {
    (void)state;
    assert_parses("1_000_000", 1, NUMBER_EXACT, 1000000);
    assert_parses("2e6", 1, NUMBER_EXACT, 2000000);
    assert_parses("+8.0", 1, NUMBER_EXACT, 8);
    assert_parses(".5", 256, NUMBER_EXACT, 128);
    assert_parses("-0.00390625", 256, NUMBER_EXACT, -1);
    assert_parses("25e-2", 256, NUMBER_EXACT, 64);
}

static void rounds_to_nearest_with_halves_away_from_zero(void **state) {
    (void)state;
    assert_parses("0.1", 256, NUMBER_ROUNDED, 26);
    assert_parses("0.001953125", 256, NUMBER_ROUNDED, 1);
    assert_parses("-0.001953125", 256, NUMBER_ROUNDED, -1);
    assert_parses("0.00195312499999999999999999999999999999", 256, NUMBER_ROUNDED, 0);
    assert_parses("9e-99999999999999999999", 256, NUMBER_ROUNDED, 0);
}

static void refuses_what_it_could_misread(void **state) {
    (void)state;
    const char *const malformed[] = {"",   "-",   ".",   "1,000", "010", "000", "0x10",
                                     "1e", "nan", "inf", "1 2",   "1_",  "_1",  "1.2.3"};
    for (size_t i = 0; i < LENGTH(malformed); i++) {
        assert_parses(malformed[i], 1, NUMBER_MALFORMED, 0);
    }
    assert_parses("9223372036854775807", 1, NUMBER_EXACT, INT64_MAX);
    assert_parses("9223372036854775808", 1, NUMBER_TOO_LARGE, 0);
    assert_parses("1e99999999999999999999", 1, NUMBER_TOO_LARGE, 0);
    assert_parses("123456789012345678901234567890123456789012345", 1000000000, NUMBER_TOO_LARGE, 0);
}

static void pixels_survive_printing_and_reading(void **state) {
    (void)state;
    assert_string_equal(format_pixels(384).text, "1.5");
    assert_string_equal(format_pixels(-1).text, "-0.00390625");
    assert_string_equal(format_pixels(2560).text, "10");
    assert_string_equal(format_pixels(0).text, "0");
    bb_random random = bb_seed_random(1, 0);
    for (uint32_t i = 0; i < 10000; i++) {
        const int64_t units = (int64_t)bb_random_bits(&random) / (INT64_C(1) << (1 + i % 62));
        assert_parses(format_pixels(units).text, 256, NUMBER_EXACT, units);
    }
}

static void formats_for_people(void **state) {
    (void)state;
    assert_string_equal(format_grouped(-1234567).text, "-1,234,567");
    assert_string_equal(format_grouped(999).text, "999");
    assert_string_equal(format_significant(1234567.8, 3).text, "1234568");
    assert_string_equal(format_significant(0.0012345, 3).text, "0.00123");
    assert_string_equal(format_significant(100, 6).text, "100");
    assert_string_equal(format_duration(16666667).text, "16.7 ms");
    assert_string_equal(format_bytes(512).text, "512 B");
    assert_string_equal(format_bytes(4070000).text, "4.07 MB");
}

static void the_first_error_sticks_and_names_its_place(void **state) {
    (void)state;
    error error = {0};
    assert_int_equal(read_integer(&error, (place){"a.yaml", 3, 8}, "ticks", "1.5", 1, 9), 1);
    assert_int_equal(read_integer(&error, (place){"a.yaml", 4, 1}, "seed", "10", 1, 9), 1);
    assert_string_equal(error.message, "a.yaml:3:8: `ticks` must be a whole number, not 1.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_ways_people_write_numbers),
        cmocka_unit_test(rounds_to_nearest_with_halves_away_from_zero),
        cmocka_unit_test(refuses_what_it_could_misread),
        cmocka_unit_test(pixels_survive_printing_and_reading),
        cmocka_unit_test(formats_for_people),
        cmocka_unit_test(the_first_error_sticks_and_names_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
