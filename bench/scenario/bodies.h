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
 * none is an error, unless `changes` adds some. The scenario's `groups` then tell which entry made
 * which. */
bool load_bodies(scenario *scenario, const body_rules *rules, error *error);

/* Adds one body, which is of no group if `range` is NULL. */
void add_body(scenario *scenario, bb_body body, const body_range *range);

/* Records, for `steer` and `churn`, that a number now has a body of no group. */
void note_single_body(scenario *scenario, size_t number, const bb_body *body);

/* Reads those of `x`, `y`, `w`, `h`, `dx` and `dy` that an entry has, into a default body. */
bb_body read_body_keys(const scenario *scenario, const node *entry, error *error);

/* Returns a still, tile-sized body at the origin, on layer 1 with every mask bit. */
bb_body default_body(const scenario *scenario);

/* Reads the key `world`: the edges that moving bodies stay within. */
bb_edges read_edges(const scenario *scenario, error *error);

place place_of_body(const scenario *scenario, size_t index);

/* Adds the bodies of an entry that has a `count`. `number` picks its random sequence. */
void place_body_group(scenario *scenario, const body_rules *rules, const node *entry, size_t number,
                      error *error);

/* Moves a box to a random place in the range, for `churn`. Returns false if walls leave it none. */
bool draw_new_place(const scenario *scenario, const body_range *range, bb_random *random,
                    bb_box *box);

/* Returns where a group goes if it names no area. It has no width if the world gives no hint. */
bb_box default_body_area(const scenario *scenario, const body_rules *rules);

#endif
