#include "internal/cell_map.h"
#include "support/testing.h"

#include <string.h>

enum {
    SIDE = 24
};

static void matches_a_plain_array_through_puts_removals_and_clears(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map map;
    assert_true(bb_cell_map_init(&map, &allocator, 0));
    uint32_t plain[SIDE * SIDE];
    memset(plain, 0xFF, sizeof plain); /* BB_NO_INDEX */
    bb_random random = bb_seed_random(1, 0);
    for (uint32_t round = 0; round < 50000; round++) {
        const int32_t cell = bb_random_between(&random, 0, SIDE * SIDE - 1);
        const uint64_t key = bb_cell_key(cell % SIDE - SIDE / 2, cell / SIDE - SIDE / 2);
        assert_int_equal(bb_cell_map_get(&map, key), plain[cell]);
        plain[cell] = bb_random_percent(&random, 30) ? BB_NO_INDEX : round;
        if (plain[cell] == BB_NO_INDEX) {
            bb_cell_map_remove(&map, key);
        } else {
            assert_true(bb_cell_map_put(&map, key, round));
        }
        if (round % 1000 == 500) {
            bb_cell_map_clear(&map);
            memset(plain, 0xFF, sizeof plain);
        }
    }
    size_t present = 0;
    for (size_t cell = 0; cell < LENGTH(plain); cell++) {
        present += plain[cell] != BB_NO_INDEX;
    }
    assert_int_equal(map.count, present);
    bb_cell_map_free(&map);
}

/* The first multiplier sends the multiples of some strides to neighbouring slots. */
static void no_stride_makes_long_runs(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    size_t changed_multipliers = 0;
    for (int32_t stride = 1; stride <= 2000; stride++) {
        bb_cell_map map;
        assert_true(bb_cell_map_init(&map, &allocator, 250));
        const uint64_t first_multiplier = map.multiplier;
        for (int32_t i = 0; i < 250; i++) {
            assert_true(bb_cell_map_put(&map, bb_cell_key(i * stride, 0), (uint32_t)i));
        }
        for (int32_t i = 0; i < 250; i++) {
            const uint64_t key = bb_cell_key(i * stride, 0);
            assert_int_equal(bb_cell_map_get(&map, key), i);
            assert_in_range((bb_cell_map_probe(&map, key) - bb_cell_map_home(&map, key)) & map.mask,
                            0, 48);
        }
        changed_multipliers += map.multiplier != first_multiplier;
        bb_cell_map_free(&map);
    }
    assert_true(changed_multipliers > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_a_plain_array_through_puts_removals_and_clears),
        cmocka_unit_test(no_stride_makes_long_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
