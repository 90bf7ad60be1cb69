/* A simulation's own copies of its sources, sinks, buildings and arms. The world's array of a type
 * is used until one of that type is first placed or removed. */
#ifndef BB_BASE_FIXTURE_STORE_H
#define BB_BASE_FIXTURE_STORE_H

#include "internal/numbers.h"

#include <beltbench/factory.h>

enum {
    BB_FIXTURE_TYPES = BB_FIXTURE_ARM + 1
};

/* It starts as all zeros. Each array is indexed by bb_fixture_type. */
typedef struct bb_fixture_store {
    char *copies[BB_FIXTURE_TYPES];
    size_t capacities[BB_FIXTURE_TYPES];
    bb_numbers unused[BB_FIXTURE_TYPES]; /* the last is used again first */
    void **building_parts; /* by number: the ports and recipe of one that was placed, or NULL */
    size_t part_capacity;
} bb_fixture_store;

/* Copies a fixture in, and points `input` at the array that holds it. Returns its number, or
 * UINT32_MAX if memory ran out. */
uint32_t bb_store_fixture(bb_fixture_store *store, const bb_allocator *allocator,
                          bb_transport_input *input, bb_fixture_type type, const void *fixture);

/* A removal is two calls, so that the algorithm can still read the fixture between them. The first
 * returns false if memory ran out. */
bool bb_store_begin_removal(bb_fixture_store *store, const bb_allocator *allocator,
                            bb_transport_input *input, bb_fixture_type type, uint32_t number);
void bb_store_end_removal(bb_fixture_store *store, const bb_allocator *allocator,
                          bb_fixture_type type, uint32_t number);

/* Points one of the input's arrays at `count` fixtures of that type. */
void bb_set_fixtures(bb_transport_input *input, bb_fixture_type type, const void *array,
                     size_t count);

void bb_fixture_store_free(bb_fixture_store *store, const bb_allocator *allocator);

#endif
