/* Builds a small world part by part, and leaves out any part that would make it impossible. */
#ifndef BENCH_PROBLEMS_TRANSPORT_RANDOM_WORLD_WORLD_BUILDER_H
#define BENCH_PROBLEMS_TRANSPORT_RANDOM_WORLD_WORLD_BUILDER_H

#include "internal/random.h"
#include "util/text.h"

#include <beltbench/transport.h>

enum {
    MAX_BUILT_TILES = 48,
    MAX_BUILT_ENDPOINTS = 16,
    MAX_BUILT_BUILDINGS = 2,
    MAX_BUILT_ARMS = 8,
    MAX_BUILT_EDITS = 24,
    MAX_BUILT_ITEMS = 120,
    BUILT_KINDS = 3,
};

typedef struct building_arrays {
    bb_port inputs[2], outputs[2];
    bb_amount ingredients[2], products[2];
} building_arrays;

/* It points into itself, so it must stay where it is. */
typedef struct world_builder {
    bb_world world;
    bb_transport_input input;
    bb_tile tiles[MAX_BUILT_TILES];
    bb_source sources[MAX_BUILT_ENDPOINTS];
    bb_sink sinks[MAX_BUILT_ENDPOINTS];
    bb_building buildings[MAX_BUILT_BUILDINGS];
    building_arrays building_parts[MAX_BUILT_BUILDINGS];
    bb_arm arms[MAX_BUILT_ARMS];
    bb_scheduled_edit edits[MAX_BUILT_EDITS];
    bb_item items[MAX_BUILT_ITEMS];
} world_builder;

void world_builder_init(world_builder *builder);

/* Each returns whether the part was added. Edits go in order of tick. */
bool try_tile(world_builder *builder, bb_tile tile);
bool try_source(world_builder *builder, bb_source source);
bool try_sink(world_builder *builder, bb_sink sink);
bool try_building(world_builder *builder, const bb_building *building);
bool try_arm(world_builder *builder, bb_arm arm);
bool try_edit(world_builder *builder, bb_scheduled_edit edit);

/* Writes the world as a scenario, with every tile and item in a list. */
void write_built_world(const world_builder *builder, uint32_t ticks, text *yaml);

/* A random world while it is being made: first its belts, then what is on and around them. */
typedef struct world_maker {
    bb_random *random;
    world_builder builder;
    bb_area area;      /* cramped, so that belts run into each other */
    uint8_t speeds[2]; /* the usual one, and the other */
    bool undergrounds, splitters;
} world_maker;

static inline int32_t random_between(const world_maker *maker, int32_t low, int32_t high) {
    return bb_random_between(maker->random, low, high);
}

static inline bool chance(const world_maker *maker, uint32_t percent) {
    return bb_random_percent(maker->random, percent);
}

static inline uint8_t random_lane(const world_maker *maker) {
    return maker->builder.input.lanes == 2 && chance(maker, 30)
               ? (uint8_t)random_between(maker, BB_LEFT, BB_RIGHT)
               : BB_CENTER;
}

static inline uint16_t random_kind(const world_maker *maker) {
    return (uint16_t)random_between(maker, 0, BUILT_KINDS - 1);
}

/* Returns a tile of any type that the world may have, anywhere in its area. */
bb_tile random_tile(const world_maker *maker);

/* Returns one of the tiles that have been laid, of which there must be some. */
bb_tile random_laid_tile(const world_maker *maker);

/* Lays belts from a cell until they run into something. */
void lay_random_path(world_maker *maker, int32_t x, int32_t y, bb_facing facing);

/* Lays rings, paths and single tiles, at least one tile in all. */
void lay_random_belts(world_maker *maker);

/* Lays a few tiles that mostly stand alone, and so make the shortest chains. */
void lay_random_stubs(world_maker *maker);

/* Adds arms to a world that has all its tiles, buildings and edits. */
void add_random_arms(world_maker *maker);

#endif
