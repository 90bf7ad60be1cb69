/* What the steps of shrinking share. */
#ifndef BENCH_RANDOM_SHRINK_STEPS_H
#define BENCH_RANDOM_SHRINK_STEPS_H

#include "random/shrink.h"

/* The keys whose values are cells, as in [x, y]. */
#define CELL_KEYS "at from to"

typedef struct shrinker {
    arena *arena;
    const node *world; /* the smallest so far */
    failure_test still_fails;
    void *context;
    int64_t deadline_ns;
    uint64_t kept; /* replacements kept so far */
} shrinker;

/* Names one node of the world by the path from the root, whose `parent` is NULL. */
typedef struct node_path {
    const struct node_path *parent;
    size_t index;
} node_path;

const node *value_at(const shrinker *shrinker, const node_path *path);

/* Keeps the world with that node replaced, and returns true, if it still fails. */
bool try_replacement(shrinker *shrinker, const node_path *path, const node *replacement);

/* Returns the world without the changes to the body numbers from `first` up to `end`, and with the
 * greater numbers lowered to close the gap. */
const node *without_numbers(arena *arena, const node *world, int64_t first, int64_t end);

/* Each of these tries every change that it knows. */
void simplify_number(shrinker *shrinker, const node_path *path);
void simplify_picture(shrinker *shrinker, const node_path *path);
void shift_cells(shrinker *shrinker);
void drop_added_numbers(shrinker *shrinker);

#endif
