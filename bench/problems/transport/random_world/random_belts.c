/* Lays belts as paths that stop where they meet others. That makes curves, side-loads, merges,
 * rings and head-on belts far more often than choosing each tile by itself would. */
#include "problems/transport/random_world/world_builder.h"

#include "internal/belt_measures.h"
#include "internal/geometry.h"

static uint8_t random_priority(const world_maker *maker) {
    return chance(maker, 60) ? BB_CENTER : (uint8_t)random_between(maker, BB_LEFT, BB_RIGHT);
}

static bb_tile belt_at(const world_maker *maker, int32_t x, int32_t y, bb_facing facing) {
    return (bb_tile){.x = x,
                     .y = y,
                     .type = BB_TILE_BELT,
                     .facing = (uint8_t)facing,
                     .speed = maker->speeds[chance(maker, 30)]};
}

static void make_splitter(const world_maker *maker, bb_tile *tile) {
    tile->type = BB_TILE_SPLITTER;
    tile->input_priority = random_priority(maker);
    tile->output_priority = random_priority(maker);
    tile->has_filter = tile->output_priority != BB_CENTER && chance(maker, 50);
    tile->filter = tile->has_filter ? (uint16_t)random_between(maker, 0, BUILT_KINDS - 1) : 0;
}

static bb_tile shifted(bb_tile tile, bb_facing direction, int32_t tiles) {
    tile.x += tiles * bb_facing_dx(direction);
    tile.y += tiles * bb_facing_dy(direction);
    return tile;
}

static bb_tile random_belt(const world_maker *maker) {
    const int32_t x = maker->area.x + random_between(maker, 0, maker->area.w - 1);
    const int32_t y = maker->area.y + random_between(maker, 0, maker->area.h - 1);
    return belt_at(maker, x, y, (bb_facing)random_between(maker, BB_NORTH, BB_WEST));
}

bb_tile random_tile(const world_maker *maker) {
    bb_tile tile = random_belt(maker);
    if (maker->splitters && chance(maker, 15)) {
        make_splitter(maker, &tile);
    } else if (maker->undergrounds && chance(maker, 25)) {
        tile.type = (uint8_t)random_between(maker, BB_TILE_UNDERGROUND_IN, BB_TILE_UNDERGROUND_OUT);
    }
    return tile;
}

bb_tile random_laid_tile(const world_maker *maker) {
    return maker->builder.tiles[bb_random_below(maker->random, maker->builder.world.tile_count)];
}

/* The path goes through one half; belts may lead into and out of the other. */
static bool lay_splitter(world_maker *maker, bb_tile tile) {
    const bb_facing facing = (bb_facing)tile.facing;
    const bool on_left = chance(maker, 50);
    const bb_tile other = shifted(tile, on_left ? bb_turn_right(facing) : bb_turn_left(facing), 1);
    bb_tile splitter = on_left ? tile : other;
    make_splitter(maker, &splitter);
    if (!try_tile(&maker->builder, splitter)) {
        return false;
    }
    if (chance(maker, 60)) {
        try_tile(&maker->builder, shifted(other, facing, -1));
    }
    if (chance(maker, 70)) {
        const bb_tile next = shifted(other, facing, 1);
        lay_random_path(maker, next.x, next.y, facing);
    }
    return true;
}

/* Moves `tile` to the exit, which is sometimes just within reach, or just beyond it. */
static bool lay_underground(world_maker *maker, bb_tile *tile) {
    const int32_t reach = bb_underground_reach(tile->speed);
    const int32_t distance =
        chance(maker, 15) ? random_between(maker, reach, reach + 1) : random_between(maker, 1, 3);
    tile->type = BB_TILE_UNDERGROUND_IN;
    if (!try_tile(&maker->builder, *tile)) {
        return false;
    }
    *tile = shifted(*tile, (bb_facing)tile->facing, distance);
    tile->type = BB_TILE_UNDERGROUND_OUT;
    return try_tile(&maker->builder, *tile);
}

void lay_random_path(world_maker *maker, int32_t x, int32_t y, bb_facing facing) {
    bool laid = true;
    for (int32_t left = random_between(maker, 1, 8); left > 0 && laid; left--) {
        bb_tile tile = belt_at(maker, x, y, facing);
        const bb_tile ahead = shifted(tile, facing, 1);
        if (maker->splitters && chance(maker, 18)) {
            laid = lay_splitter(maker, tile);
        } else if (maker->undergrounds && chance(maker, 18)) {
            laid = lay_underground(maker, &tile);
        } else {
            if (!bb_area_contains(&maker->area, ahead.x, ahead.y) || chance(maker, 25)) {
                facing = chance(maker, 50) ? bb_turn_left(facing) : bb_turn_right(facing);
            }
            tile.facing = (uint8_t)facing;
            laid = try_tile(&maker->builder, tile);
        }
        x = tile.x + bb_facing_dx(facing);
        y = tile.y + bb_facing_dy(facing);
    }
}

static void lay_ring(world_maker *maker) {
    bb_tile tile = random_belt(maker);
    const bool clockwise = chance(maker, 50);
    int32_t sides[2];
    sides[0] = random_between(maker, 1, 3);
    sides[1] = random_between(maker, 1, 2);
    for (size_t side = 0; side < 4; side++) {
        const bb_facing facing = (bb_facing)tile.facing;
        for (int32_t i = 0; i < sides[side % 2]; i++) {
            bb_tile laid = belt_at(maker, tile.x, tile.y, facing);
            if (maker->undergrounds && sides[side % 2] == 3 && i > 0) {
                laid.type = i == 1 ? BB_TILE_UNDERGROUND_IN : BB_TILE_UNDERGROUND_OUT;
                laid.speed = maker->speeds[0];
            }
            try_tile(&maker->builder, laid);
            tile = shifted(tile, facing, 1);
        }
        tile.facing = (uint8_t)(clockwise ? bb_turn_right(facing) : bb_turn_left(facing));
    }
}

/* Lays short belts into one or both sides of a tile. */
static void lay_feeders(world_maker *maker) {
    const bb_tile target = random_laid_tile(maker);
    bb_facing inward = bb_turn_left((bb_facing)target.facing);
    for (size_t side = 0; side < 2; side++, inward = bb_turn_around(inward)) {
        for (int32_t tiles = random_between(maker, 0, 2), i = 1; i <= tiles; i++) {
            const bb_tile at = shifted(target, inward, -i);
            try_tile(&maker->builder, belt_at(maker, at.x, at.y, inward));
        }
    }
}

void lay_random_belts(world_maker *maker) {
    if (chance(maker, 40)) {
        lay_ring(maker);
    }
    for (int32_t paths = random_between(maker, 0, 3);
         paths > 0 || maker->builder.world.tile_count == 0; paths--) {
        const bb_tile start = random_belt(maker);
        lay_random_path(maker, start.x, start.y, (bb_facing)start.facing);
    }
    for (int32_t i = random_between(maker, -1, 3); i > 0; i--) {
        lay_feeders(maker);
    }
    for (int32_t i = random_between(maker, -6, 6); i > 0; i--) {
        try_tile(&maker->builder, random_tile(maker));
    }
}

void lay_random_stubs(world_maker *maker) {
    for (int32_t i = random_between(maker, 1, 5); i > 0; i--) {
        bb_tile tile = random_tile(maker);
        if (chance(maker, 50)) {
            tile = random_belt(maker);
            tile.type = BB_TILE_UNDERGROUND_IN;
        }
        try_tile(&maker->builder, tile);
    }
}
