/* Building a topology from a world. */
#include "base/problem.h"
#include "internal/memory.h"
#include "transport/topology/steps.h"

uint32_t bb_take_number(const bb_allocator *allocator, bb_numbering *numbering, void *array_address,
                        size_t size) {
    if (numbering->unused.count > 0) {
        return numbering->unused.values[--numbering->unused.count];
    }
    const size_t needed = (size_t)numbering->limit + 1;
    return bb_reserve(allocator, array_address, &numbering->capacity, needed, size)
               ? numbering->limit++
               : BB_NO_INDEX;
}

uint32_t bb_claim_sites(bb_topology *topology, const bb_tile *tile, bb_site sites[2]) {
    const uint32_t count = tile->type == BB_TILE_SPLITTER ? 2 : 1;
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    for (uint32_t half = 0; half < count; half++) {
        const int32_t x = tile->x + (int32_t)half * bb_facing_dx(right);
        const int32_t y = tile->y + (int32_t)half * bb_facing_dy(right);
        sites[half] = (bb_site){bb_grid_claim(&topology->grid, x, y), x, y};
        if (sites[half].cell == NULL) {
            return 0;
        }
    }
    return count;
}

static void write_cell(bb_cell *cell, const bb_tile *tile, uint32_t link, uint32_t half) {
    cell->link = cell->built_on ? cell->link : link;
    cell->type = tile->type & 7U;
    cell->facing = tile->facing & 3U;
    cell->speed = tile->speed & 127U;
    cell->half = half & 1U;
    cell->side_turn = 0;
}

bool bb_write_tile(bb_topology *topology, const bb_tile *tile, const bb_site sites[2]) {
    if (tile->type != BB_TILE_SPLITTER) {
        write_cell(sites[0].cell, tile, BB_NO_INDEX, 0);
        return true;
    }
    const uint32_t number = bb_take_number(&topology->allocator, &topology->splitter_numbers,
                                           &topology->splitters, sizeof *topology->splitters);
    if (number == BB_NO_INDEX) {
        return false;
    }
    topology->splitters[number] = (bb_splitter){.inputs = {BB_NO_INDEX, BB_NO_INDEX},
                                                .outputs = {BB_NO_INDEX, BB_NO_INDEX},
                                                .filter = tile->filter,
                                                .has_filter = tile->has_filter,
                                                .used = true,
                                                .input_priority = tile->input_priority,
                                                .output_priority = tile->output_priority};
    write_cell(sites[0].cell, tile, number, 0);
    write_cell(sites[1].cell, tile, number, 1);
    return true;
}

static bb_status place_tile(bb_topology *topology, const bb_tile *tile, size_t index,
                            bb_world_report *report) {
    bb_site sites[2];
    const uint32_t count = bb_claim_sites(topology, tile, sites);
    for (uint32_t i = 0; i < count; i++) {
        if (sites[i].cell->built_on) {
            return bb_reject(report, BB_PART_TILE, index,
                             "the tile at [%d, %d] overlaps a building", sites[i].x, sites[i].y);
        }
        if (sites[i].cell->type != BB_TILE_EMPTY) {
            return bb_reject(report, BB_PART_TILE, index,
                             "the right half of a splitter overlaps another tile at [%d, %d]",
                             sites[i].x, sites[i].y);
        }
    }
    return count > 0 && bb_write_tile(topology, tile, sites) ? BB_OK : BB_OUT_OF_MEMORY;
}

static bool reshape_site(bb_topology *topology, bb_site site) {
    bb_grid_reshape(&topology->grid, site);
    return true;
}

static bool for_each_site(bb_topology *topology, const bb_world *world,
                          bool (*action)(bb_topology *, bb_site)) {
    for (size_t i = 0; i < world->tile_count; i++) {
        bb_site sites[2];
        const uint32_t count = bb_claim_sites(topology, &world->tiles[i], sites);
        for (uint32_t half = 0; half < count; half++) {
            if (!action(topology, sites[half])) {
                return false;
            }
        }
    }
    return true;
}

bb_status bb_topology_init(bb_topology *topology, const bb_world *world,
                           const bb_allocator *allocator, bb_world_report *report) {
    *topology = (bb_topology){.allocator = *allocator, .input = bb_transport_input_of(world)};
    if (!bb_cell_map_init(&topology->grid.index, allocator, 0)) {
        return BB_OUT_OF_MEMORY;
    }
    bb_status status = bb_place_fixtures(topology, report);
    for (size_t i = 0; i < world->tile_count && status == BB_OK; i++) {
        status = place_tile(topology, &world->tiles[i], i, report);
    }
    if (status != BB_OK) {
        return status;
    }
    return for_each_site(topology, world, reshape_site) &&
                   for_each_site(topology, world, bb_trace_site) && bb_wire_fresh_paths(topology)
               ? BB_OK
               : BB_OUT_OF_MEMORY;
}

void bb_topology_free(bb_topology *topology) {
    for (uint32_t path = 0; path < topology->path_numbers.limit; path++) {
        bb_unwire_path(topology, path);
    }
    for (uint32_t i = 0; i < topology->station_numbers.limit; i++) {
        bb_release(&topology->allocator, topology->stations[i].ends);
    }
    void *const blocks[] = {topology->runs,
                            topology->paths,
                            topology->splitters,
                            topology->run_numbers.unused.values,
                            topology->path_numbers.unused.values,
                            topology->splitter_numbers.unused.values,
                            topology->chains,
                            topology->fixtures,
                            topology->lane_ports,
                            topology->port_ranges,
                            topology->fixture_numbers.unused.values,
                            topology->arm_links,
                            topology->stations,
                            topology->station_numbers.unused.values,
                            topology->ranked_ends,
                            topology->rewired_arms.values,
                            topology->outdated.values,
                            topology->fresh.values,
                            topology->placed};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        bb_release(&topology->allocator, blocks[i]);
    }
    bb_cell_map_free(&topology->first_fixture);
    bb_grid_free(&topology->grid);
}
