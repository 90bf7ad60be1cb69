#include "scenario/bodies.h"

#include "util/words.h"
#include "yaml/fields.h"

#include <stdio.h>

void add_body(scenario *scenario, bb_body body) {
    scenario->bodies = must_reserve(scenario->bodies, &scenario->body_capacity,
                                    scenario->body_count + 1, sizeof body);
    scenario->bodies[scenario->body_count++] = body;
}

bb_body default_body(const scenario *scenario) {
    const int32_t tile = (int32_t)bb_tile_units(&scenario->world);
    return (bb_body){.w = tile, .h = tile, .layer = 1, .mask = UINT32_MAX};
}

static void read_one_body(scenario *scenario, const node *entry, error *error) {
    bb_body body = default_body(scenario);
    body.x = as_length(error, required(error, entry, "x"), 0);
    body.y = as_length(error, required(error, entry, "y"), 0);
    body.w = as_size(error, child(entry, "w"), body.w);
    body.h = as_size(error, child(entry, "h"), body.h);
    body.dx = as_length(error, child(entry, "dx"), 0);
    body.dy = as_length(error, child(entry, "dy"), 0);
    add_body(scenario, body);
}

static void add_group(scenario *scenario, const node *entry, size_t first) {
    scenario->groups = arena_reserve(&scenario->arena, scenario->groups, &scenario->group_capacity,
                                     scenario->group_count + 1, sizeof *scenario->groups);
    scenario->groups[scenario->group_count++] =
        (body_group){entry, first, scenario->body_count - first};
}

static bool is_group(const node *entry) {
    bool is_one_body = false;
    for (size_t i = 0; i < entry->count; i++) {
        is_one_body |= word_index("x y w h dx dy", entry->children[i]->key) >= 0;
    }
    return child(entry, "count") != NULL || !is_one_body;
}

static bool check_entry_keys(const body_rules *rules, const node *entry, error *error) {
    const char *own = rules->moving ? "x y w h dx dy" : "x y w h";
    if (is_group(entry)) {
        own = rules->moving ? "count size area aligned speed angle"
                            : "count size area aligned on_belts";
    }
    for (size_t i = 0; i < entry->count && !rules->moving; i++) {
        const node *value = entry->children[i];
        if (word_index("dx dy speed angle", value->key) >= 0) {
            fail_at(error, value->key_place, "`%s` is not used: here only belts move bodies",
                    value->key);
        }
    }
    char keys[256];
    snprintf(keys, sizeof keys, "%s %s", own, rules->other_keys != NULL ? rules->other_keys : "");
    return check_keys(error, entry, keys);
}

static void read_entry(scenario *scenario, const body_rules *rules, const node *entry,
                       size_t number, error *error) {
    if (failed(error) || !check_entry_keys(rules, entry, error)) {
        return;
    }
    const size_t first = scenario->body_count;
    if (is_group(entry)) {
        place_body_group(scenario, rules, entry, number, error);
    } else {
        read_one_body(scenario, entry, error);
    }
    add_group(scenario, entry, first);
}

bool load_bodies(scenario *scenario, const body_rules *rules, error *error) {
    if (scenario->body_count > 0) {
        add_group(scenario, NULL, 0);
    }
    const node *bodies = child(scenario->root, "bodies");
    if (bodies != NULL && bodies->kind == NODE_MAP) {
        read_entry(scenario, rules, bodies, 0, error);
    } else if (bodies != NULL) {
        for (size_t i = 0; i < as_list(error, bodies); i++) {
            read_entry(scenario, rules, bodies->children[i], i, error);
        }
    }
    if (scenario->body_count == 0) {
        fail_at(error, bodies != NULL ? bodies->place : scenario->root->place,
                "there are no bodies, so nothing would be checked; add `bodies: {count: 100}`");
    }
    scenario->world.bodies = scenario->bodies;
    scenario->world.body_count = scenario->body_count;
    scenario->object_count = scenario->body_count;
    return !failed(error);
}

place place_of_body(const scenario *scenario, size_t index) {
    for (size_t i = 0; i < scenario->group_count; i++) {
        const body_group *group = &scenario->groups[i];
        if (group->entry != NULL && index - group->first < group->count) {
            return group->entry->place;
        }
    }
    const node *request = child(scenario->root, "generate");
    return request != NULL ? request->place : scenario->root->place;
}

bb_edges read_edges(const scenario *scenario, error *error) {
    const node *world = child(scenario->root, "world");
    if (!check_tuple(error, world, 2, "[w, h], in pixels")) {
        return (bb_edges){0, 0};
    }
    const int32_t w = as_size(error, world->children[0], 1);
    return (bb_edges){w, as_size(error, world->children[1], 1)};
}
