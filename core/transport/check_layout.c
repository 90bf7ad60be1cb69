#include "base/problem.h"
#include "transport/check.h"

static const char *const off_any_belt = "is not on a belt";

static uint32_t tile_features(const bb_tile *tile, uint8_t *last_speed) {
    if (tile->type < BB_TILE_BELT) {
        return 0;
    }
    uint32_t features =
        *last_speed != 0 && *last_speed != tile->speed ? BB_FEATURE_MIXED_SPEEDS : 0;
    *last_speed = tile->speed;
    if (tile->type == BB_TILE_SPLITTER) {
        features |= BB_FEATURE_SPLITTERS;
    } else if (tile->type != BB_TILE_BELT) {
        features |= BB_FEATURE_UNDERGROUNDS;
    }
    return features;
}

static bb_status check_speeds(const bb_world *world, int32_t spacing, uint8_t *last_speed,
                              bb_world_report *report) {
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_tile *tile = &world->tiles[i];
        if (tile->type != BB_TILE_WALL && tile->speed > spacing) {
            return bb_reject(report, BB_PART_TILE, i,
                             "the tile at [%d, %d] has speed %d, above the spacing of %d", tile->x,
                             tile->y, tile->speed, spacing);
        }
        report->features |= tile_features(tile, last_speed);
    }
    return BB_OK;
}

/* Edits are not played through, so a world with any is taken to need whatever they could build. */
static bb_status check_edits(const bb_topology *topology, uint8_t *last_speed,
                             bb_world_report *report) {
    const bb_scheduled_edit *edits = topology->input.edits;
    for (size_t i = 0; i < topology->input.edit_count; i++) {
        const bb_tile *tile = &edits[i].tile;
        const char *defect = bb_tile_defect(tile);
        if (defect == NULL) {
            defect = bb_topology_edit_defect(topology, tile);
        }
        if (edits[i].tick < 1) {
            defect = "needs a tick of at least 1";
        } else if (i > 0 && edits[i].tick < edits[i - 1].tick) {
            defect = "is listed after an edit of a later tick";
        }
        if (defect != NULL) {
            return bb_reject(report, BB_PART_EDIT, i, "the edit at [%d, %d] %s", tile->x, tile->y,
                             defect);
        }
        report->features |= tile_features(tile, last_speed) | BB_FEATURE_EDITS | BB_FEATURE_CURVES |
                            BB_FEATURE_LOOPS | BB_FEATURE_SIDE_LOADS;
        report->features |= tile->x < 0 || tile->y < 0 ? BB_FEATURE_NEGATIVE_COORDINATES : 0;
    }
    return BB_OK;
}

static const char *source_defect(const bb_topology *topology, const bb_source *source) {
    if (!bb_has_lanes(bb_grid_cell(&topology->grid, source->x, source->y))) {
        return off_any_belt;
    }
    for (uint32_t lane = 0; lane < topology->input.lanes && source->has_offset; lane++) {
        const bb_item item = {source->x, source->y, source->offset,
                              (uint16_t)bb_lane_at_index(topology->input.lanes, lane), 0};
        bb_place place;
        if (bb_lane_is_chosen(source->lane, lane) && !bb_topology_locate(topology, &item, &place)) {
            return "has an offset past the end of its lane";
        }
    }
    return NULL;
}

/* Whether another fixture of this role shares a lane of the tile. */
static bool is_shared(const bb_topology *topology, const bb_port *port, bb_role role) {
    uint32_t users[2] = {0, 0};
    for (uint32_t i = bb_cell_map_get(&topology->first_fixture, bb_cell_key(port->x, port->y));
         i != BB_NO_INDEX; i = topology->fixtures[i].next) {
        const bb_fixture *other = &topology->fixtures[i];
        for (uint32_t lane = 0; lane < 2; lane++) {
            users[lane] += other->role == role && bb_lane_is_chosen(other->lane, lane) &&
                           bb_lane_is_chosen(port->lane, lane);
        }
    }
    return users[0] > 1 || users[1] > 1;
}

