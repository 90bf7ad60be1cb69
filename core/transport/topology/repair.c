/* Repairing a topology after an edit. Whether one cell joins the next depends only on their tiles
 * and on what feeds the second. So it is enough to retrace the paths through each cell that changed
 * in one of those ways, and through the cells that it points at or that point at it. */
#include "internal/memory.h"
#include "transport/topology/steps.h"

#include <string.h>

const char *bb_topology_edit_defect(const bb_topology *topology, const bb_tile *tile) {
    if (tile->type == BB_TILE_EMPTY) {
        return NULL;
    }
    if (tile->type != BB_TILE_WALL && tile->speed > topology->input.spacing) {
        return "has a speed above the spacing";
    }
    const bb_site site = bb_site_at(&topology->grid, tile->x, tile->y);
    for (int32_t half = 0; half <= (tile->type == BB_TILE_SPLITTER); half++) {
        const bb_cell *cell =
            bb_site_toward(&topology->grid, site, bb_turn_right((bb_facing)tile->facing), half)
                .cell;
        if (cell != NULL && cell->built_on) {
            return "overlaps a building";
        }
    }
    return NULL;
}

bool bb_outdate_paths_through(bb_topology *topology, const bb_cell *cell) {
    for (uint32_t leg = 0; leg < 2 && bb_has_lanes(cell); leg++) {
        const uint32_t path = bb_path_at(topology, cell, leg == 1);
        if (path != BB_NO_INDEX && !topology->paths[path].outdated) {
            topology->paths[path].outdated = true;
            if (!bb_numbers_add(&topology->allocator, &topology->outdated, path)) {
                return false;
            }
        }
    }
    return true;
}

bool bb_outdate_around(bb_topology *topology, bb_site site) {
    bool ok = bb_outdate_paths_through(topology, site.cell);
    for (uint32_t i = 0; i < 4 && ok; i++) {
        const bb_facing toward = (bb_facing)i;
        const bb_cell *other = bb_site_toward(&topology->grid, site, toward, 1).cell;
        if ((bb_has_lanes(site.cell) && bb_cell_facing(site.cell) == toward) ||
            (bb_has_lanes(other) && bb_cell_facing(other) == bb_turn_around(toward))) {
            ok = bb_outdate_paths_through(topology, other);
        }
    }
    return ok;
}

static bool reshape(bb_topology *topology, bb_site site) {
    return !bb_grid_reshape(&topology->grid, site) || bb_outdate_around(topology, site);
}

/* Updates the cells that are affected when `tile` is placed on the site or removed from it. */
static bool reshape_around(bb_topology *topology, bb_site site, const bb_cell *tile) {
    const bb_grid *grid = &topology->grid;
    const bb_facing facing = bb_cell_facing(tile);
    bool ok = reshape(topology, site) && reshape(topology, bb_site_toward(grid, site, facing, 1));
    if (tile->type == BB_TILE_UNDERGROUND_IN || tile->type == BB_TILE_UNDERGROUND_OUT) {
        ok = ok && reshape(topology, bb_grid_next_mouth(grid, site, tile, facing)) &&
             reshape(topology, bb_grid_next_mouth(grid, site, tile, bb_turn_around(facing)));
    }
    return ok;
}

static bool clear_cell(bb_topology *topology, bb_site site) {
    const bb_cell old = *site.cell;
    if (!bb_has_lanes(&old)) {
        return true;
    }
    if (!bb_outdate_around(topology, site)) {
        return false;
    }
    site.cell->type = BB_TILE_EMPTY;
    return reshape_around(topology, site, &old);
}

static bool remove_tile(bb_topology *topology, bb_site site) {
    const bb_cell old = *site.cell;
    if (old.type != BB_TILE_SPLITTER) {
        return clear_cell(topology, site);
    }
    const bb_site twin =
        bb_site_toward(&topology->grid, site, bb_cell_side(&old, 1U - old.half), 1);
    topology->splitters[old.link].used = false;
    memset(topology->splitters[old.link].schedule, 0,
           sizeof topology->splitters[old.link].schedule);
    return clear_cell(topology, site) && clear_cell(topology, twin) &&
           bb_numbers_add(&topology->allocator, &topology->splitter_numbers.unused, old.link);
}

