#include "load/import/default_objects.h"

#include "internal/tiles.h"
#include "load/import/cell_shapes.h"
#include "util/words.h"
#include "yaml/text.h"

enum {
    BODIES = 2000,
    TOP_SPEED_IN_TILES = 4,
    CHARACTERS = 100,
    CHARACTER_TICKS = 120,
    TICKS_A_STEER = 10,
};

const node *merged_keys(arena *arena, const node *over, const node *under) {
    for (size_t i = 0; i < under->count; i++) {
        if (child(over, under->children[i]->key) == NULL) {
            over = node_with_key(arena, over, under->children[i]->key, under->children[i]);
        }
    }
    return over;
}

/* Characters start within the level or just above it. Beside it they would only fall past. */
static const char *characters(arena *arena, const level *level, int64_t tile) {
    const bb_area walls = bb_tile_bounds(level->tiles, level->tile_count);
    const long long area[] = {walls.x * tile, (walls.y - WALL_MARGIN) * tile, walls.w * tile,
                              (walls.h + WALL_MARGIN) * tile};
    bool fits = walls.w > 0;
    for (size_t i = 0; i < COUNT_OF(area); i++) {
        fits &= bb_abs(area[i]) <= BB_MAX_PIXELS;
    }
    const int pace = (int)bb_max(tile / 8, 1);
    return arena_format(
        arena,
        "{ticks: %d, steer: %d, bodies: {count: %d, size: [%d, %d], speed: {min: %d, max: %d}%s}}",
        CHARACTER_TICKS, TICKS_A_STEER, CHARACTERS, (int)(tile - tile / 4), (int)tile,
        (pace + 1) / 2, 2 * pace,
        fits ? arena_format(arena, ", area: [%lld, %lld, %lld, %lld]", area[0], area[1], area[2],
                            area[3])
             : "");
}

static const char *default_keys(arena *arena, const problem *problem, const level *level) {
    const int64_t tile = bb_max(cell_side(level), 1);
    if (word_index(problem->keys, "items") >= 0) {
        return "items: {fill: 0.5}";
    }
    if (!needs_walls(problem)) {
        return arena_format(arena, "bodies: {count: %d, on_belts: true}", BODIES);
    }
    if (word_index(problem->keys, "gravity") >= 0) {
        return characters(arena, level, tile);
    }
    if (word_index(problem->keys, "sprites") >= 0) {
        return arena_format(
            arena, "{sprites: {ball: {circle: %d}}, bodies: {count: %d, speed: {min: 0, max: %d}}}",
            (int)tile, BODIES, (int)bb_max(tile / 4, 1));
    }
    return arena_format(arena, "bodies: {count: %d, speed: {min: 0, max: %d}}", BODIES,
                        (int)(TOP_SPEED_IN_TILES * tile));
}

const node *with_default_objects(arena *arena, const problem *problem, const node *root,
                                 const level *level, const char *file) {
    const node *defaults =
        read_yaml_value(arena, file, default_keys(arena, problem, level), &(error){0});
    const node *own = child(root, "bodies");
    const node *group = child(defaults, "bodies");
    if (own == NULL || group == NULL) {
        return merged_keys(arena, root, defaults);
    }
    if (own->kind != NODE_MAP || child(own, "x") != NULL) {
        /* Bodies that the user lists move as they are told. */
        return merged_keys(arena, root, node_with_key(arena, defaults, "steer", NULL));
    }
    if (child(own, "area") != NULL) {
        group = node_with_key(arena, group, "on_belts", NULL);
    }
    const node *speed = child(own, "speed");
    if (speed != NULL && speed->kind == NODE_MAP && child(group, "speed") != NULL) {
        own = node_with_key(arena, own, "speed", merged_keys(arena, speed, child(group, "speed")));
    }
    return merged_keys(arena, node_with_key(arena, root, "bodies", merged_keys(arena, own, group)),
                       defaults);
}
