/* The parts of the shapes descriptor. A scenario's `details` is its bb_shapes_input. */
#ifndef BENCH_PROBLEMS_SHAPES_SHAPES_H
#define BENCH_PROBLEMS_SHAPES_SHAPES_H

#include "scenario/changes.h"
#include "scenario/problem.h"

#include <beltbench/shapes.h>

/* bitmap.c */
/* Sets up an empty bitmap and returns its pixels. One that is too large gives NULL, and an error at
 * `cause`. */
uint8_t *new_bitmap(scenario *scenario, int64_t w, int64_t h, const node *cause, bb_bitmap *bitmap,
                    error *error);
/* Reads text art, {art, scale}, {circle} or {box}. `other_keys` are allowed in it too. */
bb_bitmap as_bitmap(scenario *scenario, const node *value, const char *other_keys, error *error);
/* Reads a whole number of pixels, within the limit either way. */
int32_t as_pixels(error *error, const node *value);

/* terrain.c */
extern const generator shapes_generators[];
void load_terrain(scenario *scenario, error *error);

/* strokes.c */
void load_strokes(scenario *scenario, error *error);

/* load.c */
extern const change_rules shapes_changes;
void shapes_prepare(scenario *scenario, error *error);
void shapes_load(scenario *scenario, error *error);
/* Returns the index of the entry of `sprites` that a value names. */
uint32_t as_sprite(const scenario *scenario, const node *name, error *error);

/* export.c */
void export_shapes(struct exporter *self);
void export_sprite_of_body(const struct exporter *self, size_t body);

/* random.c */
void shapes_random_world(bb_random *random, uint32_t features, text *yaml);
void compare_touches_loosely(const struct tick_comparison *comparison);

#endif
