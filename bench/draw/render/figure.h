/* The page of an image: title, panels with rulers, legend and captions. */
#ifndef BENCH_DRAW_RENDER_FIGURE_H
#define BENCH_DRAW_RENDER_FIGURE_H

#include "draw/frames.h"
#include "draw/render/pen.h"

/* In pixels, and the same for every shot of a film. */
typedef struct figure {
    const film *film;
    double width, height;
    double scale;
    rect panels[MAX_PANELS];
} figure;

figure lay_out_figure(const film *film);
void stroke_figure(pen *pen, const figure *figure, const shot *shot);

#endif
