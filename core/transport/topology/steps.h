/* The steps that building a topology and repairing one have in common. Those that return a bool
 * return false if memory ran out. */
#ifndef BB_TRANSPORT_TOPOLOGY_STEPS_H
#define BB_TRANSPORT_TOPOLOGY_STEPS_H

#include "transport/topology/topology.h"

/* Returns a number for a new element of the array at `array_address`, or BB_NO_INDEX. */
uint32_t bb_take_number(const bb_allocator *allocator, bb_numbering *numbering, void *array_address,
                        size_t size);

/* Marks the cells of the fixtures. */
bb_status bb_place_fixtures(bb_topology *topology, bb_world_report *report);

/* The first fixture on a cell, or BB_NO_INDEX. */
static inline uint32_t bb_first_fixture(const bb_topology *topology, bb_site site) {
    return site.cell->has_fixtures
               ? bb_cell_map_get(&topology->first_fixture, bb_cell_key(site.x, site.y))
               : BB_NO_INDEX;
}

/* Claims the one or two cells that a tile covers. Returns how many, or 0 on failure. */
uint32_t bb_claim_sites(bb_topology *topology, const bb_tile *tile, bb_site sites[2]);

/* Writes a tile into its cells, which hold no splitter. */
bool bb_write_tile(bb_topology *topology, const bb_tile *tile, const bb_site sites[2]);

/* Makes the paths through a cell, unless they exist, and lists them as fresh. */
bool bb_trace_site(bb_topology *topology, bb_site site);

/* Finds what meets the chains of each fresh path, once all are traced. */
bool bb_wire_fresh_paths(bb_topology *topology);

/* Takes the sources, sinks, buildings and side-loads off a path's chains. */
void bb_unwire_path(bb_topology *topology, uint32_t path);

/* Each makes the station of a path or a building, if arms work there. */
bool bb_wire_path_arms(bb_topology *topology, uint32_t path);
bool bb_wire_building_arms(bb_topology *topology, uint32_t building);

/* Frees a station, unless `*number` is BB_NO_INDEX, and sets `*number` to that. */
bool bb_unwire_station(bb_topology *topology, uint32_t *number);

/* Forgets what the last edit changed. */
void bb_clear_edit_lists(bb_topology *topology);

/* These list paths as outdated: those through a cell, and also those that it joins or could join.
 */
bool bb_outdate_paths_through(bb_topology *topology, const bb_cell *cell);
bool bb_outdate_around(bb_topology *topology, bb_site site);

static inline bb_site bb_run_site(const bb_topology *topology, const bb_run *run, int32_t step) {
    const int32_t x = run->x + step * bb_facing_dx((bb_facing)run->facing);
    const int32_t y = run->y + step * bb_facing_dy((bb_facing)run->facing);
    return (bb_site){bb_grid_claimed_cell(&topology->grid, x, y), x, y};
}

/* The path through a cell that has lanes, or BB_NO_INDEX if it is not traced. */
static inline uint32_t bb_path_at(const bb_topology *topology, const bb_cell *cell, bool leaving) {
    if (cell->type == BB_TILE_SPLITTER) {
        const bb_splitter *splitter = &topology->splitters[cell->link];
        const uint32_t chain = (leaving ? splitter->outputs : splitter->inputs)[cell->half];
        return chain != BB_NO_INDEX ? chain / topology->input.lanes : BB_NO_INDEX;
    }
    return cell->link != BB_NO_INDEX ? topology->runs[cell->link].path : BB_NO_INDEX;
}

#endif
