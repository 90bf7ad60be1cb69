/* Going from tiles to chains and back. */
#include "transport/topology/steps.h"

const bb_run *bb_topology_run_at(const bb_topology *topology, const bb_cell *cell, bool leaving) {
    if (cell->type != BB_TILE_SPLITTER) {
        return &topology->runs[cell->link];
    }
    const bb_path *path = &topology->paths[bb_path_at(topology, cell, leaving)];
    return &topology->runs[leaving ? path->first_run : path->last_run];
}

bool bb_topology_locate(const bb_topology *topology, const bb_item *item, bb_place *place) {
    const bb_cell *cell = bb_grid_cell(&topology->grid, item->x, item->y);
    if (!bb_has_lanes(cell) || !bb_lane_exists(topology->input.lanes, item->lane) ||
        item->offset < 0) {
        return false;
    }
    const uint32_t lane = bb_side_index(item->lane);
    const bb_run *run = bb_topology_run_at(topology, cell, item->offset >= BB_HALF_TILE);
    const int32_t along = item->offset - run->first_offset;
    place->chain = bb_chain_of(topology, run->path, lane);
    place->position = bb_run_tile_start(run, lane, bb_run_step(run, item->x, item->y)) + along;
    return along < run->tile_length[lane];
}

bb_stretch bb_topology_stretch(const bb_topology *topology, bb_site site, uint32_t lane,
                               int32_t offset, int32_t radius) {
    const bb_cell *cell = site.cell;
    const bool at_middle = offset == BB_TILE_MIDDLE;
    const bb_run *run = bb_topology_run_at(topology, cell, at_middle || offset >= BB_HALF_TILE);
    const int64_t start = bb_run_tile_start(run, lane, bb_run_step(run, site.x, site.y));
    const int32_t length = run->tile_length[lane];
    const int32_t middle = cell->type == BB_TILE_BELT ? length / 2 : BB_HALF_TILE;
    const int64_t point = start + (at_middle ? middle : offset) - run->first_offset;
    const bool starts_hidden = cell->type == BB_TILE_UNDERGROUND_OUT && cell->span > 0;
    const int32_t end = cell->type == BB_TILE_UNDERGROUND_IN ? BB_HALF_TILE : length;
    return (bb_stretch){run, bb_chain_of(topology, run->path, lane), point,
                        bb_max(point - radius, start + (starts_hidden ? BB_HALF_TILE : 0)),
                        bb_min(point + radius, start + end - 1)};
}

bb_stretch bb_topology_put_point(const bb_topology *topology, const bb_item *item) {
    const bb_site site = bb_site_at(&topology->grid, item->x, item->y);
    if (!bb_has_lanes(site.cell) || !bb_lane_exists(topology->input.lanes, item->lane) ||
        item->offset < BB_TILE_MIDDLE) {
        return (bb_stretch){.run = NULL};
    }
    const uint32_t lane = bb_side_index(item->lane);
    bb_stretch stretch = bb_topology_stretch(topology, site, lane, item->offset, 0);
    if (item->offset == BB_TILE_MIDDLE) {
        stretch.point = stretch.high;
    } else if (item->offset - stretch.run->first_offset >= stretch.run->tile_length[lane]) {
        stretch.run = NULL;
    }
    return stretch;
}

const bb_run *bb_topology_run_near(const bb_topology *topology, const bb_run *from,
                                   bb_place place) {
    const uint32_t lane = bb_lane_of(topology, place.chain);
    const bb_path *path = &topology->paths[from->path];
    const bb_run *ahead = &topology->runs[from->next != BB_NO_INDEX ? from->next : path->first_run];
    if ((uint64_t)(place.position - ahead->start[lane]) < (uint64_t)bb_run_length(ahead, lane)) {
        return ahead;
    }
    return &topology->runs[from->previous != BB_NO_INDEX ? from->previous : path->last_run];
}

bb_item bb_topology_item_at(const bb_topology *topology, bb_place place) {
    const uint32_t lane = bb_lane_of(topology, place.chain);
    const bb_path *path = bb_path_of(topology, place.chain);
    const bb_run *run = &topology->runs[path->last_run];
    if (place.position < run->start[lane]) {
        run = &topology->runs[path->first_run];
        while (place.position >= run->start[lane] + bb_run_length(run, lane)) {
            run = &topology->runs[run->next];
        }
    }
    return bb_run_item(run, bb_lane_at_index(topology->input.lanes, lane), place.position, 0);
}

typedef struct area_walk {
    const bb_topology *topology;
    const bb_area *area;
    bb_cell_range cells; /* the area, cut to where tiles can be */
    bb_run_visitor visit;
    void *context;
} area_walk;

/* A run is visited once, from the first of its tiles within the area. */
static void visit_run(const area_walk *walk, const bb_run *run, int32_t x, int32_t y) {
    const bb_facing facing = (bb_facing)run->facing;
    const int32_t step = bb_run_step(run, x, y);
    if (step > 0 &&
        bb_area_contains(walk->area, x - bb_facing_dx(facing), y - bb_facing_dy(facing))) {
        return;
    }
    const int64_t to_edge[] = {[BB_NORTH] = y - walk->cells.min_y,
                               [BB_EAST] = walk->cells.max_x - x,
                               [BB_SOUTH] = walk->cells.max_y - y,
                               [BB_WEST] = x - walk->cells.min_x};
    walk->visit(walk->context, run, step, (int32_t)bb_min(run->tiles - step, to_edge[facing] + 1));
}

