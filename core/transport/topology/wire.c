/* Finding what meets a chain: sources, sinks, buildings, splitters and side-loads. */
#include "internal/memory.h"
#include "transport/topology/steps.h"

#include <stdlib.h>

/* One chain being wired, at one of its tiles. */
typedef struct wiring {
    bb_topology *topology;
    bb_chain *chain;
    uint32_t number, lane;
    size_t source_capacity, landing_capacity, output_capacity;
    const bb_run *run;
    bb_site site;
    int64_t tile_start;
    bool at_end;
} wiring;

static bool add_source(wiring *w, uint32_t index) {
    const bb_source *source = &w->topology->input.sources[index];
    const int32_t along = (source->has_offset ? source->offset : 0) - w->run->first_offset;
    if (along < 0 || along >= w->run->tile_length[w->lane]) {
        return true;
    }
    bb_chain *chain = w->chain;
    if (!bb_reserve(&w->topology->allocator, &chain->sources, &w->source_capacity,
                    (size_t)chain->source_count + 1, sizeof *chain->sources)) {
        return false;
    }
    chain->sources[chain->source_count++] =
        (bb_lane_source){w->tile_start + along, index, source->has_offset, 0};
    return true;
}

static bool add_output(wiring *w, uint32_t lane_port) {
    bb_chain *chain = w->chain;
    if (!bb_reserve(&w->topology->allocator, &chain->outputs, &w->output_capacity,
                    (size_t)chain->output_count + 1, sizeof lane_port)) {
        return false;
    }
    chain->outputs[chain->output_count++] = lane_port;
    w->topology->lane_ports[lane_port].chain = w->number;
    w->topology->lane_ports[lane_port].position = w->tile_start;
    return true;
}

static bool add_fixture(wiring *w, const bb_fixture *fixture) {
    switch ((bb_role)fixture->role) {
    case BB_ROLE_SOURCE:
        return add_source(w, fixture->index);
    case BB_ROLE_OUTPUT:
        return w->run->first_offset > 0 || add_output(w, fixture->index);
    case BB_ROLE_SINK:
        if (w->at_end) {
            w->chain->sink = fixture->index;
        }
        break;
    case BB_ROLE_INPUT:
        if (w->at_end && w->site.cell->type != BB_TILE_UNDERGROUND_IN) {
            w->chain->input = fixture->index;
            w->topology->lane_ports[fixture->index].chain = w->number;
        }
        break;
    case BB_ROLE_ARM_PUTS:
    case BB_ROLE_ARM_TAKES:
        break; /* stations.c wires arms, since one may take from both lanes. */
    }
    return true;
}

static bool add_fixtures(wiring *w) {
    const bb_fixture *fixtures = w->topology->fixtures;
    for (uint32_t i = bb_first_fixture(w->topology, w->site); i != BB_NO_INDEX;
         i = fixtures[i].next) {
        if (bb_lane_is_chosen(fixtures[i].lane, w->lane) && !add_fixture(w, &fixtures[i])) {
            return false;
        }
    }
    return true;
}

/* Where a lane of the feeder on one side of a cell lands: the offset, or 0 if it does not. */
static int32_t landing_offset(const bb_cell *cell, uint32_t lanes, uint32_t side,
                              uint32_t feeder_lane) {
    if ((cell->fed & (BB_FED_FROM_LEFT << side)) == 0 || bb_cell_curve(cell) != BB_CENTER) {
        return 0;
    }
    if (lanes == 1) {
        return cell->type == BB_TILE_BELT ? BB_HALF_TILE : 0;
    }
    const bool rear = feeder_lane != side;
    const bool passes = cell->type == BB_TILE_BELT ||
                        cell->type == (rear ? BB_TILE_UNDERGROUND_IN : BB_TILE_UNDERGROUND_OUT);
    if (!passes) {
        return 0;
    }
    return rear ? BB_REAR_LANDING : BB_FRONT_LANDING;
}

static bool add_landing(wiring *w, uint32_t side, uint32_t feeder_lane) {
    bb_topology *topology = w->topology;
    bb_chain *chain = w->chain;
    const int32_t offset = landing_offset(w->site.cell, topology->input.lanes, side, feeder_lane);
    if (offset == 0) {
        return true;
    }
    const int64_t position = w->tile_start + offset;
    if (chain->landing_count == 0 ||
        chain->landings[chain->landing_count - 1].position != position) {
        if (!bb_reserve(&topology->allocator, &chain->landings, &w->landing_capacity,
                        (size_t)chain->landing_count + 1, sizeof *chain->landings)) {
            return false;
        }
        chain->landings[chain->landing_count++] =
            (bb_landing){position, w->site.cell, {BB_NO_INDEX, BB_NO_INDEX}, 0, 0};
    }
    const bb_site from =
        bb_site_toward(&topology->grid, w->site, bb_cell_side(w->site.cell, side), 1);
    const uint32_t feeder =
        bb_chain_of(topology, bb_path_at(topology, from.cell, true), feeder_lane);
    chain->landings[chain->landing_count - 1].feeders[side] = feeder;
    topology->chains[feeder].end = BB_END_SIDE_LOAD;
    topology->chains[feeder].target = w->number;
    return true;
}

