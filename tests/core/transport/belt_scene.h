/* Small transport worlds, drawn or random. */
#ifndef TESTS_CORE_TRANSPORT_BELT_SCENE_H
#define TESTS_CORE_TRANSPORT_BELT_SCENE_H

#include "internal/belt_layout.h"
#include "internal/random.h"

#include <beltbench/simulation.h>

enum {
    MOST_TILES = 700,
    MOST_FIXTURES = 40,
    MOST_BUILDINGS = 4,
    MOST_PORTS = 4,
    MOST_EDITS = 48,
    MOST_ITEMS = 3000,
};

typedef struct building_parts {
    bb_port inputs[MOST_PORTS], outputs[MOST_PORTS];
    bb_amount ingredients[2], products[2];
} building_parts;

/* `world` points into the scene, which therefore must not be copied. */
typedef struct belt_scene {
    bb_world world;
    bb_transport_input input;
    bb_tile tiles[MOST_TILES];
    bb_source sources[MOST_FIXTURES];
    bb_sink sinks[MOST_FIXTURES];
    bb_arm arms[MOST_FIXTURES];
    bb_building buildings[MOST_BUILDINGS];
    building_parts parts[MOST_BUILDINGS];
    bb_scheduled_edit edits[MOST_EDITS];
    bb_item items[MOST_ITEMS];
} belt_scene;

/* Rows with a newline between them, from [0, 0]. `> < ^ v` are belts and `.` is nothing. Facing
 * east, `I` and `O` are an underground's entry and exit, and `S` is a splitter, which also covers
 * the cell below. */
void draw_belts(belt_scene *scene, uint32_t lanes, uint8_t speed, const char *map);

bb_tile *tile_at(belt_scene *scene, int32_t x, int32_t y);
bb_tile belt_tile(int32_t x, int32_t y, bb_facing facing, uint8_t speed);
/* In place of whatever is listed at that cell. */
void set_tile(belt_scene *scene, bb_tile tile);
bb_source *add_source(belt_scene *scene, int32_t x, int32_t y, uint32_t every);
bb_sink *add_sink(belt_scene *scene, int32_t x, int32_t y, uint32_t every);
bb_arm *add_arm(belt_scene *scene, bb_arm arm);
void add_item(belt_scene *scene, bb_item item);
void add_edit(belt_scene *scene, uint64_t tick, bb_tile tile);
/* With no ports or recipe yet: fill in its parts, and raise its counts. */
bb_building *add_building(belt_scene *scene, bb_area area, uint32_t ticks, uint16_t buffer);

/* Turns everything a quarter turn clockwise about the origin, and reverses the list of arms. */
void rotate_belt_scene(belt_scene *scene);

/* random_scene.c */

/* A valid world with every feature, leaning on jams, loops, joints and small spacings. */
void random_belt_scene(belt_scene *scene, uint64_t seed);

/* The same with longer belts between the features, where the shortcuts of `event` apply. */
void random_roomy_scene(belt_scene *scene, uint64_t seed);

/* An arm between two of the scene's tiles or buildings. The scene has some tiles. */
bb_arm random_arm(const belt_scene *scene, bb_random *random);

/* Any tile, or none, within `area`. It may overlap a building. */
bb_tile random_belt_tile(bb_random *random, bb_area area, int32_t top_speed);

#endif
