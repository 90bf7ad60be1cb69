/* Small levels for the play tests. */
#ifndef TESTS_CORE_PLAY_SCENE_H
#define TESTS_CORE_PLAY_SCENE_H

#include "internal/random.h"

#include <beltbench/beltbench.h>

enum {
    PLAY_SIDE = 12, /* of a random level, in tiles */
    PLAY_LARGEST_TILE = 70,
    PLAY_SHAPES = 8,
    PLAY_BODIES = 12,
};

/* `world` points into the scene, which therefore must not be copied. */
typedef struct play_scene {
    bb_world world;
    bb_play_input input;
    bb_tile tiles[PLAY_SIDE * PLAY_SIDE];
    uint32_t tile_shapes[PLAY_SIDE * PLAY_SIDE];
    bb_bitmap shapes[PLAY_SHAPES];
    uint8_t pixels[PLAY_SHAPES][PLAY_LARGEST_TILE * PLAY_LARGEST_TILE];
    bb_body bodies[PLAY_BODIES];
} play_scene;

/* `map` has rows of `. # / \ =` with `;` between them, on 8-pixel tiles. */
void draw_play_scene(play_scene *scene, const char *map, bb_body body);

/* With `mirrored`, the same draws give the same level and bodies with x turned into -x. */
void random_play_scene(play_scene *scene, bb_random *random, bool mirrored);

/* Returns a body somewhere in or near the scene's level, before any mirroring. */
bb_body random_play_body(const play_scene *scene, bb_random *random);

bb_body mirrored_body(bb_body body);

/* A bb_tile_map's `pixels_at`, whose context is a scene. */
const uint8_t *play_scene_pixels(const void *scene, int32_t x, int32_t y);

#endif
