/* This reads the key `bodies`: boxes that are listed one by one, or placed in groups from the seed.
 */
#ifndef BENCH_SCENARIO_BODIES_H
#define BENCH_SCENARIO_BODIES_H

#include "internal/geometry.h"
#include "scenario/scenario.h"

#include <beltbench/pairs.h>

/* A problem with bodies puts these in its `inner_keys`. */
#define BODY_INNER_KEYS "bodies.count bodies.size bodies.speed bodies.area"

typedef struct body_rules {
    bool moving;            /* bodies have a move of their own */
    const char *other_keys; /* allowed in every entry, and left to the caller; may be NULL */
    bb_box area;            /* where groups go by default; with no width, over the tiles */
} body_rules;

/* Adds the bodies of `bodies` to any that a generator made, and gives them all to the world. Having
 * none is an error. The scenario's `groups` then tell which entry made which. */
bool load_bodies(scenario *scenario, const body_rules *rules, error *error);

/* A generator calls this for each body that it makes. */
void add_body(scenario *scenario, bb_body body);

/* Returns a still, tile-sized body at the origin, on layer 1 with every mask bit. */
bb_body default_body(const scenario *scenario);

/* Reads the key `world`: the edges that moving bodies stay within. */
bb_edges read_edges(const scenario *scenario, error *error);

place place_of_body(const scenario *scenario, size_t index);

/* Adds the bodies of an entry that has a `count`. `number` picks its random sequence. */
void place_body_group(scenario *scenario, const body_rules *rules, const node *entry, size_t number,
                      error *error);

#endif
