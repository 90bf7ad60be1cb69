/* Listing sources, sinks, buildings and arms by cell. They stay put whatever happens to the tiles.
 */
#include "base/problem.h"
#include "transport/topology/steps.h"

/* Adds a fixture to the list of a cell, or takes it off. */
typedef bool (*list_change)(bb_topology *topology, int32_t x, int32_t y, bb_fixture fixture);

static bool link_fixture(bb_topology *topology, int32_t x, int32_t y, bb_fixture fixture) {
    bb_cell *cell = bb_grid_claim(&topology->grid, x, y);
    const uint32_t number = cell == NULL
                                ? BB_NO_INDEX
                                : bb_take_number(&topology->allocator, &topology->fixture_numbers,
                                                 &topology->fixtures, sizeof fixture);
    if (number == BB_NO_INDEX) {
        return false;
    }
    fixture.next = bb_cell_map_get(&topology->first_fixture, bb_cell_key(x, y));
    topology->fixtures[number] = fixture;
    cell->has_fixtures = true;
    cell->has_rear_supply = cell->has_rear_supply || fixture.from_behind;
    return bb_cell_map_put(&topology->first_fixture, bb_cell_key(x, y), number);
}

static bool unlink_fixture(bb_topology *topology, int32_t x, int32_t y, bb_fixture fixture) {
    bb_cell *cell = bb_grid_claimed_cell(&topology->grid, x, y);
    uint32_t first = bb_cell_map_get(&topology->first_fixture, bb_cell_key(x, y));
    bool ok = true;
    cell->has_rear_supply = false;
    for (uint32_t *link = &first; *link != BB_NO_INDEX;) {
        bb_fixture *other = &topology->fixtures[*link];
        if (other->role == fixture.role && other->index == fixture.index) {
            ok = bb_numbers_add(&topology->allocator, &topology->fixture_numbers.unused, *link);
            *link = other->next;
        } else {
            cell->has_rear_supply = cell->has_rear_supply || other->from_behind;
            link = &other->next;
        }
    }
    cell->has_fixtures = first != BB_NO_INDEX;
    if (first == BB_NO_INDEX) {
        bb_cell_map_remove(&topology->first_fixture, bb_cell_key(x, y));
        return ok;
    }
    return ok && bb_cell_map_put(&topology->first_fixture, bb_cell_key(x, y), first);
}

/* Marks what must be wired again. A supply from behind can also straighten a curve. */
static bool touch_cell(bb_topology *topology, int32_t x, int32_t y, bb_fixture fixture) {
    const bb_site site = {bb_grid_claimed_cell(&topology->grid, x, y), x, y};
    if (site.cell->built_on) {
        return fixture.role < BB_ROLE_ARM_PUTS || bb_wire_building_arms(topology, site.cell->link);
    }
    return fixture.from_behind ? bb_outdate_around(topology, site)
                               : bb_outdate_paths_through(topology, site.cell);
}

static bool for_each_lane_port(bb_topology *topology, uint32_t number, list_change change) {
    const bb_building *building = &topology->input.buildings[number];
    uint32_t lane_port = topology->port_ranges[number].first;
    bool ok = true;
    for (size_t i = 0; i < building->input_count + building->output_count; i++) {
        const bool is_input = i < building->input_count;
        const bb_port *port = bb_port_of(building, i);
        for (uint32_t lane = 0; lane < topology->input.lanes && ok; lane++) {
            if (bb_lane_is_chosen(port->lane, lane)) {
                const bb_fixture fixture = {
                    .index = lane_port++,
                    .role = is_input ? BB_ROLE_INPUT : BB_ROLE_OUTPUT,
                    .lane = (uint8_t)bb_lane_at_index(topology->input.lanes, lane),
                    .from_behind = !is_input};
                ok = change(topology, port->x, port->y, fixture);
            }
        }
    }
    return ok;
}

/* Calls `change` for each entry that a fixture has in the lists of cells. */
static bool for_each_entry(bb_topology *topology, bb_fixture_type type, uint32_t number,
                           list_change change) {
    if (type == BB_FIXTURE_SOURCE) {
        const bb_source *source = &topology->input.sources[number];
        return change(topology, source->x, source->y,
                      (bb_fixture){0, number, BB_ROLE_SOURCE, source->lane, !source->has_offset});
    }
    if (type == BB_FIXTURE_SINK) {
        const bb_sink *sink = &topology->input.sinks[number];
        return change(topology, sink->x, sink->y,
                      (bb_fixture){0, number, BB_ROLE_SINK, sink->lane, false});
    }
    if (type == BB_FIXTURE_BUILDING) {
        return for_each_lane_port(topology, number, change);
    }
    const bb_arm *arm = &topology->input.arms[number];
    return change(topology, arm->from_x, arm->from_y,
                  (bb_fixture){.index = number, .role = BB_ROLE_ARM_TAKES}) &&
           (!arm->has_to || change(topology, arm->to_x, arm->to_y,
                                   (bb_fixture){.index = number, .role = BB_ROLE_ARM_PUTS}));
}

static uint16_t count_lane_ports(const bb_port *ports, size_t count, uint32_t lanes) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += ports[i].lane == BB_CENTER ? lanes : 1;
    }
    return (uint16_t)total;
}

