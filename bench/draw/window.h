/* Which part of a world to draw. */
#ifndef BENCH_DRAW_WINDOW_H
#define BENCH_DRAW_WINDOW_H

#include "draw/picture.h"

/* What a painter tells of a world, in its own unit. */
typedef struct world_bounds {
    rect extent;         /* holds everything */
    rect subject;        /* something worth looking at, if not all can be seen */
    double typical_size; /* the size of a usual thing, such as a tile; at least 1 */
} world_bounds;

/* Returns the smallest rectangle on whole numbers that holds the area. */
rect rounded_out(rect area);

/* Returns the whole world if it is small enough to make out, or else the part around the subject.
 * Its sides lie on whole numbers. */
rect choose_window(const world_bounds *bounds, medium medium, size_t panels);

#endif
