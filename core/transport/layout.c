#include "internal/belt_layout.h"

#include "base/problem.h"
#include "internal/memory.h"
#include "transport/check.h"

static bool tiles_are_in_range(const bb_tile *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bb_tile_defect(&tiles[i]) != NULL) {
            return false;
        }
    }
    return true;
}

bb_status bb_layout_create(const bb_world *world, const bb_allocator *allocator, bb_layout **made) {
    *made = NULL;
    bb_world_report report = {0};
    const bb_transport_input input = bb_transport_input_of(world);
    if (!tiles_are_in_range(world->tiles, world->tile_count) ||
        bb_check_transport_fields(&input, true, &report) != BB_OK) {
        return BB_BAD_INPUT;
    }
    const bb_allocator chosen = allocator != NULL ? *allocator : bb_default_allocator();
    bb_layout *layout = bb_allocate(&chosen, 1, sizeof *layout);
    if (layout == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const bb_status status = bb_topology_init(&layout->topology, world, &chosen, &report);
    if (status != BB_OK) {
        bb_layout_destroy(layout);
        return status;
    }
    *made = layout;
    return BB_OK;
}

void bb_layout_destroy(bb_layout *layout) {
    if (layout != NULL) {
        const bb_allocator allocator = layout->topology.allocator;
        bb_topology_free(&layout->topology);
        bb_release(&allocator, layout);
    }
}

bb_status bb_layout_edit(bb_layout *layout, const bb_tile *tiles, size_t count) {
    if (!tiles_are_in_range(tiles, count)) {
        return BB_BAD_INPUT;
    }
    bb_status status = bb_topology_begin_edit(&layout->topology, tiles, count);
    if (status == BB_OK) {
        status = bb_topology_retrace(&layout->topology);
    }
    bb_topology_end_edit(&layout->topology);
    return status;
}

uint32_t bb_layout_chain_limit(const bb_layout *layout) {
    return bb_chain_limit(&layout->topology);
}

static bb_place landing_of(const bb_topology *topology, uint32_t feeder) {
    const uint32_t target = topology->chains[feeder].target;
    const bb_landing *landing = topology->chains[target].landings;
    while (landing->feeders[0] != feeder && landing->feeders[1] != feeder) {
        landing++;
    }
    return (bb_place){target, landing->position};
}

bool bb_layout_chain(const bb_layout *layout, uint32_t chain, bb_chain_info *info) {
    const bb_topology *topology = &layout->topology;
    if (chain >= bb_chain_limit(topology) ||
        bb_path_of(topology, chain)->first_run == BB_NO_INDEX) {
        return false;
    }
    const bb_chain *found = &topology->chains[chain];
    const uint32_t lane = bb_lane_of(topology, chain);
    *info = (bb_chain_info){
        .length = found->length,
        .lane = bb_lane_at_index(topology->input.lanes, lane),
        .end = found->end,
        .feeds = {{BB_NO_INDEX, 0}, {BB_NO_INDEX, 0}},
        .sink = found->sink,
        .building =
            found->input != BB_NO_INDEX ? topology->lane_ports[found->input].building : BB_NO_INDEX,
    };
    if (found->end == BB_END_SIDE_LOAD) {
        info->feeds[0] = landing_of(topology, chain);
    }
    if (found->end == BB_END_SPLITTER) {
        const bb_splitter *splitter = &topology->splitters[found->target];
        info->feeds[0].chain = splitter->outputs[0] + lane;
        info->feeds[1].chain = splitter->outputs[1] + lane;
        info->has_filter = splitter->has_filter;
        info->filter = splitter->filter;
        info->filter_side = splitter->output_priority == BB_RIGHT ? BB_RIGHT : BB_LEFT;
    }
    return true;
}

static bb_piece piece_of(const bb_topology *topology, uint32_t number, uint32_t step,
                         bb_side side) {
    const bb_run *run = &topology->runs[number];
    const uint32_t lane = bb_side_index(side);
    const int64_t start = bb_run_tile_start(run, lane, (int32_t)step);
    const bb_item first = bb_run_item(run, side, start, 0);
    const bb_cell *cell = bb_grid_claimed_cell(&topology->grid, first.x, first.y);
    const bb_piece piece = {.x = first.x,
                            .y = first.y,
                            .lane = side,
                            .type = (bb_tile_type)cell->type,
                            .facing = bb_cell_facing(cell),
                            .turn = bb_cell_curve(cell),
                            .speed = run->speed,
                            .first_offset = run->first_offset,
                            .length = run->tile_length[lane],
                            .starts_hidden =
                                cell->type == BB_TILE_UNDERGROUND_OUT && cell->span > 0,
                            .start = start,
                            .run = number,
                            .step = step};
    return piece;
}

bb_piece bb_layout_first_piece(const bb_layout *layout, uint32_t chain) {
    const bb_topology *topology = &layout->topology;
    return piece_of(topology, bb_path_of(topology, chain)->first_run, 0,
                    bb_lane_at_index(topology->input.lanes, bb_lane_of(topology, chain)));
}

bool bb_layout_next_piece(const bb_layout *layout, bb_piece *piece) {
    const bb_run *run = &layout->topology.runs[piece->run];
    if (piece->step + 1 < run->tiles) {
        piece->x += bb_facing_dx(piece->facing);
        piece->y += bb_facing_dy(piece->facing);
        piece->start += piece->length;
        piece->step++;
        return true;
    }
    if (run->next == BB_NO_INDEX) {
        return false;
    }
    *piece = piece_of(&layout->topology, run->next, 0, piece->lane);
    return true;
}

bool bb_layout_locate(const bb_layout *layout, const bb_item *item, bb_place *place) {
    return bb_topology_locate(&layout->topology, item, place);
}
