/* Seeded worlds that lean on the hard cases of pairs. */
#ifndef TESTS_CORE_PAIRS_SCENES_H
#define TESTS_CORE_PAIRS_SCENES_H

#include "support/random_changes.h"

#include <beltbench/pairs.h>

/* `world` points into the struct, so it must not be copied. */
typedef struct pairs_scene {
    bb_world world;
    bb_pairs_input input;
    bb_body bodies[];
} pairs_scene;

/* Zero-sized bodies on the default layer, on the unbounded plane. The caller frees it. */
pairs_scene *new_pairs_scene(size_t count);

pairs_scene *random_pairs_scene(uint64_t seed, size_t most_bodies);

/* 8-pixel boxes that cover a quarter of a square `side` pixels wide, at up to a pixel a tick. */
pairs_scene *uniform_pairs_scene(int32_t side);

/* Bodies at every extreme of position, size and speed. */
pairs_scene *extreme_pairs_scene(void);

/* Returns changes that draw on all of the scene's bodies, and leaves only some in its world: for
 * one seed in eight, none. For an odd seed, every second body is first brought to a stop. */
random_changes split_off_spares(pairs_scene *scene, uint64_t seed);

/* The counters after running `ticks` ticks. */
bb_counters pairs_counters_after(const bb_algorithm *algorithm, const bb_options *options,
                                 const pairs_scene *scene, uint32_t ticks);

/* sorted-grid as it runs on a machine without AVX2. */
bb_algorithm portable_sorted_grid(void);

#endif
