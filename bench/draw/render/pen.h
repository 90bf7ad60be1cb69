/* All that an image format has to be able to draw. Lengths are in the image's pixels. */
#ifndef BENCH_DRAW_RENDER_PEN_H
#define BENCH_DRAW_RENDER_PEN_H

#include "draw/scene.h"

#include <stdio.h>

typedef struct ink {
    colour fill, edge; /* either may be NO_COLOUR */
    double width;      /* of the edge */
} ink;

typedef enum alignment {
    ALIGN_START,
    ALIGN_MIDDLE,
    ALIGN_END,
} alignment;

typedef struct font {
    double size;
    colour colour;
    alignment alignment;
    bool bold;
} font;

typedef struct pen {
    FILE *stream;
    uint32_t strokes; /* the format's own count */
    /* A path is closed if it has a fill. */
    void (*path)(struct pen *pen, const point *points, size_t count, ink ink);
    void (*circle)(struct pen *pen, point centre, double radius, ink ink);
    /* `at` is half way up the letters. The words may be a user's. */
    void (*words)(struct pen *pen, point at, font font, const char *words);
} pen;

/* A letter's width as a share of the font size. It is generous, since the reader's fonts vary. */
#define LETTER_WIDTH 0.6

typedef struct viewport {
    point origin; /* a point of the scene */
    point corner; /* where that point is in the image */
    double scale; /* pixels a unit */
} viewport;

static inline point in_image(const viewport *view, point at) {
    return moved(view->corner, from_to(view->origin, at), view->scale);
}

void stroke_rect(pen *pen, rect area, ink ink);
void stroke_mark(pen *pen, const viewport *view, const mark *mark);
void stroke_scene(pen *pen, const viewport *view, const scene *scene);

#endif
