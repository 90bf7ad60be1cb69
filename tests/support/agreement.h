/* Compares algorithms with their oracle, through the public interface alone. */
#ifndef TESTS_SUPPORT_AGREEMENT_H
#define TESTS_SUPPORT_AGREEMENT_H

#include "support/random_changes.h"

/* Returns the last tick's records, sorted by their bytes. The caller frees `records`. */
bb_answers read_sorted(const bb_simulation *simulation, bb_problem problem, const bb_area *area);

/* Returns the first tick at which answers or totals differ from the oracle's, or 0 if none does. It
 * compares after every tick, and again after running all the ticks in one call. `options` may be
 * NULL. */
uint32_t first_disagreement(const bb_algorithm *algorithm, const bb_options *options,
                            const bb_world *world, uint32_t ticks);

/* Does the same while bodies change. It also compares the bodies, and the counts of them. */
uint32_t first_disagreement_with_changes(const bb_algorithm *algorithm, const bb_options *options,
                                         const bb_world *world, const random_changes *changes,
                                         uint32_t ticks);

void assert_agrees_with_changes(const bb_algorithm *algorithm, const bb_options *options,
                                const bb_world *world, const random_changes *changes,
                                uint32_t ticks);

/* Fails the test unless every exact built-in agrees, threaded ones on several threads too. `seed`
 * only goes in the message. */
void assert_exact_algorithms_agree(const bb_world *world, uint32_t ticks, uint64_t seed);

/* Makes each allocation of each built-in fail in turn. Every failure must come back as a status,
 * with nothing leaked. */
void assert_out_of_memory_is_clean(const bb_world *world, uint32_t ticks);

/* Does the same for one algorithm. `changes` may be NULL. */
void assert_failures_are_clean(const bb_algorithm *algorithm, const bb_world *world,
                               const random_changes *changes, uint32_t ticks);

/* The context of resize_limited, an allocator that refuses once its allocations are used up. */
typedef struct limited_memory {
    size_t allocations_left;
    size_t live_blocks;
    bool refused;
} limited_memory;

void *resize_limited(void *context, void *block, size_t size);

#endif
