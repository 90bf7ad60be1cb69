/* What the ways of shrinking share. */
#ifndef BENCH_RANDOM_OFFERS_H
#define BENCH_RANDOM_OFFERS_H

#include "random/shrink.h"

typedef struct shrinker {
    arena *arena;
    const node *world; /* the smallest so far */
    failure_test still_fails;
    void *context;
    int64_t deadline_ns;
    uint64_t kept; /* offers so far */
} shrinker;

/* One node of the world, as the way down to it from the root, whose `parent` is NULL. */
typedef struct spot {
    const struct spot *parent;
    size_t index;
} spot;

const node *value_at(const shrinker *shrinker, const spot *spot);

/* Keeps the world with that node replaced, and returns true, if it still fails. */
bool offer(shrinker *shrinker, const spot *spot, const node *replacement);

/* Each of these makes offers until it has none left. */
void simplify_number(shrinker *shrinker, const spot *spot);
void simplify_picture(shrinker *shrinker, const spot *spot);
void squeeze_cells(shrinker *shrinker);

#endif
