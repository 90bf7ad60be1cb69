/* Following tiles from each to the next, to form paths. */
#include "internal/memory.h"
#include "transport/topology/steps.h"

/* The part of one path that lies on one cell. Only a splitter's cells have two. */
typedef struct leg {
    bb_site site; /* a NULL cell for none */
    bool leaving; /* the second half of a splitter */
} leg;

static leg leg_after(const bb_grid *grid, leg from) {
    const bb_cell *cell = from.site.cell;
    const bb_facing facing = bb_cell_facing(cell);
    if (cell->type == BB_TILE_UNDERGROUND_IN) {
        return cell->span > 0
                   ? (leg){bb_site_toward(grid, from.site, facing, (int32_t)cell->span), false}
                   : (leg){0};
    }
    const bb_site ahead = bb_site_toward(grid, from.site, facing, 1);
    if (!bb_has_lanes(ahead.cell) || (cell->type == BB_TILE_SPLITTER && !from.leaving)) {
        return (leg){0};
    }
    const bool joins = bb_tile_accepts(ahead.cell->type, ahead.cell->facing, facing) &&
                       (ahead.cell->facing == facing || bb_cell_curve(ahead.cell) != BB_CENTER);
    return joins ? (leg){ahead, false} : (leg){0};
}

static leg leg_before(const bb_grid *grid, leg from) {
    const bb_cell *cell = from.site.cell;
    const bb_side curve = bb_cell_curve(cell);
    const bb_facing back = curve != BB_CENTER ? bb_cell_side(cell, bb_side_index(curve))
                                              : bb_turn_around(bb_cell_facing(cell));
    int32_t tiles = curve != BB_CENTER || (cell->fed & BB_FED_FROM_BEHIND) != 0;
    if (cell->type == BB_TILE_UNDERGROUND_OUT) {
        tiles = (int32_t)cell->span;
    }
    if (tiles == 0 || from.leaving) {
        return (leg){0};
    }
    const bb_site behind = bb_site_toward(grid, from.site, back, tiles);
    return (leg){behind, behind.cell->type == BB_TILE_SPLITTER};
}

/* A loop is cut just after its front tile. No loop holds a splitter, so cells tell legs apart. */
static leg first_leg(const bb_grid *grid, leg member, bool *loop) {
    leg first = member;
    leg front = member;
    for (leg before = leg_before(grid, first); before.site.cell != NULL;
         before = leg_before(grid, first)) {
        if (before.site.cell == member.site.cell && !before.leaving) {
            *loop = true;
            return leg_after(grid, front);
        }
        first = before;
        if (first.site.y < front.site.y ||
            (first.site.y == front.site.y && first.site.x < front.site.x)) {
            front = first;
        }
    }
    return first;
}

static int32_t leg_length(const bb_cell *cell, bb_side lane) {
    if (cell->type == BB_TILE_SPLITTER) {
        return BB_HALF_TILE;
    }
    if (cell->type == BB_TILE_UNDERGROUND_IN) {
        return cell->span > 0 ? cell->span * BB_TILE_LENGTH : BB_HALF_TILE;
    }
    const bb_side curve = bb_cell_curve(cell);
    if (curve == BB_CENTER) {
        return BB_TILE_LENGTH;
    }
    if (lane == BB_CENTER) {
        return BB_CENTER_CURVE;
    }
    return lane == curve ? BB_INNER_CURVE : BB_OUTER_CURVE;
}

static bool is_straight_belt(const bb_cell *cell) {
    return cell->type == BB_TILE_BELT && bb_cell_curve(cell) == BB_CENTER;
}

