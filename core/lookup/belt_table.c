#include "lookup/belt_table.h"

bb_status bb_belt_table_create_scaled(const bb_world *world, const bb_options *options,
                                      uint32_t key_scale, void **state) {
    bb_belt_table *table = bb_lookup_state_allocate(world, options, sizeof *table);
    if (table == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    table->key_scale = key_scale;
    if (!bb_cell_map_init(&table->velocities, &options->allocator, world->tile_count) ||
        bb_belt_table_edit(table, world->tiles, world->tile_count) != BB_OK) {
        bb_belt_table_destroy(table);
        return BB_OUT_OF_MEMORY;
    }
    *state = table;
    return BB_OK;
}

bb_status bb_belt_table_create(const bb_world *world, const bb_options *options, void **state) {
    return bb_belt_table_create_scaled(world, options, 1, state);
}

bb_status bb_belt_table_edit(void *state, const bb_tile *tiles, size_t count) {
    bb_belt_table *table = state;
    for (size_t i = 0; i < count; i++) {
        const bb_tile *tile = &tiles[i];
        const uint64_t key = bb_cell_key((int32_t)((uint32_t)tile->x * table->key_scale),
                                         (int32_t)((uint32_t)tile->y * table->key_scale));
        if (tile->type == BB_TILE_EMPTY) {
            bb_cell_map_remove(&table->velocities, key);
        } else if (!bb_cell_map_put(&table->velocities, key, bb_velocity_of(tile))) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

bb_belt bb_search_slots(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_cell_map *map = &((const bb_belt_table *)base)->velocities;
    bb_best_belt best = {0};
    for (size_t i = 0; i <= map->mask; i++) {
        const bb_cell_slot *slot = &map->slots[i];
        if (slot->value != BB_NO_INDEX) {
            const bb_belt belt = {bb_cell_key_x(slot->key), bb_cell_key_y(slot->key),
                                  (bb_velocity)slot->value};
            bb_keep_better_belt(&best, body, belt, base->tile.units);
        }
    }
    *checks += map->count;
    return best.belt;
}

void bb_belt_table_destroy(void *state) {
    bb_belt_table *table = state;
    bb_cell_map_free(&table->velocities);
    bb_lookup_state_destroy(table);
}
