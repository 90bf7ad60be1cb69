#include "scenario/bodies.h"

#include "scenario/changes.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <stdio.h>

static void set_range(scenario *scenario, size_t number, body_range range) {
    if (scenario->ranges != NULL || child(scenario->root, "steer") != NULL ||
        child(scenario->root, "churn") != NULL) {
        scenario->ranges =
            must_reserve(scenario->ranges, &scenario->range_capacity, number + 1, sizeof range);
        scenario->ranges[number] = range;
    }
}

/* Widens `body_area` to hold a body, so that there is one even in a world with no map or edges. */
static void widen_body_area(scenario *scenario, const bb_body *body) {
    const bb_box box = bb_body_box(body);
    const bb_box area = scenario->body_area.w > 0 ? scenario->body_area : box;
    const int64_t x = bb_min(area.x, box.x);
    const int64_t y = bb_min(area.y, box.y);
    scenario->body_area = (bb_box){x, y, bb_max(area.x + area.w, box.x + box.w) - x,
                                   bb_max(area.y + area.h, box.y + box.h) - y};
}

void note_single_body(scenario *scenario, size_t number, const bb_body *body) {
    body_range range = {0};
    keep_speed(&range, body->dx, body->dy);
    set_range(scenario, number, range);
    widen_body_area(scenario, body);
}

void add_body(scenario *scenario, bb_body body, const body_range *range) {
    if (range != NULL) {
        set_range(scenario, scenario->body_count, *range);
    } else {
        note_single_body(scenario, scenario->body_count, &body);
    }
    scenario->bodies = must_reserve(scenario->bodies, &scenario->body_capacity,
                                    scenario->body_count + 1, sizeof body);
    scenario->bodies[scenario->body_count++] = body;
}

bb_body default_body(const scenario *scenario) {
    const int32_t tile = (int32_t)bb_tile_units(&scenario->world);
    return (bb_body){.w = tile, .h = tile, .layer = 1, .mask = UINT32_MAX};
}

bb_body read_body_keys(const scenario *scenario, const node *entry, error *error) {
    bb_body body = default_body(scenario);
    body.x = as_length(error, child(entry, "x"), 0);
    body.y = as_length(error, child(entry, "y"), 0);
    body.w = as_size(error, child(entry, "w"), body.w);
    body.h = as_size(error, child(entry, "h"), body.h);
    body.dx = as_length(error, child(entry, "dx"), 0);
    body.dy = as_length(error, child(entry, "dy"), 0);
    return body;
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
    } else if (required(error, entry, "x") != NULL && required(error, entry, "y") != NULL) {
        add_body(scenario, read_body_keys(scenario, entry, error), NULL);
    }
    add_group(scenario, entry, first);
}

bool load_bodies(scenario *scenario, const body_rules *rules, error *error) {
    if (scenario->body_count > 0) {
        add_group(scenario, NULL, 0);
    }
    scenario->body_area = default_body_area(scenario, rules);
    const node *bodies = child(scenario->root, "bodies");
    if (bodies != NULL && bodies->kind == NODE_MAP) {
        read_entry(scenario, rules, bodies, 0, error);
    } else if (bodies != NULL) {
        for (size_t i = 0; i < as_list(error, bodies); i++) {
            read_entry(scenario, rules, bodies->children[i], i, error);
        }
    }
    for (size_t i = 0; scenario->ranges != NULL && i < scenario->body_count; i++) {
        widen_body_area(scenario, &scenario->bodies[i]);
    }
    scenario->number_count = (size_t)bb_max((int64_t)scenario->body_count,
                                            (int64_t)count_changed_numbers(scenario, error));
    if (scenario->number_count == 0) {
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
