#include "problems/transport/generators.h"

#include "base/geometry.h"
#include "scenario/fields.h"
#include "scenario/layout.h"

#include <math.h>

int64_t as_belt_count(const scenario *scenario, const node *value, int64_t fallback, error *error) {
    if (value == NULL || value->kind != NODE_MAP) {
        return as_integer(error, value, fallback, 1, BB_MAX_TILES);
    }
    check_keys(error, value, "per_item");
    const double each = as_real(error, required(error, value, "per_item"), 1, 0.001, 1000);
    const node *items = node_at(scenario->root, "items.count");
    if (items == NULL) {
        fail_at(error, value->place, "`per_item` needs `items: {count: N}`");
    }
    const double belts = ceil(each * (double)as_integer(error, items, 1, 1, MAX_ITEMS));
    return check_tile_count(error, value, (uint64_t)belts) ? (int64_t)belts : 1;
}

void add_ragged_feed(scenario *scenario, const bb_tile *tile, bb_random *random, place place) {
    static const char *const kinds[] = {"iron", "copper", "coal"};
    const int32_t slowest = 5 * details_of(scenario)->input.spacing / tile->speed;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        bb_source source = {.x = tile->x, .y = tile->y};
        source.every = (uint32_t)bb_max(1, bb_random_between(random, slowest / 2, slowest));
        source.kind = kind_number(scenario, kinds[i], place, &(error){0});
        add_source(scenario, source, place);
    }
}
