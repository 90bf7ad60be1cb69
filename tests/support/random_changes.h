/* Seeded changes of every kind, made through the calls of <beltbench/bodies.h>. */
#ifndef TESTS_SUPPORT_RANDOM_CHANGES_H
#define TESTS_SUPPORT_RANDOM_CHANGES_H

#include <beltbench/bodies.h>

typedef struct random_changes {
    uint64_t seed;
    uint32_t fields; /* the bb_body_field bits that the problem has */
    /* New values are taken from these bodies, which must suit the world. There is at least one. */
    const bb_body *spares;
    const uint32_t *spare_sprites; /* NULL except in shapes */
    uint32_t spare_count;
} random_changes;

/* Returns one of the `spare_count` body numbers that are changed. The later ones are sparse. */
uint32_t changed_number(const random_changes *changes, uint32_t index);

/* Some ticks have no changes, so that a run can also take several ticks in one step. */
bool has_changes(const random_changes *changes, uint32_t tick);

/* Makes one tick's changes, which depend only on the seed, the tick and the numbers in use. A few
 * calls are refused, as a game's may be. Returns BB_OK or BB_OUT_OF_MEMORY. */
bb_status make_changes(const random_changes *changes, bb_simulation *simulation, uint32_t tick);

#endif
