/* Listing sources, sinks and buildings by cell. They stay put whatever happens to the tiles. */
#include "base/problem.h"
#include "internal/memory.h"
#include "transport/topology/steps.h"

static bool add_fixture(bb_topology *topology, int32_t x, int32_t y, bb_fixture fixture,
                        bool from_behind) {
    bb_cell *cell = bb_grid_claim(&topology->grid, x, y);
    const size_t number = topology->fixture_count;
    if (cell == NULL || number >= BB_NO_INDEX ||
        !bb_reserve(&topology->allocator, &topology->fixtures, &topology->fixture_capacity,
                    number + 1, sizeof fixture)) {
        return false;
    }
    fixture.next = bb_cell_map_get(&topology->first_fixture, bb_cell_key(x, y));
    topology->fixtures[topology->fixture_count++] = fixture;
    cell->has_fixtures = true;
    cell->has_rear_supply = cell->has_rear_supply || from_behind;
    return bb_cell_map_put(&topology->first_fixture, bb_cell_key(x, y), (uint32_t)number);
}

static bool add_lane_port(bb_topology *topology, uint32_t building, const bb_port *port,
                          bb_role role, uint32_t lane) {
    const bb_fixture fixture = {.index = (uint32_t)topology->lane_port_count,
                                .role = (uint8_t)role,
                                .lane = (uint8_t)bb_lane_at_index(topology->input.lanes, lane)};
    if (!bb_reserve(&topology->allocator, &topology->lane_ports, &topology->lane_port_capacity,
                    topology->lane_port_count + 1, sizeof *topology->lane_ports)) {
        return false;
    }
    topology->lane_ports[topology->lane_port_count++] =
        (bb_lane_port){.chain = BB_NO_INDEX, .building = building};
    return add_fixture(topology, port->x, port->y, fixture, role == BB_ROLE_OUTPUT);
}

static bool add_lane_ports(bb_topology *topology, uint32_t building, const bb_port *ports,
                           size_t count, bb_role role, uint16_t *added) {
    for (size_t i = 0; i < count; i++) {
        for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
            if (!bb_lane_is_chosen(ports[i].lane, lane)) {
                continue;
            }
            if (!add_lane_port(topology, building, &ports[i], role, lane)) {
                return false;
            }
            (*added)++;
        }
    }
    return true;
}

static bb_status place_building(bb_topology *topology, uint32_t index, bb_world_report *report) {
    const bb_building *building = &topology->input.buildings[index];
    const bb_area area = building->area;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            bb_cell *cell = bb_grid_claim(&topology->grid, x, y);
            if (cell == NULL) {
                return BB_OUT_OF_MEMORY;
            }
            if (cell->built_on) {
                return bb_reject(report, BB_PART_BUILDING, index,
                                 "the building at [%d, %d] overlaps another at [%d, %d]", area.x,
                                 area.y, x, y);
            }
            cell->built_on = true;
        }
    }
    bb_port_range *range = &topology->port_ranges[index];
    range->first = (uint32_t)topology->lane_port_count;
    return add_lane_ports(topology, index, building->inputs, building->input_count, BB_ROLE_INPUT,
                          &range->inputs) &&
                   add_lane_ports(topology, index, building->outputs, building->output_count,
                                  BB_ROLE_OUTPUT, &range->outputs)
               ? BB_OK
               : BB_OUT_OF_MEMORY;
}

static bool place_sources_and_sinks(bb_topology *topology) {
    const bb_transport_input *input = &topology->input;
    bool ok = true;
    for (uint32_t i = 0; i < input->source_count && ok; i++) {
        const bb_source *source = &input->sources[i];
        const bb_fixture fixture = {.index = i, .role = BB_ROLE_SOURCE, .lane = source->lane};
        ok = add_fixture(topology, source->x, source->y, fixture, !source->has_offset);
    }
    for (uint32_t i = 0; i < input->sink_count && ok; i++) {
        const bb_sink *sink = &input->sinks[i];
        const bb_fixture fixture = {.index = i, .role = BB_ROLE_SINK, .lane = sink->lane};
        ok = add_fixture(topology, sink->x, sink->y, fixture, false);
    }
    return ok;
}

bb_status bb_place_fixtures(bb_topology *topology, bb_world_report *report) {
    const bb_allocator *allocator = &topology->allocator;
    const bb_transport_input *input = &topology->input;
    topology->port_ranges = bb_allocate(allocator, input->building_count, sizeof(bb_port_range));

    if (topology->port_ranges == NULL ||
        !bb_cell_map_init(&topology->first_fixture, allocator,
                          input->source_count + input->sink_count) ||
        !place_sources_and_sinks(topology)) {
        return BB_OUT_OF_MEMORY;
    }
    bb_status status = BB_OK;
    for (uint32_t i = 0; i < input->building_count && status == BB_OK; i++) {
        status = place_building(topology, i, report);
    }
    return status;
}
