/* Which part of a world to draw. */
#ifndef BENCH_DRAW_WINDOW_H
#define BENCH_DRAW_WINDOW_H

#include "draw/picture.h"

/* What a painter tells of a world, in its own unit. */
typedef struct survey {
    rect extent;  /* holds everything */
    rect subject; /* something worth looking at, if not all can be seen */
    double grain; /* the size of a usual thing, such as a tile; at least 1 */
} survey;

/* The smallest rectangle on whole numbers that holds the area. */
rect rounded_out(rect area);

/* The whole world if it is small enough to make out, and otherwise the part around the subject.
 * Its sides lie on whole numbers. */
rect choose_window(const survey *survey, medium medium, size_t panels);

#endif
