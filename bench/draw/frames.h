/* A finished picture, before it has a format: one shot, or the frames of an animation. */
#ifndef BENCH_DRAW_FRAMES_H
#define BENCH_DRAW_FRAMES_H

#include "draw/picture.h"
#include "draw/scene.h"

enum {
    MAX_LEGEND_ENTRIES = 32,
    MAX_CAPTIONS = 3,
};

typedef struct shot {
    const char *title;
    scene panels[MAX_PANELS];
} shot;

typedef struct film {
    arena arena;
    rect window;
    double grain;
    bool tiled; /* its unit is the tile, and not the pixel */
    const char *names[MAX_PANELS];
    size_t panel_count;
    shot *shots;
    size_t shot_count;
    mark legend[MAX_LEGEND_ENTRIES]; /* a sample of each thing in any shot, in order of role */
    size_t legend_count;
    const char *captions[MAX_CAPTIONS];
    size_t caption_count;
    bool has_fault; /* the first caption tells of it */
} film;

/* film_free releases the film whether or not this succeeded. */
bool shoot_film(film *film, const picture_request *request, error *error);
void film_free(film *film);

/* The least of 1, 2, 5, 10, 20... that is at least `least`: the gap between a ruler's numbers. */
double ruler_step(double least);

#endif
