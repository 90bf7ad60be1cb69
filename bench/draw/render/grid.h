/* One scene as rows of characters. */
#ifndef BENCH_DRAW_RENDER_GRID_H
#define BENCH_DRAW_RENDER_GRID_H

#include "draw/scene.h"

typedef struct character {
    char glyph; /* 0 for a blank */
    uint8_t layer;
    const char *ansi;
} character;

typedef struct grid {
    rect window;
    double scale; /* columns a unit; a row is as tall as two columns are wide */
    int32_t columns, rows;
    character *characters;           /* for free() to release */
    int32_t fault_column, fault_row; /* -1 without one */
} grid;

grid scene_as_grid(const scene *scene, double scale);

#endif
