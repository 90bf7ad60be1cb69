/* Rewrites a scenario with one list entry for each body and tile, so that shrinking can drop them
 * one by one. */
#ifndef BENCH_RANDOM_LISTED_WORLD_H
#define BENCH_RANDOM_LISTED_WORLD_H

#include "scenario/scenario.h"

/* Returns the scenario's tree without the keys that have no bearing on an algorithm's faults. */
const node *bare_world(arena *arena, const scenario *scenario);

/* These return `world` unchanged if the scenario's bodies or tiles cannot be listed. The first
 * keeps no more than `most` bodies. */
const node *with_listed_bodies(arena *arena, const scenario *scenario, const node *world,
                               size_t most);
const node *with_listed_tiles(arena *arena, const scenario *scenario, const node *world);

#endif
