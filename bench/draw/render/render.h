/* The outputs. Each draws the same film. */
#ifndef BENCH_DRAW_RENDER_RENDER_H
#define BENCH_DRAW_RENDER_RENDER_H

#include "draw/frames.h"

/* These two draw the first shot. */
void render_text(const film *film, bool coloured, FILE *stream);
void render_svg(const film *film, FILE *stream);

/* `file` is an empty file, which another process fills. */
bool render_gif(const film *film, FILE *file, error *error);

#endif
