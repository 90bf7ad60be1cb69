/* Belts by the cells that they cover, and the open ends among them. */
#ifndef BENCH_LOAD_IMPORT_BELT_CELLS_H
#define BENCH_LOAD_IMPORT_BELT_CELLS_H

#include "internal/cell_map.h"
#include "yaml/fields.h"

#include <beltbench/transport.h>

typedef struct belt_cells {
    const bb_tile *tiles;
    bb_cell_map indices;
    bb_cell_map taken_from, put_on; /* the cells that note_arm was told of */
    point low, high;                /* the corners of what the belts cover */
} belt_cells;

/* Returns a step of one cell towards a facing, which is taken modulo four. */
static inline point step_towards(uint32_t facing) {
    return (point){(facing % 4 == BB_EAST) - (facing % 4 == BB_WEST),
                   (facing % 4 == BB_SOUTH) - (facing % 4 == BB_NORTH)};
}

/* Walls are passed over. Returns a tile that covers the cell of an earlier one, or NULL. */
const bb_tile *belt_cells_init(belt_cells *cells, const bb_tile *tiles, size_t count);
void belt_cells_free(belt_cells *cells);

bool is_between_belts(const belt_cells *cells, const bb_arm *arm);

/* Afterwards, the cell that the arm takes from is no open end, and the one it puts on no open
 * start. */
void note_arm(belt_cells *cells, const bb_arm *arm);

/* A level marks with this `filter` the belt that stands for a loader which puts items out. */
#define LOADER_MARK 1

/* Tells whether a lone belt is only there to keep the belt ahead from curving, so that whatever
 * joins that belt side-loads onto one lane. Lane balancers are built with these. */
bool is_stub(const belt_cells *cells, point cell);

/* True for a belt or underground entry that nothing feeds, unless it is a stub; for a loader; and
 * for a splitter or underground exit on the rear edge. */
bool is_open_start(const belt_cells *cells, point cell);

/* True for a belt or underground exit that feeds nothing, and for a splitter or underground entry
 * on the front edge. */
bool is_open_end(const belt_cells *cells, point cell);

#endif
