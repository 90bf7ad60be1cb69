#include "scenario/layout.h"

#include "internal/cell_map.h"
#include "internal/tiles.h"
#include "scenario/problem.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <stdio.h>

void add_tile(scenario *scenario, bb_tile tile) {
    scenario->tiles = must_reserve(scenario->tiles, &scenario->tile_capacity,
                                   scenario->tile_count + 1, sizeof tile);
    scenario->tiles[scenario->tile_count++] = tile;
}

bool check_tile_count(error *error, const node *cause, uint64_t count) {
    return !failed(error) && (count <= BB_MAX_TILES ||
                              fail_at(error, cause->place, "this would make more than %s tiles",
                                      format_grouped(BB_MAX_TILES).text));
}

static uint8_t as_priority(error *error, const node *value) {
    return (uint8_t)as_choice(error, value, "none left right", BB_CENTER);
}

static void read_splitter(scenario *scenario, const node *entry, bb_tile *tile, error *error) {
    const node *filter = child(entry, "filter");
    tile->input_priority = as_priority(error, child(entry, "input_priority"));
    tile->output_priority = as_priority(error, child(entry, "output_priority"));
    tile->has_filter = filter != NULL;
    tile->filter = as_kind(scenario, filter, error);
}

static void check_keys_fit_type(const node *entry, bb_tile_type type, const char *wall_keys,
                                error *error) {
    const char *unused = type == BB_TILE_SPLITTER ? "" : "input_priority output_priority filter";
    for (size_t i = 0; i < entry->count; i++) {
        const node *value = entry->children[i];
        if (word_index(unused, value->key) >= 0 ||
            (type != BB_TILE_WALL && word_index(wall_keys, value->key) >= 0) ||
            (type < BB_TILE_BELT && word_index("facing speed", value->key) >= 0)) {
            fail_at(error, value->key_place, "a tile of type `%s` has no `%s`",
                    word_at(TILE_TYPE_WORDS, type).text, value->key);
        }
    }
}

bb_tile as_tile(scenario *scenario, const node *entry, const char *other_keys, error *error) {
    const wall_shapes *shapes = scenario->problem->wall_shapes;
    const char *wall_keys = shapes != NULL ? shapes->keys : "";
    char keys[256];
    snprintf(keys, sizeof keys, "%s type facing speed input_priority output_priority filter %s",
             other_keys, wall_keys);
    bb_tile tile = {0};
    if (!check_keys(error, entry, keys)) {
        return tile;
    }
    if (word_index(other_keys, "at") >= 0) {
        const point at = as_cell(error, required(error, entry, "at"), (point){0});
        tile.x = at.x;
        tile.y = at.y;
    }
    tile.type = (uint8_t)as_choice(error, required(error, entry, "type"), TILE_TYPE_WORDS, 0);
    check_keys_fit_type(entry, (bb_tile_type)tile.type, wall_keys, error);
    if (tile.type == BB_TILE_WALL && shapes != NULL) {
        tile.filter = shapes->read(scenario, entry, error);
    }
    if (tile.type >= BB_TILE_BELT) {
        tile.facing = (uint8_t)as_choice(error, required(error, entry, "facing"), FACING_WORDS, 0);
        tile.speed = as_speed(error, child(entry, "speed"), scenario->speed);
        read_splitter(scenario, entry, &tile, error);
    }
    return tile;
}

static void run_generator(scenario *scenario, const node *request, error *error) {
    const generator *generators = scenario->problem->generators;
    if (request->kind != NODE_MAP) {
        fail_at(error, request->place, "`generate` needs keys and values, as in {kind: NAME}");
        return;
    }
    const char *names = "";
    for (const generator *next = generators; next != NULL && next->name != NULL; next++) {
        names = arena_format(&scenario->arena, "%s %s", names, next->name);
    }
    const int32_t index = as_choice(error, required(error, request, "kind"), names, 0);
    if (!failed(error) && generators != NULL &&
        check_keys(error, request,
                   arena_format(&scenario->arena, "kind %s", generators[index].keys))) {
        bb_random random = scenario_random(scenario, STREAM_GENERATOR);
        generators[index].generate(scenario, request, &random, error);
    }
}

static void load_base(scenario *scenario, error *error) {
    const node *request = child(scenario->root, "generate");
    if (child(scenario->root, "map") != NULL) {
        if (request != NULL) {
            fail_at(error, request->key_place, "`generate` takes the place of `map`; keep one");
        }
        load_map(scenario, error);
        return;
    }
    const node *origin = child(scenario->root, "origin");
    const node *idle = origin != NULL ? origin : child(scenario->root, "legend");
    if (idle != NULL) {
        fail_at(error, idle->key_place, "`%s` is for `map`, and there is none", idle->key);
    } else if (request != NULL) {
        run_generator(scenario, request, error);
    }
}

/* Drops the marks, and those of the first `base_count` tiles, that lie under a cell of `listed`. It
 * also drops empty tiles. */
