/* Seeded random numbers that are the same on every machine (the SplitMix64 method). Scenario files
 * depend on this sequence, so it must never change. */
#ifndef BB_INTERNAL_RANDOM_H
#define BB_INTERNAL_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

#define BB_GOLDEN_RATIO_64 UINT64_C(0x9E3779B97F4A7C15)

/* A one-to-one scramble in which every input bit affects every output bit. */
static inline uint64_t bb_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

typedef struct bb_random {
    uint64_t state;
} bb_random;

/* Each `stream` of one seed is a sequence of its own. */
static inline bb_random bb_seed_random(uint64_t seed, uint64_t stream) {
    return (bb_random){bb_mix(bb_mix(seed + BB_GOLDEN_RATIO_64) + stream)};
}

/* C leaves the order of a call's arguments and of an initialiser's fields open, so draw at most one
 * number in each statement, or compilers will disagree on the world. */
static inline uint64_t bb_random_bits(bb_random *random) {
    random->state += BB_GOLDEN_RATIO_64;
    return bb_mix(random->state);
}

/* Returns a number from 0 to limit - 1. The bias of the remainder is below limit/2^64. */
static inline uint64_t bb_random_below(bb_random *random, uint64_t limit) {
    return limit > 0 ? bb_random_bits(random) % limit : 0;
}

/* Returns a number from `low` to `high`, including both. */
static inline int32_t bb_random_between(bb_random *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)bb_random_below(random, (uint64_t)((int64_t)high - low) + 1));
}

static inline bool bb_random_percent(bb_random *random, uint32_t percent) {
    return bb_random_below(random, 100) < percent;
}

#endif
