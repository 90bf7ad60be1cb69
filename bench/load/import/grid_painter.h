/* Turns the numbers of a grid into tiles. Each number is drawn once, and copied after that. */
#ifndef BENCH_LOAD_IMPORT_GRID_PAINTER_H
#define BENCH_LOAD_IMPORT_GRID_PAINTER_H

#include "internal/geometry.h"
#include "load/import/layers.h"
#include "load/import/outline.h"

typedef struct grid_cell {
    uint32_t value;
    int64_t x, y;  /* the level's nearest cell */
    vertex corner; /* the top left, in the editor's pixels */
} grid_cell;

/* Puts the tiles that the cell's value stands for, if any. */
typedef void (*cell_drawer)(void *context, const grid_cell *cell);

typedef struct grid_painter {
    level *level;
    cell_drawer draw;
    void *context;
    point shift;      /* the layer's offset, to the nearest cell */
    vertex remainder; /* the rest of it, in pixels; 0 unless the level keeps shapes */
    bb_cell_map by_value;
    struct drawn_value *drawn;
    size_t drawn_count, drawn_capacity;
} grid_painter;

void grid_painter_init(grid_painter *painter, level *level, const layer *layer, cell_drawer draw,
                       void *context);

/* `values` fill `area`, row by row. They may be NULL after an error. */
void paint_grid(grid_painter *painter, const uint32_t *values, bb_box area);

void grid_painter_free(grid_painter *painter);

#endif
