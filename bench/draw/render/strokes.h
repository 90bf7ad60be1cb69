/* One scene as strokes of a pen. */
#ifndef BENCH_DRAW_RENDER_STROKES_H
#define BENCH_DRAW_RENDER_STROKES_H

#include "draw/render/pen.h"

typedef struct viewport {
    point origin; /* in the scene, */
    point corner; /* and where that is in the image */
    double scale; /* pixels a unit */
} viewport;

static inline point in_image(const viewport *view, point at) {
    return moved(view->corner, from_to(view->origin, at), view->scale);
}

void stroke_rect(pen *pen, rect area, ink ink);
void stroke_mark(pen *pen, const viewport *view, const mark *mark);
void stroke_scene(pen *pen, const viewport *view, const scene *scene);

#endif
