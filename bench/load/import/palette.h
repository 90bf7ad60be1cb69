/* What each number in a grid stands for: the keys of `import` in PALETTE_KEYS. */
#ifndef BENCH_LOAD_IMPORT_PALETTE_H
#define BENCH_LOAD_IMPORT_PALETTE_H

#include "load/import/grid_painter.h"

#define PALETTE_KEYS "walls ledges slopes belts"

/* A name that may be written in place of a number. The members of a group share a name. */
typedef struct value_name {
    const char *name;
    uint32_t value;
} value_name;

typedef struct meaning {
    bb_tile tile; /* of type BB_TILE_EMPTY if the number stands for nothing */
    bool is_ledge, is_slope;
    double left, right; /* a slope's heights, as shares of the tile's */
} meaning;

typedef struct palette {
    uint32_t highest; /* of the format's numbers */
    const value_name *names;
    size_t name_count;
    bool rest_are_walls; /* every number but 0 that has no other meaning */
    bb_cell_map by_value, ledges;
    meaning *meanings;
    size_t meaning_count, meaning_capacity, listed;
} palette;

/* Reads the keys into a palette that has its `highest` and any names. The level has its size of
 * tile, and `request` may be NULL. */
void palette_read(palette *palette, const node *request, level *level);
void palette_free(palette *palette);

/* Makes the number stand for a wall, unless it already stands for a belt or a slope. */
void palette_add_wall(palette *palette, uint32_t value);

/* Makes the number a ledge wherever it is a wall. */
void palette_add_ledge(palette *palette, uint32_t value);

meaning palette_meaning(const palette *palette, uint32_t value);

/* Draws a wall, ledge or slope on a tile of this size, which the transform puts in its place. */
void draw_wall(level *level, meaning meaning, vertex size, transform placing);

/* Draws a belt or any kind of wall that fills one cell of a grid. */
void draw_meaning(level *level, meaning meaning, const grid_cell *cell);

#endif