static const char *port_defect(const bb_topology *topology, const bb_port *port, bb_role role) {
    const bb_cell *cell = bb_grid_cell(&topology->grid, port->x, port->y);
    if (!bb_has_lanes(cell)) {
        return off_any_belt;
    }
    const bb_run *run = bb_topology_run_at(topology, cell, true);
    const bool at_end = run->next == BB_NO_INDEX && !topology->paths[run->path].loop &&
                        bb_run_step(run, port->x, port->y) == run->tiles - 1;
    if (role != BB_ROLE_OUTPUT && !at_end) {
        return "is not at the end of a chain";
    }
    if (role == BB_ROLE_INPUT && cell->type == BB_TILE_UNDERGROUND_IN) {
        return "is an underground entry";
    }
    return is_shared(topology, port, role) ? "shares its lane with another" : NULL;
}

static bb_status check_ports(const bb_topology *topology, size_t index, bb_world_report *report) {
    const bb_building *building = &topology->input.buildings[index];
    for (size_t i = 0; i < building->input_count + building->output_count; i++) {
        const bool is_input = i < building->input_count;
        const bb_port *port =
            is_input ? &building->inputs[i] : &building->outputs[i - building->input_count];
        const char *defect = port_defect(topology, port, is_input ? BB_ROLE_INPUT : BB_ROLE_OUTPUT);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_BUILDING, index,
                             "the %s at [%d, %d] of the building at [%d, %d] %s",
                             is_input ? "input" : "output", port->x, port->y, building->area.x,
                             building->area.y, defect);
        }
    }
    return BB_OK;
}

static bb_status check_fixtures(const bb_topology *topology, bb_world_report *report) {
    const bb_transport_input *input = &topology->input;
    for (size_t i = 0; i < input->source_count; i++) {
        const bb_source *source = &input->sources[i];
        const char *defect = source_defect(topology, source);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_SOURCE, i, "the source at [%d, %d] %s", source->x,
                             source->y, defect);
        }
        report->features |= source->has_offset ? BB_FEATURE_SIDE_LOADS : 0;
    }
    /* Backwards, so that of two sinks on one lane the later is blamed. */
    for (size_t i = input->sink_count; i-- > 0;) {
        const bb_port port = {input->sinks[i].x, input->sinks[i].y, input->sinks[i].lane};
        const char *defect = port_defect(topology, &port, BB_ROLE_SINK);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_SINK, i, "the sink at [%d, %d] %s", port.x, port.y,
                             defect);
        }
    }
    bb_status status = BB_OK;
    for (size_t i = 0; i < input->building_count && status == BB_OK; i++) {
        status = check_ports(topology, i, report);
    }
    return status;
}

static uint32_t chain_features(const bb_topology *topology) {
    uint32_t features = 0;
    for (uint32_t chain = 0; chain < bb_chain_limit(topology); chain++) {
        features |= topology->chains[chain].end == BB_END_LOOP ? BB_FEATURE_LOOPS : 0;
        features |= topology->chains[chain].end == BB_END_SIDE_LOAD ? BB_FEATURE_SIDE_LOADS : 0;
    }
    for (uint32_t run = 0; run < topology->run_numbers.limit; run++) {
        const bb_cell *cell =
            bb_grid_claimed_cell(&topology->grid, topology->runs[run].x, topology->runs[run].y);
        features |= bb_cell_curve(cell) != BB_CENTER ? BB_FEATURE_CURVES : 0;
    }
    return features;
}

bb_status bb_check_transport_layout(const bb_world *world, const bb_topology *topology,
                                    bb_world_report *report) {
    report->features |= chain_features(topology);
    report->features |= topology->input.lanes == 2 ? BB_FEATURE_TWO_LANES : 0;
    report->features |= topology->input.building_count > 0 ? BB_FEATURE_BUILDINGS : 0;
    uint8_t last_speed = 0;
    bb_status status = check_speeds(world, topology->input.spacing, &last_speed, report);
    if (status == BB_OK) {
        status = check_edits(topology, &last_speed, report);
    }
    return status == BB_OK ? check_fixtures(topology, report) : status;
}
