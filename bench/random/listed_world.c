#include "random/listed_world.h"

#include "scenario/layout.h"
#include "scenario/problem.h"
#include "util/words.h"

#define GROUP_KEYS "count size area aligned on_belts speed angle x y w h dx dy"

static const node *without_keys(arena *arena, const node *map, const char *keys) {
    for (word key; next_word(&keys, &key);) {
        map = node_with_key(arena, map, key.text, NULL);
    }
    return map;
}

const node *bare_world(arena *arena, const scenario *scenario) {
    return without_keys(arena, scenario->root, "description expect algorithms slow timeout");
}

static void add_scalar(arena *arena, node *parent, const char *key, const char *value) {
    node_add(arena, parent, key, node_scalar(arena, arena_format(arena, "%s", value), (place){0}));
}

static const node *body_entry(arena *arena, const scenario *scenario, const body_group *group,
                              const bb_body *body) {
    static const char *const keys[] = {"x", "y", "w", "h", "dx", "dy"};
    const int32_t values[] = {body->x, body->y, body->w, body->h, body->dx, body->dy};
    /* Where there are sprites, they give the size. */
    const bool has_size = word_index(scenario->problem->keys, "sprites") < 0;
    node *entry = node_new(arena, NODE_MAP, (place){0});
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (i < 2 || (i < 4 ? has_size : values[i] != 0)) {
            add_scalar(arena, entry, keys[i], format_pixels(values[i]).text);
        }
    }
    for (size_t i = 0; group->entry != NULL && i < group->entry->count; i++) {
        const node *value = group->entry->children[i];
        if (word_index(GROUP_KEYS, value->key) < 0) {
            node_append(arena, entry, value);
        }
    }
    return entry;
}

const node *with_listed_bodies(arena *arena, const scenario *scenario, const node *world,
                               size_t most) {
    node *list = node_new(arena, NODE_LIST, (place){0});
    list->key = "bodies";
    for (size_t i = 0; i < scenario->group_count; i++) {
        const body_group *group = &scenario->groups[i];
        for (size_t body = group->first; body < group->first + group->count && body < most;
             body++) {
            node_add(arena, list, NULL,
                     body_entry(arena, scenario, group, &scenario->bodies[body]));
        }
    }
    if (list->count == 0) {
        return world;
    }
    /* A generator that made bodies would make them again. */
    world = scenario->groups[0].entry == NULL ? without_keys(arena, world, "generate") : world;
    return node_with_key(arena, world, "bodies", list);
}

static const node *tile_entry(arena *arena, const bb_tile *tile) {
    node *at = node_new(arena, NODE_LIST, (place){0});
    at->key = "at";
    add_scalar(arena, at, NULL, format_numeral("%d", tile->x).text);
    add_scalar(arena, at, NULL, format_numeral("%d", tile->y).text);
    node *entry = node_new(arena, NODE_MAP, (place){0});
    node_add(arena, entry, "at", at);
    add_scalar(arena, entry, "type", word_at(TILE_TYPE_WORDS, tile->type).text);
    if (tile->type == BB_TILE_BELT) {
        add_scalar(arena, entry, "facing", word_at(FACING_WORDS, tile->facing).text);
        add_scalar(arena, entry, "speed", format_numeral("%d", tile->speed).text);
    }
    return entry;
}

const node *with_listed_tiles(arena *arena, const scenario *scenario, const node *world) {
    node *list = node_new(arena, NODE_LIST, (place){0});
    list->key = "tiles";
    for (size_t i = 0; i < scenario->tile_count; i++) {
        const bb_tile *tile = &scenario->tiles[i];
        if (tile->type != BB_TILE_WALL && tile->type != BB_TILE_BELT) {
            return world;
        }
        node_add(arena, list, NULL, tile_entry(arena, tile));
    }
    return list->count == 0
               ? world
               : node_with_key(arena, without_keys(arena, world, LAYOUT_KEYS), "tiles", list);
}
