/* Makes a failing scenario as small as it can be while it still fails. It works on the scenario's
 * tree and knows no problem: it tries smaller trees, and keeps each one that the caller says still
 * fails, until a whole round of tries changes nothing. */
#ifndef BENCH_RANDOM_SHRINK_H
#define BENCH_RANDOM_SHRINK_H

#include "yaml/node.h"

typedef bool (*failure_test)(void *context, const node *world);

typedef enum shrink_depth {
    SHRINK_BY_DROPPING, /* whole objects, top-level keys and ticks */
    SHRINK_FULLY,       /* also places, numbers and pictures */
} shrink_depth;

/* The result is in the arena, and shares nodes with `world`. Stops early after `seconds`. */
const node *shrink_world(arena *arena, const node *world, shrink_depth depth,
                         failure_test still_fails, void *context, double seconds);

#endif
