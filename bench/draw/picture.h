/* Draws a scenario. drawing.c runs the algorithms, the problem's painter turns their answers into
 * scenes, frames.c collects those, and render/ writes them as text, SVG or GIF. */
#ifndef BENCH_DRAW_PICTURE_H
#define BENCH_DRAW_PICTURE_H

#include "draw/plane.h"
#include "scenario/candidate.h"

#include <stdio.h>

#define DEFAULT_PICTURE_SECONDS 30.0

enum {
    MAX_PANELS = 2
};

typedef enum medium {
    MEDIUM_TEXT,
    MEDIUM_SVG,
    MEDIUM_GIF,
} medium;

typedef struct picture_request {
    const scenario *scenario;
    candidate candidates[MAX_PANELS]; /* the second is compared with the first */
    size_t candidate_count;
    medium medium;
    bool has_tick; /* if not, that of the first fault, or else the last */
    uint32_t tick;
    uint32_t frames, every; /* both 1, except for a GIF */
    rect window;            /* all zeros to have one chosen */
    double seconds;
} picture_request;

/* Algorithms run in a child process, so a crash or a hang comes back as an error, and then nothing
 * has been written. */
bool write_picture(const picture_request *request, FILE *stream, error *error);

#endif
