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
    bool has_tick; /* if not, that of the fault, or else the last */
    uint32_t tick;
    uint32_t frames, every; /* both 1, except for a GIF */
    rect window;            /* all zeros to have one chosen */
    double seconds;
    int64_t started_ns; /* when those seconds began; 0 if they begin with the drawing */
    /* The fault to draw: the one with this number, or else the first of this kind. With 0 and NULL
     * it is the first of the worst kind. */
    uint64_t fault_number;
    const char *fault_kind;
    bool map;        /* draw the level with every fault marked */
    const char *log; /* a path; its moves are judged in place of a second candidate */
} picture_request;

/* Returns the name of what the picture looks for faults in. */
static inline const char *judged_name(const picture_request *request) {
    return request->log != NULL ? "the log"
                                : request->candidates[request->candidate_count - 1].name;
}

double seconds_left(const picture_request *request);

/* Algorithms run in a child process, so a crash or a hang comes back as an error, and then nothing
 * has been written. */
bool write_picture(const picture_request *request, FILE *stream, error *error);

#endif
