/* What moves in a level that is given in place of a scenario. */
#ifndef BENCH_LOAD_IMPORT_DEFAULT_OBJECTS_H
#define BENCH_LOAD_IMPORT_DEFAULT_OBJECTS_H

#include "load/import/level.h"
#include "scenario/problem.h"

enum {
    WALL_MARGIN = 2 /* empty cells around walls, so that bodies can come at them from outside */
};

/* Tells whether the problem is about a level's walls, and not its belts. */
static inline bool needs_walls(const problem *problem) {
    return (problem->scenery & (1U << BB_TILE_BELT)) != 0;
}

/* Returns `over`, with each key of `under` that it lacks. */
const node *merged_keys(arena *arena, const node *over, const node *under);

/* Returns the root with default bodies or items. A setting such as bodies.count=500 changes the
 * default group, and does not replace it. Errors in them are placed in `file`. */
const node *with_default_objects(arena *arena, const problem *problem, const node *root,
                                 const level *level, const char *file);

#endif
