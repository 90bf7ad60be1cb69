/* Runs the algorithms of one picture in step. */
#ifndef BENCH_DRAW_DRAWING_H
#define BENCH_DRAW_DRAWING_H

#include "check/answer_set.h"
#include "draw/picture.h"

/* It starts as all zeros, apart from the request and the error. */
typedef struct drawing {
    const picture_request *request;
    error *error;
    bb_simulation *simulations[MAX_PANELS];
    answer_set answers[MAX_PANELS];
} drawing;

/* Runs on to the tick, or starts again from 0 if that tick has passed. */
bool drawing_seek(drawing *drawing, uint32_t tick);

/* Fills `answers`. `area` may be NULL for everything. */
bool drawing_read(drawing *drawing, const bb_area *area);

/* Seeks the tick, and returns whether the two algorithms' answers or totals differ there. */
bool drawing_differs_at(drawing *drawing, uint32_t tick);

/* Makes the next seek start again from tick 0. */
void drawing_restart(drawing *drawing);

void drawing_close(drawing *drawing);

#endif
