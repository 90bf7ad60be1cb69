#include "lookup/belt_table.h"

bb_status bb_belt_table_create_scaled(const bb_world *world, const bb_options *options,
                                      uint32_t key_scale, void **state) {
    bb_belt_table *table = bb_lookup_state_allocate(world, options, sizeof *table);
    if (table == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    bool fits = bb_cell_map_init(&table->velocities, &options->allocator, world->tile_count);
    for (size_t i = 0; fits && i < world->tile_count; i++) {
        const bb_tile *belt = &world->tiles[i];
        const uint64_t key = bb_cell_key((int32_t)((uint32_t)belt->x * key_scale),
                                         (int32_t)((uint32_t)belt->y * key_scale));
        fits = bb_cell_map_put(&table->velocities, key, bb_velocity_of(belt));
    }
    if (!fits) {
        bb_belt_table_destroy(table);
        return BB_OUT_OF_MEMORY;
    }
    *state = table;
    return BB_OK;
}

bb_status bb_belt_table_create(const bb_world *world, const bb_options *options, void **state) {
    return bb_belt_table_create_scaled(world, options, 1, state);
}

void bb_belt_table_destroy(void *state) {
    bb_belt_table *table = state;
    bb_cell_map_free(&table->velocities);
    bb_lookup_state_destroy(table);
}
