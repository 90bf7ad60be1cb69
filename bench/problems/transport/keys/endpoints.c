/* Reads the lists of a transport scenario, and the S and X of a map. */
#include "problems/transport/transport.h"

#include "internal/geometry.h"
#include "internal/tiles.h"
#include "scenario/layout.h"
#include "yaml/fields.h"

uint8_t as_lane(const scenario *scenario, const node *value, error *error) {
    const int32_t lane = as_choice(error, value, LANE_WORDS, BB_CENTER);
    const bool two_lanes = details_of(scenario)->input.lanes == 2;
    if (value != NULL && two_lanes == (lane == BB_CENTER)) {
        fail_at(error, value->place, "%s",
                two_lanes ? "with `lanes: 2`, a lane is `left` or `right`"
                          : "belts have one lane, `center`; for two, set `lanes: 2`");
    }
    return (uint8_t)lane;
}

const bb_tile *tile_covering(const bb_world *world, int32_t x, int32_t y) {
    const bb_tile *tile = bb_find_tile(world->tiles, world->tile_count, x, y);
    for (bb_facing facing = BB_NORTH; facing <= BB_WEST && tile == NULL; facing++) {
        const bb_facing left = bb_turn_left(facing);
        const bb_tile *beside = bb_find_tile(world->tiles, world->tile_count,
                                             x + bb_facing_dx(left), y + bb_facing_dy(left));
        if (beside != NULL && beside->type == BB_TILE_SPLITTER && beside->facing == facing) {
            tile = beside;
        }
    }
    return tile;
}

uint32_t as_every(const node *entry, error *error) {
    return (uint32_t)as_integer(error, child(entry, "every"), 1, 1, MAX_TICKS);
}

static void read_source(scenario *scenario, const node *entry, error *error) {
    const point at = as_cell(error, required(error, entry, "at"), (point){0});
    const node *offset = child(entry, "offset");
    bb_source source = {.x = at.x, .y = at.y, .has_offset = offset != NULL};
    source.every = as_every(entry, error);
    source.offset = (int32_t)as_integer(error, offset, 0, 0, INT16_MAX);
    source.kind = as_kind(scenario, child(entry, "kind"), error);
    source.lane = as_lane(scenario, child(entry, "lane"), error);
    add_source(scenario, source, entry->place);
}

static void read_sink(scenario *scenario, const node *entry, error *error) {
    const point at = as_cell(error, required(error, entry, "at"), (point){0});
    bb_sink sink = {.x = at.x, .y = at.y, .every = as_every(entry, error)};
    sink.lane = as_lane(scenario, child(entry, "lane"), error);
    add_sink(scenario, sink, entry->place);
}

static void read_item(scenario *scenario, const node *entry, error *error) {
    const point at = as_cell(error, required(error, entry, "at"), (point){0});
    bb_item item = {.x = at.x, .y = at.y};
    item.offset = (int32_t)as_integer(error, child(entry, "offset"), 0, 0, INT16_MAX);
    item.lane = as_lane(scenario, child(entry, "lane"), error);
    item.kind = as_kind(scenario, child(entry, "kind"), error);
    add_item(scenario, item, entry->place);
}

static void read_edit(scenario *scenario, const node *entry, error *error) {
    bb_scheduled_edit edit = {.tile = as_tile(scenario, entry, "at tick", error)};
    edit.tick = (uint64_t)as_integer(error, required(error, entry, "tick"), 1, 1, MAX_TICKS);
    add_edit(scenario, edit, entry->place);
}

/* `entry_keys` is NULL if `read` checks the keys itself. */
static void read_each(scenario *scenario, const char *key, const char *entry_keys,
                      void (*read)(struct scenario *, const node *, error *), error *error) {
    const node *list = child(scenario->root, key);
    for (size_t i = 0; i < as_list(error, list) && !failed(error); i++) {
        if (entry_keys == NULL || check_keys(error, list->children[i], entry_keys)) {
            read(scenario, list->children[i], error);
        }
    }
}

/* Nothing enters an underground exit from behind, and nothing leaves an entry above ground. */
static bool serves_mark(const bb_tile *tile, bool is_source, bb_facing direction) {
    return tile != NULL && tile->type >= BB_TILE_BELT &&
           tile->type != (is_source ? BB_TILE_UNDERGROUND_OUT : BB_TILE_UNDERGROUND_IN) &&
           tile->facing == (is_source ? direction : bb_turn_around(direction));
}

static void expand_mark(scenario *scenario, const map_mark *mark, error *error) {
    const bool is_source = mark->letter == 'S';
    bool used = false;
    for (bb_facing direction = BB_NORTH; direction <= BB_WEST; direction++) {
        const int32_t x = mark->x + bb_facing_dx(direction);
        const int32_t y = mark->y + bb_facing_dy(direction);
        if (!serves_mark(tile_covering(&scenario->world, x, y), is_source, direction)) {
            continue;
        }
        used = true;
        if (is_source) {
            add_source(scenario, (bb_source){.x = x, .y = y, .every = 1}, mark->place);
        } else {
            add_sink(scenario, (bb_sink){.x = x, .y = y, .every = 1}, mark->place);
        }
    }
    if (!used) {
        fail_at(error, mark->place, "no belt %s the `%c` at [%d, %d]",
                is_source ? "leads straight away from" : "faces", mark->letter, mark->x, mark->y);
    } else if (tile_covering(&scenario->world, mark->x, mark->y) != NULL) {
        fail_at(error, mark->place, "the `%c` at [%d, %d] is on the right half of a splitter",
                mark->letter, mark->x, mark->y);
    }
}

static void load_items(scenario *scenario, error *error) {
    const node *items = child(scenario->root, "items");
    if (items == NULL || items->kind == NODE_LIST) {
        transport_details *details = details_of(scenario);
        read_each(scenario, "items", "at lane offset kind", read_item, error);
        details->input.items = details->items.elements;
        scenario->object_count = details->input.item_count = details->items.count;
    } else if (items->kind == NODE_MAP) {
        load_spread(scenario, items, error);
    } else {
        fail_at(error, items->place, "`items` needs {fill: 0.5}, {count: 100} or a list of items");
    }
}

void load_parts(scenario *scenario, error *error) {
    read_each(scenario, "sources", "at kind every lane offset", read_source, error);
    read_each(scenario, "sinks", "at every lane", read_sink, error);
    read_each(scenario, "edits", NULL, read_edit, error);
    for (size_t i = 0; i < scenario->mark_count && !failed(error); i++) {
        expand_mark(scenario, &scenario->marks[i], error);
    }
    read_each(scenario, "buildings", "at size inputs outputs recipe buffer", read_building, error);
    read_each(scenario, "arms", "from to every kind from_lane to_lane", read_arm, error);
    give_parts_to_world(scenario);
    load_items(scenario, error);
}
