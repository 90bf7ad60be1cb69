/* The shapes of a level's walls. Each is one cell of bb_play_pixel bytes, and is kept once. */
#ifndef BENCH_LOAD_IMPORT_CELL_SHAPES_H
#define BENCH_LOAD_IMPORT_CELL_SHAPES_H

#include "load/import/level.h"

enum {
    WHOLE_CELL = 0 /* the number of the shape that is all solid */
};

/* Returns the pixels along a side of a cell, as the scenario will have it. */
int64_t cell_side(const level *level);

/* Returns the number of the shape that has these pixels, and adds the shape if it is new. */
uint16_t keep_cell_shape(level *level, const uint8_t *pixels);

/* Returns the number of the shape that covers both. Solid pixels hide ledge pixels. */
uint16_t join_cell_shapes(level *level, uint16_t a, uint16_t b);

/* Returns the character that a `map` has for the shape without a legend, or else NUL. */
char shape_character(const level *level, uint16_t number);

/* Returns the shape as a wall's `rect` or `art`, with that as its key. */
const node *shape_value(arena *arena, const level *level, uint16_t number, place place);

#endif
