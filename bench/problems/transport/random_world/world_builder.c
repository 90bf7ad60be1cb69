#include "problems/transport/random_world/world_builder.h"

#include "internal/tiles.h"
#include "util/allocate.h"

#include <string.h>

void world_builder_init(world_builder *builder) {
    builder->world = bb_default_world(BB_TRANSPORT);
    builder->world.tiles = builder->tiles;
    builder->world.transport = &builder->input;
    builder->input = bb_default_transport_input();
    builder->input.sources = builder->sources;
    builder->input.sinks = builder->sinks;
    builder->input.buildings = builder->buildings;
    builder->input.arms = builder->arms;
    builder->input.edits = builder->edits;
    builder->input.items = builder->items;
}

/* Adds the element just past the end of an array to its count, if the world stays possible. */
static bool keep_if_possible(const world_builder *builder, size_t *count) {
    ++*count;
    bb_world_report report;
    const bb_status status = bb_check_world(&builder->world, NULL, &report);
    if (status == BB_OUT_OF_MEMORY) {
        exit_out_of_memory();
    }
    *count -= status != BB_OK;
    return status == BB_OK;
}

bool try_tile(world_builder *builder, bb_tile tile) {
    const size_t count = builder->world.tile_count;
    if (count == MAX_BUILT_TILES) {
        return false;
    }
    const size_t index = bb_first_tile_from(builder->tiles, count, tile.x, tile.y);
    bb_tile *slot = &builder->tiles[index];
    memmove(slot + 1, slot, (count - index) * sizeof tile);
    *slot = tile;
    if (keep_if_possible(builder, &builder->world.tile_count)) {
        return true;
    }
    memmove(slot, slot + 1, (count - index) * sizeof tile);
    return false;
}

bool try_source(world_builder *builder, bb_source source) {
    if (builder->input.source_count == MAX_BUILT_ENDPOINTS) {
        return false;
    }
    builder->sources[builder->input.source_count] = source;
    return keep_if_possible(builder, &builder->input.source_count);
}

bool try_sink(world_builder *builder, bb_sink sink) {
    if (builder->input.sink_count == MAX_BUILT_ENDPOINTS) {
        return false;
    }
    builder->sinks[builder->input.sink_count] = sink;
    return keep_if_possible(builder, &builder->input.sink_count);
}

bool try_building(world_builder *builder, const bb_building *building) {
    if (builder->input.building_count == MAX_BUILT_BUILDINGS) {
        return false;
    }
    builder->buildings[builder->input.building_count] = *building;
    return keep_if_possible(builder, &builder->input.building_count);
}

bool try_arm(world_builder *builder, bb_arm arm) {
    if (builder->input.arm_count == MAX_BUILT_ARMS) {
        return false;
    }
    builder->arms[builder->input.arm_count] = arm;
    return keep_if_possible(builder, &builder->input.arm_count);
}

bool try_edit(world_builder *builder, bb_scheduled_edit edit) {
    if (builder->input.edit_count == MAX_BUILT_EDITS) {
        return false;
    }
    builder->edits[builder->input.edit_count] = edit;
    return keep_if_possible(builder, &builder->input.edit_count);
}
