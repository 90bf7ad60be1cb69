#include "transport/topology/grid.h"

#include "internal/belt_measures.h"
#include "internal/memory.h"

void bb_grid_free(bb_grid *grid) {
    const bb_allocator *allocator = &grid->index.allocator;
    for (size_t i = 0; i < grid->count; i++) {
        bb_release(allocator, grid->chunks[i].chunk);
    }
    bb_release(allocator, grid->chunks);
    bb_cell_map_free(&grid->index);
}

bb_cell *bb_grid_claim(bb_grid *grid, int32_t x, int32_t y) {
    bb_cell *cell = bb_grid_cell(grid, x, y);
    if (cell != NULL) {
        return cell;
    }
    const bb_allocator allocator = grid->index.allocator;
    if (!bb_reserve(&allocator, &grid->chunks, &grid->capacity, grid->count + 1,
                    sizeof *grid->chunks)) {
        return NULL;
    }
    bb_chunk *chunk = bb_allocate(&allocator, 1, sizeof *chunk);
    if (chunk == NULL ||
        !bb_cell_map_put(&grid->index, bb_chunk_key(x, y), (uint32_t)grid->count)) {
        bb_release(&allocator, chunk);
        return NULL;
    }
    chunk->x = x - bb_within_chunk(x);
    chunk->y = y - bb_within_chunk(y);
    grid->chunks[grid->count++].chunk = chunk;
    return &chunk->cells[bb_within_chunk(y)][bb_within_chunk(x)];
}

static bool is_mouth(const bb_cell *cell) {
    return cell != NULL &&
           (cell->type == BB_TILE_UNDERGROUND_IN || cell->type == BB_TILE_UNDERGROUND_OUT);
}

bb_site bb_grid_next_mouth(const bb_grid *grid, bb_site from, const bb_cell *like,
                           bb_facing toward) {
    for (int32_t tiles = 1; tiles <= bb_underground_reach((int32_t)like->speed); tiles++) {
        const bb_site site = bb_site_toward(grid, from, toward, tiles);
        if (is_mouth(site.cell) && site.cell->speed == like->speed &&
            site.cell->facing == like->facing) {
            return site;
        }
    }
    return (bb_site){0};
}

static uint32_t span_of(const bb_grid *grid, bb_site site) {
    if (!is_mouth(site.cell)) {
        return 0;
    }
    const bb_facing facing = bb_cell_facing(site.cell);
    const bool entry = site.cell->type == BB_TILE_UNDERGROUND_IN;
    const bb_site other =
        bb_grid_next_mouth(grid, site, site.cell, entry ? facing : bb_turn_around(facing));
    if (other.cell == NULL || other.cell->type == site.cell->type) {
        return 0;
    }
    return (uint32_t)(bb_abs(other.x - site.x) + bb_abs(other.y - site.y));
}

static bool is_fed_from(const bb_grid *grid, bb_site site, bb_facing direction) {
    const bb_cell *feeder = bb_site_toward(grid, site, direction, 1).cell;
    return bb_has_lanes(feeder) &&
           bb_tile_feeds(feeder->type, feeder->facing, bb_turn_around(direction));
}

bool bb_grid_reshape(const bb_grid *grid, bb_site site) {
    bb_cell *cell = site.cell;
    if (!bb_has_lanes(cell)) {
        return false;
    }
    uint32_t fed = 0;
    fed |= is_fed_from(grid, site, bb_cell_side(cell, 0)) ? BB_FED_FROM_LEFT : 0;
    fed |= is_fed_from(grid, site, bb_cell_side(cell, 1)) ? BB_FED_FROM_RIGHT : 0;
    fed |= is_fed_from(grid, site, bb_turn_around(bb_cell_facing(cell))) ? BB_FED_FROM_BEHIND : 0;
    const uint32_t span = span_of(grid, site);
    const bool changed = fed != cell->fed || span != cell->span;
    cell->fed = fed & 7U;
    cell->span = span & 31U;
    return changed;
}
