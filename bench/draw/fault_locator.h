/* Finds where in the world a fault is, from its own place or else by asking the painter. */
#ifndef BENCH_DRAW_FAULT_LOCATOR_H
#define BENCH_DRAW_FAULT_LOCATOR_H

#include "draw/painter.h"

/* It starts as all zeros, apart from the scenario. */
typedef struct fault_locator {
    const scenario *scenario;
    live_world live;
    void *cache; /* the painter's */
} fault_locator;

/* The site's spot is empty if the fault has no place. */
fault_site locate_fault(fault_locator *locator, const fault *fault);

void fault_locator_free(fault_locator *locator);

/* Returns the units of length in one of the painter's, which is a tile or a pixel. */
double painter_unit(const scenario *scenario);

rect box_as_rect(const scenario *scenario, bb_box box);

#endif
