/* The page of an image: title, panels with rulers, legend and captions. */
#ifndef BENCH_DRAW_RENDER_FIGURE_H
#define BENCH_DRAW_RENDER_FIGURE_H

#include "draw/frames.h"
#include "draw/render/pen.h"

/* The layout is in pixels, and is the same for every frame. */
typedef struct figure {
    const frame_set *set;
    double width, height;
    double scale;
    rect panels[MAX_PANELS];
} figure;

figure lay_out_figure(const frame_set *set);
void stroke_figure(pen *pen, const figure *figure, const frame *frame);

#endif
