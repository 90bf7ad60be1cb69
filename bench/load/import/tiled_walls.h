/* Decides which tiles and objects of a Tiled layer are walls, and draws them. */
#ifndef BENCH_LOAD_IMPORT_TILED_WALLS_H
#define BENCH_LOAD_IMPORT_TILED_WALLS_H

#include "load/import/tiled_shapes.h"

/* Without a choice by the user, the other rules are tried in turn until one finds a wall. */
typedef enum wall_rule {
    USERS_CHOICE,
    MARKED_WALLS, /* what has a collision shape, or a name, class or property that says so */
    EVERY_TILE,
    EVERY_PLAIN_OBJECT,
} wall_rule;

#define SHAPE_USE_WORDS "use only ignore"
typedef enum shape_use {
    USE_SHAPES,
    ONLY_SHAPES,
    IGNORE_SHAPES,
} shape_use;

typedef struct wall_reader {
    level *level;
    tiled_files files;
    palette palette;
    wall_rule rule;
    shape_use shapes;
    const char *property; /* that marks walls, or NULL */
    bool lists_walls;     /* `walls` was given */
    bool names_layers;    /* `layer` was given */
    marks layer;          /* of the layer that is being read */

    bool found_walls;      /* by the rule; ledges and the numbers that keys list do not count */
    bool ignored_shapes;   /* something had a shape, and IGNORE_SHAPES left it out */
    bool left_plain_tiles; /* the layer has tiles that are no walls for want of any mark */
    json_t *skipped;       /* counts of objects, by kind */
} wall_reader;

/* A cell_drawer whose context is a wall_reader. */
void draw_tiled_cell(void *context, const grid_cell *cell);

void draw_tiled_object(wall_reader *reader, const layer *layer, const json_t *json);

#endif
