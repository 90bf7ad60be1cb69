/* The keys `changes`, `steer` and `churn` of a random world. They lean on reused and skipped
 * numbers, several changes to one body in a tick, and worlds that empty. */
#ifndef BENCH_RANDOM_RANDOM_CHANGES_H
#define BENCH_RANDOM_RANDOM_CHANGES_H

#include "scenario/changes.h"

enum {
    MOST_RANDOM_BODIES = 64 /* at the start, and added by changes */
};

typedef struct random_changes {
    uint16_t fields; /* the bb_body_field bits to set; with a move among them, bodies may steer */
    int32_t ticks;
    size_t body_count;
    bb_edges edges;
    bb_body bodies[MOST_RANDOM_BODIES]; /* only their sizes matter, and only with edges */
    /* Draws one more body like the world's own. Sprite N must be named sN. */
    void (*draw_body)(const void *context, bb_random *random, bb_body_change *values);
    const void *context;
} random_changes;

/* Writes the keys that `values->fields` names, the closing brace and the end of the line. */
void write_body_keys(const bb_body_change *values, text *yaml);

/* Adds changes to two worlds in three, if `features` allows them. */
void write_random_changes(random_changes *world, uint32_t features, bb_random *random, text *yaml);

#endif
