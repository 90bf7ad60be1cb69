/* The algorithms of one picture, run in step. */
#ifndef BENCH_DRAW_DRAWING_H
#define BENCH_DRAW_DRAWING_H

#include "check/answer_set.h"
#include "draw/picture.h"

/* Starts as all zeros but for the request and the error. */
typedef struct studio {
    const picture_request *request;
    error *error;
    bb_simulation *simulations[MAX_PANELS];
    answer_set answers[MAX_PANELS];
} studio;

/* Runs on to the tick, or starts again if that has passed. */
bool studio_seek(studio *studio, uint32_t tick);

/* Fills `answers`. `area` may be NULL for everything. */
bool studio_read(studio *studio, const bb_area *area);

void studio_close(studio *studio);

typedef struct first_fault {
    bool found;
    uint32_t tick; /* of the fault or, without one, the last that was compared */
    bool out_of_time;
    /* The two sides of the first answer that differs, in `answers` until the next read. A side
     * without it has NULL, and so have both if only the running totals differ. */
    const void *expected, *got;
    char description[NOTE_BYTES];
} first_fault;

/* Compares two algorithms on ticks 1 to `last`, or on as many as fit in `seconds`. */
first_fault find_first_fault(studio *studio, uint32_t last, double seconds);

#endif