/* A number that is used again keeps its lane ports if they are enough. Otherwise it gets at least
 * twice as many, so the ones left behind never outnumber those in use. */
static bool give_lane_ports(bb_topology *topology, uint32_t number) {
    const bb_building *building = &topology->input.buildings[number];
    const uint32_t lanes = topology->input.lanes;
    bb_port_range *range = &topology->port_ranges[number];
    range->inputs = count_lane_ports(building->inputs, building->input_count, lanes);
    range->outputs = count_lane_ports(building->outputs, building->output_count, lanes);
    range->station = BB_NO_INDEX;
    const uint32_t needed = (uint32_t)range->inputs + range->outputs;
    if (needed > range->room) {
        range->room = (uint32_t)bb_max(needed, 2 * (int64_t)range->room);
        range->first = (uint32_t)topology->lane_port_count;
        topology->lane_port_count += range->room;
        if (topology->lane_port_count >= BB_NO_INDEX ||
            !bb_reserve(&topology->allocator, &topology->lane_ports, &topology->lane_port_capacity,
                        topology->lane_port_count, sizeof *topology->lane_ports)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < needed; i++) {
        topology->lane_ports[range->first + i] =
            (bb_lane_port){.chain = BB_NO_INDEX, .building = number};
    }
    return true;
}

static bb_status mark_building(bb_topology *topology, uint32_t number, bool built,
                               bb_world_report *report) {
    const bb_area area = topology->input.buildings[number].area;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            bb_cell *cell = bb_grid_claim(&topology->grid, x, y);
            if (cell == NULL) {
                return BB_OUT_OF_MEMORY;
            }
            if (built && cell->built_on) {
                return bb_reject(report, BB_PART_BUILDING, number,
                                 "the building at [%d, %d] overlaps another at [%d, %d]", area.x,
                                 area.y, x, y);
            }
            cell->built_on = built;
            cell->link = built ? number : BB_NO_INDEX;
        }
    }
    return BB_OK;
}

static bb_status place_fixture(bb_topology *topology, bb_fixture_type type, uint32_t number,
                               bb_world_report *report) {
    if (type == BB_FIXTURE_BUILDING) {
        const bb_status status = give_lane_ports(topology, number)
                                     ? mark_building(topology, number, true, report)
                                     : BB_OUT_OF_MEMORY;
        if (status != BB_OK) {
            return status;
        }
    }
    return for_each_entry(topology, type, number, link_fixture) ? BB_OK : BB_OUT_OF_MEMORY;
}

static bool fit_arrays(bb_topology *topology) {
    return bb_reserve_zeroed(&topology->allocator, &topology->port_ranges,
                             &topology->port_range_capacity, topology->input.building_count,
                             sizeof *topology->port_ranges) &&
           bb_reserve_zeroed(&topology->allocator, &topology->arm_links,
                             &topology->arm_link_capacity, topology->input.arm_count,
                             sizeof *topology->arm_links);
}

bb_status bb_place_fixtures(bb_topology *topology, bb_world_report *report) {
    const bb_transport_input *input = &topology->input;
    if (!fit_arrays(topology) ||
        !bb_cell_map_init(&topology->first_fixture, &topology->allocator,
                          input->source_count + input->sink_count + input->arm_count)) {
        return BB_OUT_OF_MEMORY;
    }
    bb_status status = BB_OK;
    for (bb_fixture_type type = BB_FIXTURE_SOURCE; type <= BB_FIXTURE_ARM; type++) {
        for (uint32_t i = 0; i < bb_fixture_limit(input, type) && status == BB_OK; i++) {
            status = bb_fixture_exists(input, type, i) ? place_fixture(topology, type, i, report)
                                                       : BB_OK;
        }
    }
    for (uint32_t i = 0; i < input->building_count && status == BB_OK; i++) {
        topology->port_ranges[i].station = BB_NO_INDEX;
        status = bb_wire_building_arms(topology, i) ? BB_OK : BB_OUT_OF_MEMORY;
    }
    return status;
}

static bool remove_fixture(bb_topology *topology, bb_fixture_type type, uint32_t number) {
    if (!for_each_entry(topology, type, number, unlink_fixture)) {
        return false;
    }
    if (type != BB_FIXTURE_BUILDING) {
        return true;
    }
    bb_port_range *range = &topology->port_ranges[number];
    range->inputs = range->outputs = 0;
    return mark_building(topology, number, false, NULL) == BB_OK &&
           bb_unwire_station(topology, &range->station);
}

bb_status bb_topology_begin_change(bb_topology *topology, const bb_fixture_change *change) {
    bb_clear_edit_lists(topology);
    topology->input = *change->input;
    bb_world_report report;
    const bool is_new_building = change->type == BB_FIXTURE_BUILDING && !change->removes;
    const bool ok = fit_arrays(topology) &&
                    (change->removes ? remove_fixture(topology, change->type, change->number)
                                     : place_fixture(topology, change->type, change->number,
                                                     &report) == BB_OK) &&
                    for_each_entry(topology, change->type, change->number, touch_cell) &&
                    (!is_new_building || bb_wire_building_arms(topology, change->number));
    return ok ? BB_OK : BB_OUT_OF_MEMORY;
}
