#include "problems/transport/world_builder.h"

#include "internal/tiles.h"
#include "util/allocate.h"

#include <string.h>

void draft_start(draft *draft) {
    draft->world = bb_default_world(BB_TRANSPORT);
    draft->world.tiles = draft->tiles;
    draft->world.transport = &draft->input;
    draft->input = bb_default_transport_input();
    draft->input.sources = draft->sources;
    draft->input.sinks = draft->sinks;
    draft->input.buildings = draft->buildings;
    draft->input.edits = draft->edits;
    draft->input.items = draft->items;
}

/* Counts in the element that has been written after the last, if the world stays possible. */
static bool keep_if_possible(const draft *draft, size_t *count) {
    ++*count;
    bb_world_report report;
    const bb_status status = bb_check_world(&draft->world, NULL, &report);
    if (status == BB_OUT_OF_MEMORY) {
        exit_out_of_memory();
    }
    *count -= status != BB_OK;
    return status == BB_OK;
}

bool try_tile(draft *draft, bb_tile tile) {
    const size_t count = draft->world.tile_count;
    if (count == DRAFT_TILES) {
        return false;
    }
    const size_t index = bb_first_tile_from(draft->tiles, count, tile.x, tile.y);
    bb_tile *slot = &draft->tiles[index];
    memmove(slot + 1, slot, (count - index) * sizeof tile);
    *slot = tile;
    if (keep_if_possible(draft, &draft->world.tile_count)) {
        return true;
    }
    memmove(slot, slot + 1, (count - index) * sizeof tile);
    return false;
}

bool try_source(draft *draft, bb_source source) {
    if (draft->input.source_count == DRAFT_FIXTURES) {
        return false;
    }
    draft->sources[draft->input.source_count] = source;
    return keep_if_possible(draft, &draft->input.source_count);
}

bool try_sink(draft *draft, bb_sink sink) {
    if (draft->input.sink_count == DRAFT_FIXTURES) {
        return false;
    }
    draft->sinks[draft->input.sink_count] = sink;
    return keep_if_possible(draft, &draft->input.sink_count);
}

bool try_building(draft *draft, const bb_building *building) {
    if (draft->input.building_count == DRAFT_BUILDINGS) {
        return false;
    }
    draft->buildings[draft->input.building_count] = *building;
    return keep_if_possible(draft, &draft->input.building_count);
}

bool try_edit(draft *draft, bb_scheduled_edit edit) {
    if (draft->input.edit_count == DRAFT_EDITS) {
        return false;
    }
    draft->edits[draft->input.edit_count] = edit;
    return keep_if_possible(draft, &draft->input.edit_count);
}
