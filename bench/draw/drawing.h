/* Runs the algorithms of one picture in step, and finds where they first differ. */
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

void drawing_close(drawing *drawing);

typedef struct first_fault {
    bool found;
    uint32_t tick; /* of the fault or, without one, the last that was compared */
    bool out_of_time;
    /* These point into `answers`, until the next read, at the first answer that differs. One is
     * NULL if its side lacks that answer, and both are NULL if only the running totals differ. */
    const void *expected, *got;
    char description[NOTE_BYTES];
} first_fault;

/* Compares two algorithms on ticks 1 to `last`, or on as many as fit in `seconds`. */
first_fault find_first_fault(drawing *drawing, uint32_t last, double seconds);

#endif
