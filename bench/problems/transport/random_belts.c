/* Paths that stop where they meet others make curves, side-loads, merges, rings and head-on belts
 * far more often than tiles that are drawn one by one. */
#include "problems/transport/random_world.h"

#include "internal/belt_measures.h"
#include "internal/geometry.h"

static uint8_t random_priority(const dice *dice) {
    return chance(dice, 60) ? BB_CENTER : (uint8_t)roll(dice, BB_LEFT, BB_RIGHT);
}

static bb_tile belt_at(const dice *dice, int32_t x, int32_t y, bb_facing facing) {
    return (bb_tile){.x = x,
                     .y = y,
                     .type = BB_TILE_BELT,
                     .facing = (uint8_t)facing,
                     .speed = dice->speeds[chance(dice, 30)]};
}

static void make_splitter(const dice *dice, bb_tile *tile) {
    tile->type = BB_TILE_SPLITTER;
    tile->input_priority = random_priority(dice);
    tile->output_priority = random_priority(dice);
    tile->has_filter = tile->output_priority != BB_CENTER && chance(dice, 50);
    tile->filter = tile->has_filter ? (uint16_t)roll(dice, 0, DRAFT_KINDS - 1) : 0;
}

static bb_tile shifted(bb_tile tile, bb_facing direction, int32_t tiles) {
    tile.x += tiles * bb_facing_dx(direction);
    tile.y += tiles * bb_facing_dy(direction);
    return tile;
}

static bb_tile random_belt(const dice *dice) {
    const int32_t x = dice->area.x + roll(dice, 0, dice->area.w - 1);
    const int32_t y = dice->area.y + roll(dice, 0, dice->area.h - 1);
    return belt_at(dice, x, y, (bb_facing)roll(dice, BB_NORTH, BB_WEST));
}

bb_tile random_tile(const dice *dice) {
    bb_tile tile = random_belt(dice);
    if (dice->splitters && chance(dice, 15)) {
        make_splitter(dice, &tile);
    } else if (dice->undergrounds && chance(dice, 25)) {
        tile.type = (uint8_t)roll(dice, BB_TILE_UNDERGROUND_IN, BB_TILE_UNDERGROUND_OUT);
    }
    return tile;
}

bb_tile random_laid_tile(const dice *dice) {
    return dice->draft.tiles[bb_random_below(dice->random, dice->draft.world.tile_count)];
}

/* The path goes through one half; belts may lead into and out of the other. */
static bool lay_splitter(dice *dice, bb_tile tile) {
    const bb_facing facing = (bb_facing)tile.facing;
    const bool on_left = chance(dice, 50);
    const bb_tile other = shifted(tile, on_left ? bb_turn_right(facing) : bb_turn_left(facing), 1);
    bb_tile splitter = on_left ? tile : other;
    make_splitter(dice, &splitter);
    if (!try_tile(&dice->draft, splitter)) {
        return false;
    }
    if (chance(dice, 60)) {
        try_tile(&dice->draft, shifted(other, facing, -1));
    }
    if (chance(dice, 70)) {
        const bb_tile next = shifted(other, facing, 1);
        lay_random_path(dice, next.x, next.y, facing);
    }
    return true;
}

/* Moves `tile` to the exit, which is sometimes just within reach, or just beyond it. */
static bool lay_underground(dice *dice, bb_tile *tile) {
    const int32_t reach = bb_underground_reach(tile->speed);
    const int32_t distance = chance(dice, 15) ? roll(dice, reach, reach + 1) : roll(dice, 1, 3);
    tile->type = BB_TILE_UNDERGROUND_IN;
    if (!try_tile(&dice->draft, *tile)) {
        return false;
    }
    *tile = shifted(*tile, (bb_facing)tile->facing, distance);
    tile->type = BB_TILE_UNDERGROUND_OUT;
    return try_tile(&dice->draft, *tile);
}

void lay_random_path(dice *dice, int32_t x, int32_t y, bb_facing facing) {
    bool laid = true;
    for (int32_t left = roll(dice, 1, 8); left > 0 && laid; left--) {
        bb_tile tile = belt_at(dice, x, y, facing);
        const bb_tile ahead = shifted(tile, facing, 1);
        if (dice->splitters && chance(dice, 18)) {
            laid = lay_splitter(dice, tile);
        } else if (dice->undergrounds && chance(dice, 18)) {
            laid = lay_underground(dice, &tile);
        } else {
            if (!bb_area_contains(&dice->area, ahead.x, ahead.y) || chance(dice, 25)) {
                facing = chance(dice, 50) ? bb_turn_left(facing) : bb_turn_right(facing);
            }
            tile.facing = (uint8_t)facing;
            laid = try_tile(&dice->draft, tile);
        }
        x = tile.x + bb_facing_dx(facing);
        y = tile.y + bb_facing_dy(facing);
    }
}

static void lay_ring(dice *dice) {
    bb_tile tile = random_belt(dice);
    const bool clockwise = chance(dice, 50);
    int32_t sides[2];
    sides[0] = roll(dice, 1, 3);
    sides[1] = roll(dice, 1, 2);
    for (size_t side = 0; side < 4; side++) {
        const bb_facing facing = (bb_facing)tile.facing;
        for (int32_t i = 0; i < sides[side % 2]; i++) {
            bb_tile laid = belt_at(dice, tile.x, tile.y, facing);
            if (dice->undergrounds && sides[side % 2] == 3 && i > 0) {
                laid.type = i == 1 ? BB_TILE_UNDERGROUND_IN : BB_TILE_UNDERGROUND_OUT;
                laid.speed = dice->speeds[0];
            }
            try_tile(&dice->draft, laid);
            tile = shifted(tile, facing, 1);
        }
        tile.facing = (uint8_t)(clockwise ? bb_turn_right(facing) : bb_turn_left(facing));
    }
}

/* Short belts into one or both sides of a tile. */
static void lay_feeders(dice *dice) {
    const bb_tile target = random_laid_tile(dice);
    bb_facing inward = bb_turn_left((bb_facing)target.facing);
    for (size_t side = 0; side < 2; side++, inward = bb_turn_around(inward)) {
        for (int32_t tiles = roll(dice, 0, 2), i = 1; i <= tiles; i++) {
            const bb_tile at = shifted(target, inward, -i);
            try_tile(&dice->draft, belt_at(dice, at.x, at.y, inward));
        }
    }
}

void lay_random_belts(dice *dice) {
    if (chance(dice, 40)) {
        lay_ring(dice);
    }
    for (int32_t paths = roll(dice, 0, 3); paths > 0 || dice->draft.world.tile_count == 0;
         paths--) {
        const bb_tile start = random_belt(dice);
        lay_random_path(dice, start.x, start.y, (bb_facing)start.facing);
    }
    for (int32_t i = roll(dice, -1, 3); i > 0; i--) {
        lay_feeders(dice);
    }
    for (int32_t i = roll(dice, -6, 6); i > 0; i--) {
        try_tile(&dice->draft, random_tile(dice));
    }
}

void lay_random_stubs(dice *dice) {
    for (int32_t i = roll(dice, 1, 5); i > 0; i--) {
        bb_tile tile = random_tile(dice);
        if (chance(dice, 50)) {
            tile = random_belt(dice);
            tile.type = BB_TILE_UNDERGROUND_IN;
        }
        try_tile(&dice->draft, tile);
    }
}
