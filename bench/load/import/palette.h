/* `import.walls` and `import.belts`: what each number in a grid stands for. */
#ifndef BENCH_LOAD_IMPORT_PALETTE_H
#define BENCH_LOAD_IMPORT_PALETTE_H

#include "internal/cell_map.h"
#include "load/import/level.h"

/* A name that may be written in place of a number. */
typedef struct value_name {
    const char *name;
    uint32_t value;
} value_name;

typedef struct palette {
    uint32_t highest; /* of the format's numbers */
    const value_name *names;
    size_t name_count;
    bool rest_are_walls; /* every number but 0 that has no other meaning */
    bb_cell_map meanings;
    size_t listed;
} palette;

/* Reads `walls` and `belts` into a palette that has its `highest` and any names. */
void palette_read(palette *palette, const node *request, error *error);
void palette_free(palette *palette);

/* Makes the number stand for a wall, unless it already stands for a belt. */
void palette_add_wall(palette *palette, uint32_t value);

/* Returns a tile of type BB_TILE_EMPTY if the number stands for nothing. */
bb_tile palette_tile(const palette *palette, uint32_t value);

#endif
