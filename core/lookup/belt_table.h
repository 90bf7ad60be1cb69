/* Riders with a hash table of the belts under packed integer keys. */
#ifndef BB_LOOKUP_BELT_TABLE_H
#define BB_LOOKUP_BELT_TABLE_H

#include "internal/cell_map.h"
#include "lookup/riders.h"

typedef struct bb_belt_table {
    bb_riders riders;
    bb_cell_map drifts;
} bb_belt_table;

/* Keys are a belt's cell times `key_scale`, wrapped to 32 bits. */
bb_status bb_belt_table_create_scaled(const bb_world *world, const bb_options *options,
                                      uint32_t key_scale, void **state);

/* These fill a bb_algorithm. Keys are cells. */
bb_status bb_belt_table_create(const bb_world *world, const bb_options *options, void **state);
void bb_belt_table_destroy(void *state);

static inline bb_drift bb_belt_table_read(const bb_riders *riders, int32_t x, int32_t y) {
    const bb_belt_table *table = (const bb_belt_table *)riders;
    const uint32_t found = bb_cell_map_get(&table->drifts, bb_cell_key(x, y));
    return found != BB_NO_INDEX ? (bb_drift)found : 0;
}

/* What is in the cell that holds a point. */
static inline bb_belt bb_belt_table_snap(const bb_riders *riders, int64_t x, int64_t y) {
    const int32_t cell_x = (int32_t)bb_cell_of(riders->tile, x);
    const int32_t cell_y = (int32_t)bb_cell_of(riders->tile, y);
    return (bb_belt){cell_x, cell_y, bb_belt_table_read(riders, cell_x, cell_y)};
}

#endif