static bool note_placed(bb_topology *topology, bb_site site) {
    if (!bb_has_lanes(site.cell)) {
        return true;
    }
    if (!bb_reserve(&topology->allocator, &topology->placed, &topology->placed_capacity,
                    topology->placed_count + 1, sizeof site)) {
        return false;
    }
    topology->placed[topology->placed_count++] = site;
    site.cell->just_placed = true;
    return bb_outdate_around(topology, site) && reshape_around(topology, site, site.cell);
}

static bool replace_tile(bb_topology *topology, const bb_tile *tile) {
    bb_site sites[2];
    const uint32_t count = bb_claim_sites(topology, tile, sites);
    bool ok = count > 0;
    for (uint32_t i = 0; i < count && ok; i++) {
        ok = remove_tile(topology, sites[i]);
    }
    ok = ok && bb_write_tile(topology, tile, sites);
    for (uint32_t i = 0; i < count && ok; i++) {
        ok = note_placed(topology, sites[i]);
    }
    return ok;
}

void bb_clear_edit_lists(bb_topology *topology) {
    topology->outdated.count = 0;
    topology->fresh.count = 0;
    topology->rewired_arms.count = 0;
}

bb_status bb_topology_begin_edit(bb_topology *topology, const bb_tile *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bb_topology_edit_defect(topology, &tiles[i]) != NULL) {
            return BB_BAD_INPUT;
        }
    }
    bb_clear_edit_lists(topology);
    for (size_t i = 0; i < count; i++) {
        if (!replace_tile(topology, &tiles[i])) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

static void untrace_cell(bb_topology *topology, bb_cell *cell, const bb_run *run) {
    if (cell->type != BB_TILE_SPLITTER) {
        cell->link = BB_NO_INDEX;
        return;
    }
    bb_splitter *splitter = &topology->splitters[cell->link];
    (run->first_offset > 0 ? splitter->outputs : splitter->inputs)[cell->half] = BB_NO_INDEX;
}

/* Frees a path and lists its cells in `loose`. */
static bool free_path(bb_topology *topology, uint32_t path, bb_site **loose, size_t *count,
                      size_t *capacity) {
    const bb_allocator *allocator = &topology->allocator;
    bb_unwire_path(topology, path);
    if (!bb_unwire_station(topology, &topology->paths[path].station)) {
        return false;
    }
    for (uint32_t number = topology->paths[path].first_run; number != BB_NO_INDEX;
         number = topology->runs[number].next) {
        const bb_run *run = &topology->runs[number];
        if (!bb_reserve(allocator, loose, capacity, *count + run->tiles, sizeof **loose) ||
            !bb_numbers_add(allocator, &topology->run_numbers.unused, number)) {
            return false;
        }
        for (int32_t step = 0; step < run->tiles; step++) {
            const bb_site site = bb_run_site(topology, run, step);
            untrace_cell(topology, site.cell, run);
            (*loose)[(*count)++] = site;
        }
    }
    topology->paths[path] =
        (bb_path){.first_run = BB_NO_INDEX, .last_run = BB_NO_INDEX, .station = BB_NO_INDEX};
    return bb_numbers_add(allocator, &topology->path_numbers.unused, path);
}

bb_status bb_topology_retrace(bb_topology *topology) {
    /* The cells of freed paths borrow the room after the placed ones in that array. */
    size_t loose = topology->placed_count;
    bool ok = true;
    for (size_t i = 0; i < topology->outdated.count && ok; i++) {
        ok = free_path(topology, topology->outdated.values[i], &topology->placed, &loose,
                       &topology->placed_capacity);
    }
    for (size_t i = 0; i < loose && ok; i++) {
        ok = bb_trace_site(topology, topology->placed[i]);
    }
    return ok && bb_wire_fresh_paths(topology) ? BB_OK : BB_OUT_OF_MEMORY;
}

void bb_topology_end_edit(bb_topology *topology) {
    for (size_t i = 0; i < topology->placed_count; i++) {
        topology->placed[i].cell->just_placed = false;
    }
    topology->placed_count = 0;
}