static bool begin_run(bb_topology *topology, uint32_t path_number, leg first) {
    const uint32_t number = bb_take_number(&topology->allocator, &topology->run_numbers,
                                           &topology->runs, sizeof *topology->runs);
    if (number == BB_NO_INDEX) {
        return false;
    }
    bb_path *path = &topology->paths[path_number];
    bb_run *run = &topology->runs[number];
    *run = (bb_run){.x = first.site.x,
                    .y = first.site.y,
                    .path = path_number,
                    .next = BB_NO_INDEX,
                    .previous = path->last_run,
                    .facing = first.site.cell->facing,
                    .speed = first.site.cell->speed,
                    .first_offset = first.leaving ? BB_HALF_TILE : 0};
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        const bb_side side = bb_lane_at_index(topology->input.lanes, lane);
        run->start[lane] = topology->chains[bb_chain_of(topology, path_number, lane)].length;
        run->tile_length[lane] = (uint16_t)leg_length(first.site.cell, side);
    }
    *(path->last_run == BB_NO_INDEX ? &path->first_run : &topology->runs[path->last_run].next) =
        number;
    path->last_run = number;
    return true;
}

static void extend_last_run(bb_topology *topology, uint32_t path, leg next) {
    bb_cell *cell = next.site.cell;
    bb_run *run = &topology->runs[topology->paths[path].last_run];
    run->tiles++;
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        topology->chains[bb_chain_of(topology, path, lane)].length += run->tile_length[lane];
    }
    if (cell->type == BB_TILE_SPLITTER) {
        bb_splitter *splitter = &topology->splitters[cell->link];
        (next.leaving ? splitter->outputs : splitter->inputs)[cell->half] =
            bb_chain_of(topology, path, 0);
    } else {
        cell->link = topology->paths[path].last_run;
    }
}

static uint32_t new_path(bb_topology *topology, bool loop) {
    const bb_allocator *allocator = &topology->allocator;
    const uint32_t lanes = topology->input.lanes;
    if (!bb_reserve(allocator, &topology->chains, &topology->chain_capacity,
                    (size_t)bb_chain_limit(topology) + lanes, sizeof *topology->chains)) {
        return BB_NO_INDEX;
    }
    const uint32_t path = bb_take_number(allocator, &topology->path_numbers, &topology->paths,
                                         sizeof *topology->paths);
    if (path == BB_NO_INDEX) {
        return BB_NO_INDEX;
    }
    topology->paths[path] = (bb_path){
        .first_run = BB_NO_INDEX, .last_run = BB_NO_INDEX, .station = BB_NO_INDEX, .loop = loop};
    for (uint32_t lane = 0; lane < lanes; lane++) {
        topology->chains[bb_chain_of(topology, path, lane)] =
            (bb_chain){.from_splitter = BB_NO_INDEX,
                       .sink = BB_NO_INDEX,
                       .input = BB_NO_INDEX,
                       .target = BB_NO_INDEX,
                       .end = loop ? BB_END_LOOP : BB_END_OPEN};
    }
    return bb_numbers_add(allocator, &topology->fresh, path) ? path : BB_NO_INDEX;
}

static bool trace_path(bb_topology *topology, leg member) {
    bool loop = false;
    const leg first = first_leg(&topology->grid, member, &loop);
    const uint32_t path = new_path(topology, loop);
    if (path == BB_NO_INDEX) {
        return false;
    }
    const bb_cell *previous = NULL;
    leg next = first;
    do {
        const bb_cell *cell = next.site.cell;
        const bool same_run = previous != NULL && is_straight_belt(previous) &&
                              is_straight_belt(cell) && previous->speed == cell->speed &&
                              topology->runs[previous->link].tiles < BB_LONGEST_RUN;
        if (!same_run && !begin_run(topology, path, next)) {
            return false;
        }
        extend_last_run(topology, path, next);
        previous = cell;
        next = leg_after(&topology->grid, next);
    } while (next.site.cell != NULL && !(loop && next.site.cell == first.site.cell));
    return true;
}

bool bb_trace_site(bb_topology *topology, bb_site site) {
    if (!bb_has_lanes(site.cell)) {
        return true;
    }
    const uint32_t legs = site.cell->type == BB_TILE_SPLITTER ? 2 : 1;
    for (uint32_t i = 0; i < legs; i++) {
        if (bb_path_at(topology, site.cell, i == 1) == BB_NO_INDEX &&
            !trace_path(topology, (leg){site, i == 1})) {
            return false;
        }
    }
    return true;
}
