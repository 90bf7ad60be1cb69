#include "problems/transport/generate/generators.h"

#include "internal/geometry.h"
#include "scenario/layout.h"
#include "yaml/fields.h"

#include <math.h>

enum {
    MOST_RANDOM_EDITS = 1000000
};

static double read_per_item(const scenario *scenario, const node *value, error *error) {
    check_keys(error, value, "per_item");
    const double each = as_real(error, required(error, value, "per_item"), 1, 0.001, 1000);
    const node *items = node_at(scenario->root, "items.count");
    if (items == NULL) {
        fail_at(error, value->place, "`per_item` needs `items: {count: N}`");
    }
    return ceil(each * (double)as_integer(error, items, 1, 1, MAX_ITEMS));
}

int64_t as_part_count(const scenario *scenario, const node *value, error *error) {
    return value != NULL && value->kind == NODE_MAP
               ? (int64_t)read_per_item(scenario, value, error)
               : as_integer(error, value, 0, 0, BB_MAX_FIXTURES);
}

int64_t as_belt_count(const scenario *scenario, const node *value, int64_t fallback, error *error) {
    if (value == NULL || value->kind != NODE_MAP) {
        return as_integer(error, value, fallback, 1, BB_MAX_TILES);
    }
    const double belts = read_per_item(scenario, value, error);
    return check_tile_count(error, value, (uint64_t)belts) ? (int64_t)belts : 1;
}

uint8_t speed_times(const scenario *scenario, int32_t factor) {
    const int64_t top = bb_min(details_of(scenario)->input.spacing, BB_MAX_BELT_SPEED);
    return (uint8_t)bb_max(scenario->speed, bb_min((int64_t)scenario->speed * factor, top));
}

void lay_tile(belt_cursor *cursor, bb_tile tile) {
    tile.x = cursor->x;
    tile.y = cursor->y;
    tile.facing = (uint8_t)cursor->facing;
    tile.speed = cursor->speed;
    add_tile(cursor->scenario, tile);
    cursor->x += bb_facing_dx(cursor->facing);
    cursor->y += bb_facing_dy(cursor->facing);
}

void lay_belts(belt_cursor *cursor, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        lay_tile(cursor, (bb_tile){.type = BB_TILE_BELT});
    }
}

void add_random_edits(scenario *scenario, const node *request, bb_random *random, error *error) {
    const int64_t count = as_integer(error, child(request, "edits"), 0, 0, MOST_RANDOM_EDITS);
    for (int64_t i = 0; i < count && !failed(error); i++) {
        const bb_tile tile = scenario->tiles[bb_random_below(random, scenario->tile_count)];
        const uint64_t tick = 1 + (uint64_t)i * total_ticks(scenario) / (uint64_t)count;
        const bb_tile nothing = {.x = tile.x, .y = tile.y, .type = BB_TILE_EMPTY};
        add_edit(scenario, (bb_scheduled_edit){tick, nothing}, request->place);
        add_edit(scenario, (bb_scheduled_edit){tick + 1, tile}, request->place);
    }
}