static void drop_covered(scenario *scenario, size_t base_count, const bb_cell_map *listed) {
    size_t kept = 0;
    for (size_t i = 0; i < scenario->tile_count; i++) {
        const bb_tile tile = scenario->tiles[i];
        const bool covered =
            i < base_count && bb_cell_map_get(listed, bb_cell_key(tile.x, tile.y)) != BB_NO_INDEX;
        if (!covered && tile.type != BB_TILE_EMPTY) {
            scenario->tiles[kept++] = tile;
        }
    }
    scenario->tile_count = kept;
    kept = 0;
    for (size_t i = 0; i < scenario->mark_count; i++) {
        const map_mark mark = scenario->marks[i];
        if (bb_cell_map_get(listed, bb_cell_key(mark.x, mark.y)) == BB_NO_INDEX) {
            scenario->marks[kept++] = mark;
        }
    }
    scenario->mark_count = kept;
}

static void load_listed_tiles(scenario *scenario, const node *list, error *error) {
    const size_t count = as_list(error, list);
    const size_t base_count = scenario->tile_count;
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map listed;
    if (!bb_cell_map_init(&listed, &allocator, count)) {
        exit_out_of_memory();
    }
    for (size_t i = 0; i < count && !failed(error); i++) {
        const bb_tile tile = as_tile(scenario, list->children[i], "at", error);
        const uint32_t earlier = bb_cell_map_get(&listed, bb_cell_key(tile.x, tile.y));
        if (earlier != BB_NO_INDEX) {
            fail_at(error, list->children[i]->place, "[%d, %d] is already listed, on line %u",
                    tile.x, tile.y, list->children[earlier]->place.line);
        }
        bb_cell_map_put(&listed, bb_cell_key(tile.x, tile.y), (uint32_t)i);
        add_tile(scenario, tile);
    }
    drop_covered(scenario, base_count, &listed);
    bb_cell_map_free(&listed);
}

static void sort_if_needed(scenario *scenario) {
    for (size_t i = 1; i < scenario->tile_count; i++) {
        if (!bb_tile_is_before(&scenario->tiles[i - 1], scenario->tiles[i].x,
                               scenario->tiles[i].y)) {
            bb_sort_tiles(scenario->tiles, scenario->tile_count);
            return;
        }
    }
}

static bool is_scenery(const scenario *scenario, const bb_tile *tile) {
    return (scenario->problem->scenery & (1U << tile->type)) != 0;
}

static void give_tiles_to_world(scenario *scenario) {
    size_t count = 0;
    for (size_t i = 0; i < scenario->tile_count; i++) {
        count += !is_scenery(scenario, &scenario->tiles[i]);
    }
    scenario->world.tiles = scenario->tiles;
    scenario->world.tile_count = count;
    if (count < scenario->tile_count) {
        bb_tile *next = arena_allocate(&scenario->arena, count, sizeof *next);
        scenario->world.tiles = next;
        for (size_t i = 0; i < scenario->tile_count; i++) {
            if (!is_scenery(scenario, &scenario->tiles[i])) {
                *next++ = scenario->tiles[i];
            }
        }
    }
}

static void check_marks(const scenario *scenario, error *error) {
    if (scenario->mark_count == 0 || scenario->problem->takes_marks) {
        return;
    }
    for (bb_problem id = 0; id < BB_PROBLEM_COUNT; id++) {
        if (scenario->problems->by_id[id]->takes_marks) {
            fail_at(error, scenario->marks[0].place, "`%c` has a meaning only in a %s scenario",
                    scenario->marks[0].letter, bb_problem_name(id));
        }
    }
}

bool load_layout(scenario *scenario, error *error) {
    load_base(scenario, error);
    if (child(scenario->root, "tiles") != NULL) {
        load_listed_tiles(scenario, child(scenario->root, "tiles"), error);
    }
    check_marks(scenario, error);
    sort_if_needed(scenario);
    give_tiles_to_world(scenario);
    return !failed(error);
}

const node *tile_edits(const scenario *scenario) {
    const node *edits = child(scenario->root, "edits");
    const bool is_empty = edits == NULL || (edits->kind == NODE_LIST && edits->count == 0);
    return scenario->problem->edited_tile != BB_TILE_EMPTY && !is_empty ? edits : NULL;
}

place place_of_cell(const scenario *scenario, int32_t x, int32_t y) {
    error ignored = {0};
    const node *list = child(scenario->root, "tiles");
    for (size_t i = 0; list != NULL && i < list->count; i++) {
        const point at = as_cell(&ignored, child(list->children[i], "at"), (point){0});
        if (at.x == x && at.y == y) {
            return list->children[i]->place;
        }
    }
    const node *map = child(scenario->root, "map");
    const point origin = as_cell(&ignored, child(scenario->root, "origin"), (point){0});
    if (map != NULL && x >= origin.x && y >= origin.y) {
        return picture_place(map, (size_t)(y - origin.y), (size_t)(x - origin.x));
    }
    const node *request = child(scenario->root, "generate");
    return request != NULL ? request->place : scenario->root->place;
}
