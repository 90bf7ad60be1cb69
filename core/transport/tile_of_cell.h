/* Reading a tile back from a topology. */
#ifndef BB_TRANSPORT_TILE_OF_CELL_H
#define BB_TRANSPORT_TILE_OF_CELL_H

#include "transport/topology/topology.h"

/* Returns the tile that covers a cell with lanes, as a world would list it, with unused fields 0.
 */
static inline bb_tile bb_tile_of_cell(const bb_topology *topology, const bb_cell *cell, int32_t x,
                                      int32_t y) {
    bb_tile tile = {.x = x,
                    .y = y,
                    .type = (uint8_t)cell->type,
                    .facing = (uint8_t)cell->facing,
                    .speed = (uint8_t)cell->speed};
    if (cell->type == BB_TILE_SPLITTER) {
        const bb_splitter *splitter = &topology->splitters[cell->link];
        tile.x += (int32_t)cell->half * bb_facing_dx(bb_cell_side(cell, 0));
        tile.y += (int32_t)cell->half * bb_facing_dy(bb_cell_side(cell, 0));
        tile.input_priority = splitter->input_priority;
        tile.output_priority = splitter->output_priority;
        tile.has_filter = splitter->has_filter;
        tile.filter = splitter->has_filter ? splitter->filter : 0;
    }
    return tile;
}

#endif
