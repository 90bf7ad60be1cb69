/* The state of the algorithms that keep the belts in a hash table under packed integer keys. */
#ifndef BB_LOOKUP_BELT_TABLE_H
#define BB_LOOKUP_BELT_TABLE_H

#include "internal/cell_map.h"
#include "lookup/search.h"

typedef struct bb_belt_table {
    bb_lookup_state base;
    bb_cell_map velocities;
    uint32_t key_scale;
} bb_belt_table;

/* Builds the table. A belt's key is its cell times `key_scale`, wrapped to 32 bits. */
bb_status bb_belt_table_create_scaled(const bb_world *world, const bb_options *options,
                                      uint32_t key_scale, void **state);

/* These go in a bb_algorithm. With this `create`, keys are plain cells. */
bb_status bb_belt_table_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_belt_table_edit(void *state, const bb_tile *tiles, size_t count);
void bb_belt_table_destroy(void *state);

/* Returns the velocity of the belt under the key (x, y), or 0 if there is none. */
static inline bb_velocity bb_belt_table_read(const bb_lookup_state *base, int32_t x, int32_t y) {
    const bb_belt_table *table = (const bb_belt_table *)base;
    const uint32_t found = bb_cell_map_get(&table->velocities, bb_cell_key(x, y));
    return found != BB_NO_INDEX ? (bb_velocity)found : 0;
}

/* Returns true for a body so large that it covers more cells than the table has slots. */
static inline bool bb_slots_are_fewer(const bb_lookup_state *base, bb_cell_range cells) {
    return bb_cell_count(cells) > ((const bb_belt_table *)base)->velocities.mask + 1;
}

/* Finds such a body's belt by going through every slot. */
bb_belt bb_search_slots(const bb_lookup_state *base, bb_box body, uint64_t *checks);

/* This is the search of keyed-best-first, which a bb_belt_set makes too. */
bb_belt bb_search_best_first(const bb_lookup_state *base, bb_box body, uint64_t *checks);

#endif
