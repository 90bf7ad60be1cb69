/* Checking where fixtures stand: all of a world's, or one that is about to be placed. */
#include "base/problem.h"
#include "transport/check.h"

static const char *const off_any_belt = "is not on a belt";
static const char *const shares_lane = "shares its lane with another";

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

static bool share_a_lane(uint8_t a, uint8_t b) {
    return a == b || a == BB_CENTER || b == BB_CENTER;
}

/* Returns the most fixtures of this role that any of the port's lanes has. */
static uint32_t most_users(const bb_topology *topology, const bb_port *port, bb_role role) {
    uint32_t users[2] = {0, 0};
    for (uint32_t i = bb_cell_map_get(&topology->first_fixture, bb_cell_key(port->x, port->y));
         i != BB_NO_INDEX; i = topology->fixtures[i].next) {
        const bb_fixture *other = &topology->fixtures[i];
        for (uint32_t lane = 0; lane < 2; lane++) {
            users[lane] += other->role == role && bb_lane_is_chosen(other->lane, lane) &&
                           bb_lane_is_chosen(port->lane, lane);
        }
    }
    return (uint32_t)bb_max(users[0], users[1]);
}

static const char *idle_port_defect(const bb_topology *topology, const bb_port *port,
                                    bb_role role) {
    const bb_cell *cell = bb_grid_cell(&topology->grid, port->x, port->y);
    if (!bb_has_lanes(cell)) {
        return off_any_belt;
    }
    const bb_run *run = bb_topology_run_at(topology, cell, true);
    if (role != BB_ROLE_OUTPUT && !bb_is_chain_end(topology, run, port->x, port->y)) {
        return "is not at the end of a chain";
    }
    return role == BB_ROLE_INPUT && cell->type == BB_TILE_UNDERGROUND_IN ? "is an underground entry"
                                                                         : NULL;
}

static const char *port_defect(const bb_topology *topology, const bb_port *port, bb_role role) {
    const char *defect =
        topology->input.resume == NULL ? idle_port_defect(topology, port, role) : NULL;
    return defect == NULL && most_users(topology, port, role) > 1 ? shares_lane : defect;
}

static bb_role port_role(const bb_building *building, size_t port) {
    return port < building->input_count ? BB_ROLE_INPUT : BB_ROLE_OUTPUT;
}

static bb_status check_ports(const bb_topology *topology, size_t index, bb_world_report *report) {
    const bb_building *building = &topology->input.buildings[index];
    bb_status status = BB_OK;
    for (size_t i = 0; i < building->input_count + building->output_count && status == BB_OK; i++) {
        status = bb_blame_port(
            building, index, i,
            port_defect(topology, bb_port_of(building, i), port_role(building, i)), report);
    }
    return status;
}

static const char *arm_defect(const bb_topology *topology, size_t index) {
    const bb_arm_link *link = &topology->arm_links[index];
    if (link->end[BB_ARM_TAKES] == NULL) {
        return "has no belt or building to take from";
    }
    return topology->input.arms[index].has_to && link->end[BB_ARM_PUTS] == NULL
               ? "has no belt or building at its `to`"
               : NULL;
}

bb_status bb_check_transport_fixtures(const bb_topology *topology, bb_world_report *report) {
    const bb_transport_input *input = &topology->input;
    const bool may_idle = input->resume != NULL;
    bb_status status = BB_OK;
    for (size_t i = 0; i < input->source_count && status == BB_OK; i++) {
        const bb_source *source = &input->sources[i];
        status = bb_blame_fixture(input, BB_FIXTURE_SOURCE, i,
                                  may_idle ? NULL : source_defect(topology, source), report);
        report->features |= source->has_offset ? BB_FEATURE_SIDE_LOADS : 0;
    }
    /* Backwards, so that of two sinks on one lane the later is blamed. */
    for (size_t i = input->sink_count; i-- > 0 && status == BB_OK;) {
        const bb_port port = {input->sinks[i].x, input->sinks[i].y, input->sinks[i].lane};
        status = bb_blame_fixture(input, BB_FIXTURE_SINK, i,
                                  port_defect(topology, &port, BB_ROLE_SINK), report);
    }
    for (size_t i = 0; i < input->building_count && status == BB_OK; i++) {
        status = check_ports(topology, i, report);
    }
    for (size_t i = 0; i < input->arm_count && status == BB_OK && !may_idle; i++) {
        status = bb_blame_fixture(input, BB_FIXTURE_ARM, i, arm_defect(topology, i), report);
    }
    return status;
}

static const char *site_defect(const bb_topology *topology, const bb_transport_input *alone) {
    const bb_area *area = &alone->buildings->area;
    for (int32_t i = 0; i < area->w * area->h; i++) {
        const bb_cell *cell =
            bb_grid_cell(&topology->grid, area->x + i % area->w, area->y + i / area->w);
        if (cell != NULL && (cell->built_on || bb_has_lanes(cell))) {
            return cell->built_on ? "overlaps another" : "overlaps a belt";
        }
    }
    for (size_t i = 0; i < alone->edit_count; i++) {
        if (alone->edits[i].tile.type != BB_TILE_EMPTY &&
            bb_tile_overlaps(&alone->edits[i].tile, area)) {
            return "overlaps an edit that is still due";
        }
    }
    return NULL;
}

static bool is_lane_taken(const bb_topology *topology, const bb_building *building, size_t index) {
    const bb_port *port = bb_port_of(building, index);
    const bb_role role = port_role(building, index);
    bool taken = most_users(topology, port, role) > 0;
    for (size_t i = 0; i < index; i++) {
        const bb_port *other = bb_port_of(building, i);
        taken = taken || (port_role(building, i) == role && other->x == port->x &&
                          other->y == port->y && share_a_lane(other->lane, port->lane));
    }
    return taken;
}

bb_status bb_check_new_fixture(const bb_topology *topology, const bb_transport_input *alone,
                               bb_world_report *report) {
    bb_status status = bb_check_transport_fields(alone, false, report);
    if (status == BB_OK && alone->sink_count > 0) {
        const bb_port port = {alone->sinks->x, alone->sinks->y, alone->sinks->lane};
        return bb_blame_fixture(alone, BB_FIXTURE_SINK, 0,
                                most_users(topology, &port, BB_ROLE_SINK) > 0 ? shares_lane : NULL,
                                report);
    }
    if (status != BB_OK || alone->building_count == 0) {
        return status;
    }
    const bb_building *building = alone->buildings;
    status = bb_blame_fixture(alone, BB_FIXTURE_BUILDING, 0, site_defect(topology, alone), report);
    for (size_t i = 0; i < building->input_count + building->output_count && status == BB_OK; i++) {
        status = bb_blame_port(building, 0, i,
                               is_lane_taken(topology, building, i) ? shares_lane : NULL, report);
    }
    return status;
}
