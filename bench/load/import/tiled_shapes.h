/* Where Tiled draws an object, a tile, and a tile's collision shapes. */
#ifndef BENCH_LOAD_IMPORT_TILED_SHAPES_H
#define BENCH_LOAD_IMPORT_TILED_SHAPES_H

#include "load/import/palette.h"
#include "load/import/tiled_marks.h"

/* Returns the kind of object, such as "ellipse" or "tile object", or NULL for a rectangle. */
const char *object_kind(const used_object *object);

/* Returns the outline of an object that is no tile, where it is in its layer. The caller frees its
 * points. A point, a text and an object of no size have none. */
outline object_outline(level *level, const used_object *object);

typedef struct placed_tile {
    used_tile tile;
    vertex size;       /* of its picture */
    transform placing; /* from the pixels of its picture to the level's */
} placed_tile;

placed_tile tile_at_cell(level *level, used_tile tile, vertex corner);
placed_tile tile_of_object(level *level, const used_object *object, vertex layer_offset);

typedef struct shape_counts {
    size_t solid, ledges;
} shape_counts;

/* Counts the tile's collision shapes, and draws them if `placed` is not NULL. Shapes that are
 * marked as triggers are left out. */
shape_counts visit_tile_shapes(tiled_files *files, const used_tile *tile, const placed_tile *placed,
                               bool are_ledges);

#endif