_Static_assert(BB_CHUNK_SIDE == 8, "a chunk's cells are the bits of one word, a byte for each row");

/* Returns the bits of the first `columns` cells in each of a chunk's first `rows` rows. */
static uint64_t corner_bits(int64_t columns, int64_t rows) {
    return (UINT64_C(0x0101010101010101) >> 8 * (8 - rows)) * (0xFFU >> (8 - columns));
}

/* Takes the leftmost or topmost cell that a run has in a block which ends at `last_x`, `last_y`.
 * Returns the bits of all its cells there, with that one as bit 0. */
static uint64_t visit_cells_of_run(const area_walk *walk, const bb_run *run, int32_t x, int32_t y,
                                   int64_t last_x, int64_t last_y) {
    const bool forward = run->facing == BB_EAST || run->facing == BB_SOUTH;
    const bool level = run->facing == BB_EAST || run->facing == BB_WEST;
    const int32_t step = bb_run_step(run, x, y);
    const int32_t more =
        (int32_t)bb_min(forward ? run->tiles - 1 - step : step, level ? last_x - x : last_y - y);
    const int32_t right = level ? more : 0;
    const int32_t down = level ? 0 : more;
    visit_run(walk, run, forward ? x : x + right, forward ? y : y + down);
    return corner_bits(right + 1, down + 1);
}

/* Each run is looked at once in a chunk, however many of its cells are there. */
static void visit_chunk(const area_walk *walk, const bb_chunk *chunk) {
    const int64_t first_x = bb_max(chunk->x, walk->cells.min_x);
    const int64_t first_y = bb_max(chunk->y, walk->cells.min_y);
    const int64_t last_x = bb_min(chunk->x + BB_CHUNK_SIDE - 1, walk->cells.max_x);
    const int64_t last_y = bb_min(chunk->y + BB_CHUNK_SIDE - 1, walk->cells.max_y);
    if (first_x > last_x || first_y > last_y) {
        return;
    }
    uint64_t left = corner_bits(last_x - first_x + 1, last_y - first_y + 1)
                    << (first_x - chunk->x + BB_CHUNK_SIDE * (first_y - chunk->y));
    while (left != 0) {
        const int32_t bit = __builtin_ctzll(left);
        const bb_cell *cell = &chunk->cells[bit / BB_CHUNK_SIDE][bit % BB_CHUNK_SIDE];
        left &= left - 1;
        if (!bb_has_lanes(cell)) {
            continue;
        }
        const int32_t x = chunk->x + bit % BB_CHUNK_SIDE;
        const int32_t y = chunk->y + bit / BB_CHUNK_SIDE;
        const bb_run *run = bb_topology_run_at(walk->topology, cell, false);
        if (run->tiles > 1) {
            left &= ~(visit_cells_of_run(walk, run, x, y, last_x, last_y) << bit);
        } else {
            walk->visit(walk->context, run, 0, 1);
        }
        if (cell->type == BB_TILE_SPLITTER) {
            walk->visit(walk->context, bb_topology_run_at(walk->topology, cell, true), 0, 1);
        }
    }
}

void bb_topology_visit_area(const bb_topology *topology, const bb_area *area, bb_run_visitor visit,
                            void *context) {
    const int64_t edge = BB_MAX_TILE_COORDINATE + 1; /* a splitter's right half */
    const bb_cell_range cells = {bb_max(area->x, -edge), bb_max(area->y, -edge),
                                 bb_min((int64_t)area->x + area->w - 1, edge),
                                 bb_min((int64_t)area->y + area->h - 1, edge)};
    if (cells.min_x > cells.max_x || cells.min_y > cells.max_y) {
        return;
    }
    const area_walk walk = {topology, area, cells, visit, context};
    const bb_grid *grid = &topology->grid;
    const int32_t left = (int32_t)cells.min_x - bb_within_chunk((int32_t)cells.min_x);
    const int32_t top = (int32_t)cells.min_y - bb_within_chunk((int32_t)cells.min_y);
    const int64_t covered =
        ((cells.max_x - left) / BB_CHUNK_SIDE + 1) * ((cells.max_y - top) / BB_CHUNK_SIDE + 1);
    if (covered > (int64_t)grid->count) {
        for (size_t i = 0; i < grid->count; i++) {
            visit_chunk(&walk, grid->chunks[i].chunk);
        }
        return;
    }
    for (int32_t y = top; y <= cells.max_y; y += BB_CHUNK_SIDE) {
        for (int32_t x = left; x <= cells.max_x; x += BB_CHUNK_SIDE) {
            const bb_chunk *chunk = bb_grid_chunk(grid, x, y);
            if (chunk != NULL) {
                visit_chunk(&walk, chunk);
            }
        }
    }
}
