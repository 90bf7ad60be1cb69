#include "problems/transport/balance/balance.h"
#include "support/testing.h"

static uint32_t open_bits(const trial *trial, size_t side) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 16; i++) {
        bits |= (uint32_t)trial->open[side][i] << i;
    }
    return bits;
}

static subsets subsets_of(size_t inputs, size_t outputs, uint64_t most) {
    static const scenario seeded = {.seed = 1};
    static balancer balancer = {.scenario = &seeded};
    balancer.sides[INPUTS].count = inputs;
    balancer.sides[OUTPUTS].count = outputs;
    return list_subsets(&balancer, most);
}

static void every_choice_comes_once(void **state) {
    (void)state;
    /* 4 * 5 + 6 * 10 + 4 * 10 + 1 * 5 */
    subsets subsets = subsets_of(4, 5, 125);
    bool seen[16][32] = {{false}};
    for (trial trial; next_subset(&subsets, &trial);) {
        const uint32_t inputs = open_bits(&trial, INPUTS);
        const uint32_t outputs = open_bits(&trial, OUTPUTS);
        assert_int_equal(__builtin_popcount(inputs), __builtin_popcount(outputs));
        assert_true(inputs > 0 && inputs < 16 && outputs < 32 && !seen[inputs][outputs]);
        seen[inputs][outputs] = true;
    }
    assert_int_equal(subsets.given, 125);
    assert_int_equal((int64_t)subsets.total, 125);
}

static void a_sample_has_every_size(void **state) {
    (void)state;
    subsets subsets = subsets_of(8, 8, 40);
    uint32_t sizes = 0;
    for (trial trial; next_subset(&subsets, &trial);) {
        const int size = __builtin_popcount(open_bits(&trial, INPUTS));
        assert_int_equal(size, __builtin_popcount(open_bits(&trial, OUTPUTS)));
        sizes |= 1U << size;
    }
    assert_int_equal(sizes, 0x1FE);
    assert_in_range(subsets.given, 35, 40);
    assert_int_equal((int64_t)subsets.total, 12869);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_choice_comes_once),
        cmocka_unit_test(a_sample_has_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
