/* Worlds of belts or walls with bodies among them, for the lookup and tunnel tests. */
#ifndef TESTS_SUPPORT_TILE_SCENE_H
#define TESTS_SUPPORT_TILE_SCENE_H

#include "internal/random.h"

#include <beltbench/simulation.h>

#define SCENE_MOST_TILES 400
#define SCENE_MOST_BODIES 48

/* `world` points into the scene, which therefore must not be copied. */
typedef struct tile_scene {
    bb_world world;
    bb_tile tiles[SCENE_MOST_TILES];
    bb_body bodies[SCENE_MOST_BODIES];
    int32_t left, top; /* the first cell of a random scene's 18 by 18 */
} tile_scene;

/* `map` has rows of `> < ^ v # .` with a newline between them, on 8-pixel tiles. Belts have speed
 * 32, which is a pixel a tick. */
void draw_tile_scene(tile_scene *scene, bb_problem problem, const char *map, int32_t left,
                     int32_t top);

void add_scene_body(tile_scene *scene, bb_body body);

/* Makes a world rich in ties, exact touching, odd tile sizes, negative coordinates and far tiles.
 */
void random_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed);

/* Returns a body like those of a random scene, near the 18 by 18 cells from (left, top). */
bb_body random_scene_body(bb_random *random, int32_t units, int32_t left, int32_t top);

/* Makes a world whose tiles, positions, sizes and moves are at or near their limits. */
void extreme_tile_scene(tile_scene *scene, bb_problem problem, uint64_t seed);

/* The first turns x into -x, and the second swaps x and y. Together they make every rotation and
 * reflection. */
void mirror_tile_scene(tile_scene *scene);
void transpose_tile_scene(tile_scene *scene);

/* Orders lookup or tunnel records, for qsort. */
int compare_by_body(const void *a, const void *b);

/* Runs a built-in, and puts its records in `records` in order of body. */
bb_counters run_named(const char *name, const bb_world *world, uint32_t ticks, void *records);

/* Fails the test unless `second`, on that many threads, gives the oracle's answers and counts the
 * same work as `first` does on one. */
void assert_paths_agree(const bb_algorithm *first, const bb_algorithm *second,
                        const bb_world *world, uint32_t threads, uint32_t ticks);

#endif
