/* A finished picture before it has a format: a single frame, or those of an animation. */
#ifndef BENCH_DRAW_FRAMES_H
#define BENCH_DRAW_FRAMES_H

#include "draw/picture.h"
#include "draw/scene.h"

enum {
    MAX_LEGEND_ENTRIES = 32,
    MAX_CAPTIONS = 4,
};

typedef struct frame {
    const char *title;
    scene panels[MAX_PANELS];
} frame;

typedef struct frame_set {
    arena arena;
    rect window;
    double typical_size;
    bool tiled; /* its unit is the tile, and not the pixel */
    const char *names[MAX_PANELS];
    size_t panel_count;
    frame *frames;
    size_t frame_count;
    mark legend[MAX_LEGEND_ENTRIES]; /* a mark of each kind, in order of layer */
    size_t legend_count;
    const char *captions[MAX_CAPTIONS];
    size_t caption_count;
    bool has_fault; /* the first caption describes it */
} frame_set;

/* Call frame_set_free afterwards, whether or not this succeeds. */
bool build_frames(frame_set *set, const picture_request *request, error *error);
void frame_set_free(frame_set *set);

/* Returns the gap between a ruler's numbers: the first of 1, 2, 5, 10, 20... from `least` on. */
double ruler_step(double least);

/* The outputs are in render/. Text and SVG draw only the first frame. */
void render_text(const frame_set *set, bool coloured, FILE *stream);
void render_svg(const frame_set *set, FILE *stream);

/* `file` must be an empty file, which gnuplot fills. */
bool render_gif(const frame_set *set, FILE *file, error *error);

#endif
