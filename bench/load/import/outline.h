/* Draws polygons and lines into a level's cells. Lengths are in the editor's pixels. */
#ifndef BENCH_LOAD_IMPORT_OUTLINE_H
#define BENCH_LOAD_IMPORT_OUTLINE_H

#include "load/import/level.h"

typedef struct vertex {
    double x, y;
} vertex;

/* Takes [x, y] to origin + x * across + y * down. */
typedef struct transform {
    vertex across, down, origin;
} transform;

static inline transform moved_by(double x, double y) {
    return (transform){{1, 0}, {0, 1}, {x, y}};
}

/* The turn is clockwise, about the origin. */
transform turned_by(double degrees);

/* Returns the transform that applies `first` and then `second`. */
transform combined(transform first, transform second);

typedef struct outline {
    vertex *points;
    size_t count;
    bool is_open;  /* a line one pixel thick, where a closed outline is filled */
    bool is_ledge; /* only its top is drawn, as ledge pixels */
    place place;
} outline;

void transform_outline(outline *outline, transform transform);

/* Tells whether the outline is an upright rectangle with its edges on the grid. */
bool fills_whole_cells(const level *level, const outline *outline);

/* Puts a wall in each cell that gets a pixel. A pixel is drawn if its centre is inside, or on a
 * slanted edge. An outline that is too thin to hold any centre is drawn as a line. */
void draw_outline(level *level, const outline *outline);

#endif