/* A one-lane belt takes a feeder from either side. On a two-lane belt, each lane takes both lanes
 * of the feeder on its own side. */
static bool add_landings(wiring *w) {
    if (w->topology->input.lanes == 1) {
        return add_landing(w, 0, 0) && add_landing(w, 1, 0);
    }
    return add_landing(w, w->lane, w->lane) && add_landing(w, w->lane, 1 - w->lane);
}

static void join_splitter(wiring *w) {
    if (w->run->first_offset > 0) {
        w->chain->from_splitter = w->site.cell->link;
    } else {
        w->chain->end = BB_END_SPLITTER;
        w->chain->target = w->site.cell->link;
        w->at_end = false; /* a sink on this tile belongs to the way out */
    }
}

static bool wire_run(wiring *w) {
    const bb_run *run = w->run;

    for (int32_t step = run->tiles - 1; step >= 0; step--) {
        w->site = bb_run_site(w->topology, run, step);
        w->tile_start = bb_run_tile_start(run, w->lane, step);
        if (w->site.cell->type == BB_TILE_SPLITTER) {
            join_splitter(w);
        }
        if (!add_fixtures(w) || !add_landings(w)) {
            return false;
        }
        w->at_end = false;
    }
    return true;
}

static int compare_sources(const void *left, const void *right) {
    const bb_lane_source *a = left;
    const bb_lane_source *b = right;
    if (a->position != b->position) {
        return a->position > b->position ? -1 : 1;
    }
    return (a->source > b->source) - (a->source < b->source);
}

/* Connects a fresh chain to the one that it side-loads. That one may not have been retraced, and
 * then its landing still holds the old number. */
static void tell_target(bb_topology *topology, uint32_t number) {
    const bb_run *last = &topology->runs[bb_path_of(topology, number)->last_run];
    const bb_site site = bb_run_site(topology, last, last->tiles - 1);
    const bb_site ahead =
        bb_site_at(&topology->grid, site.x + bb_facing_dx((bb_facing)last->facing),
                   site.y + bb_facing_dy((bb_facing)last->facing));
    if (topology->chains[number].end != BB_END_OPEN || site.cell->type == BB_TILE_UNDERGROUND_IN ||
        !bb_has_lanes(ahead.cell) || (ahead.cell->facing + last->facing) % 2 == 0) {
        return;
    }
    const uint32_t lanes = topology->input.lanes;
    const uint32_t side = bb_cell_side(ahead.cell, 0) == (bb_facing)last->facing;
    const int32_t offset = landing_offset(ahead.cell, lanes, side, bb_lane_of(topology, number));
    const bb_item point = {ahead.x, ahead.y, offset, (uint16_t)bb_lane_at_index(lanes, side), 0};
    bb_place place;
    if (offset == 0 || !bb_topology_locate(topology, &point, &place)) {
        return;
    }
    bb_landing *landing = topology->chains[place.chain].landings;
    while (landing->position != place.position) {
        landing++;
    }
    landing->feeders[side] = number;
    topology->chains[number].end = BB_END_SIDE_LOAD;
    topology->chains[number].target = place.chain;
}

static bool wire_chain(bb_topology *topology, uint32_t number) {
    const bb_path *path = bb_path_of(topology, number);
    wiring w = {.topology = topology,
                .chain = &topology->chains[number],
                .number = number,
                .lane = bb_lane_of(topology, number),
                .at_end = !path->loop};
    for (uint32_t run = path->last_run; run != BB_NO_INDEX; run = topology->runs[run].previous) {
        w.run = &topology->runs[run];
        if (!wire_run(&w)) {
            return false;
        }
    }
    if (w.chain->source_count > 1) {
        qsort(w.chain->sources, w.chain->source_count, sizeof(bb_lane_source), compare_sources);
    }
    return true;
}

bool bb_wire_fresh_paths(bb_topology *topology) {
    const size_t count = topology->fresh.count * topology->input.lanes;
    for (size_t i = 0; i < count; i++) {
        if (!wire_chain(topology, bb_listed_chain(topology, &topology->fresh, i))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        tell_target(topology, bb_listed_chain(topology, &topology->fresh, i));
    }
    bool ok = true;
    for (size_t i = 0; i < topology->fresh.count && ok; i++) {
        ok = bb_wire_path_arms(topology, topology->fresh.values[i]);
    }
    return ok;
}

void bb_unwire_path(bb_topology *topology, uint32_t path) {
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        bb_chain *chain = &topology->chains[bb_chain_of(topology, path, lane)];
        for (uint32_t i = 0; i < chain->output_count; i++) {
            topology->lane_ports[chain->outputs[i]].chain = BB_NO_INDEX;
        }
        if (chain->input != BB_NO_INDEX) {
            topology->lane_ports[chain->input].chain = BB_NO_INDEX;
        }
        bb_release(&topology->allocator, chain->sources);
        bb_release(&topology->allocator, chain->landings);
        bb_release(&topology->allocator, chain->outputs);
        *chain = (bb_chain){.input = BB_NO_INDEX};
    }
}
