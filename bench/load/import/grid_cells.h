/* The numbers in a grid, however the file stores them. */
#ifndef BENCH_LOAD_IMPORT_GRID_CELLS_H
#define BENCH_LOAD_IMPORT_GRID_CELLS_H

#include "load/import/level.h"

typedef struct grid_source {
    const json_t *data;                 /* a list of numbers, or text */
    const char *encoding, *compression; /* of text, in Tiled's words; "" for none */
    int64_t width, height;
    const char *layer; /* for messages, with: */
    place place;
} grid_source;

/* Row by row, for free() to release. NULL on an error, as when there are too few or too many. */
uint32_t *read_grid_cells(const grid_source *source, level *level);

#endif
