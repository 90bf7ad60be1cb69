/* Reads the numbers in a grid, however the file stores them. */
#ifndef BENCH_LOAD_IMPORT_GRID_CELLS_H
#define BENCH_LOAD_IMPORT_GRID_CELLS_H

#include "load/import/level.h"

typedef struct grid_source {
    const json_t *data;                 /* a list of numbers, or text */
    const char *encoding, *compression; /* of text, in Tiled's words; "" for none */
    int64_t width, height;
    const char *layer; /* messages give this name and `place` */
    place place;
} grid_source;

/* Returns the cells row by row, for the caller to free. A wrong count or bad data gives NULL. */
uint32_t *read_grid_cells(const grid_source *source, level *level);

#endif
