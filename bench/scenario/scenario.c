#include "scenario/scenario.h"

#include "internal/tiles.h"
#include "scenario/bodies.h"
#include "scenario/changes.h"
#include "scenario/layout.h"
#include "scenario/problem.h"
#include "scenario/when.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COMMON_KEYS                                                                                \
    "problem description ticks warmup tick_rate seed tile vary expect slow algorithms timeout"

static const problem *read_problem(scenario *scenario, error *error) {
    const node *root = scenario->root;
    const node *name = child(root, "problem");
    const char *names = problem_names(&scenario->arena);
    if (name == NULL) {
        fail_at(error, root->place, "the key `problem` is missing");
        suggest_word(error, names, "");
        return NULL;
    }
    as_choice(error, name, names, 0);
    return failed(error) ? NULL : find_problem(scenario->problems, name->text);
}

static bool is_key_of_any_problem(const problem_table *problems, const char *key) {
    bool found = strcasecmp(key, "import") == 0;
    for (size_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        found |= word_index(problems->by_id[i]->keys, key) >= 0;
    }
    return found;
}

/* Inner keys are only there to be suggested: `speed` in a tunnel scenario means `bodies.speed`. */
static const char *suggestions(scenario *scenario, const char *keys) {
    text words = {0};
    text_format(&words, "%s %s", keys, scenario->problem->inner_keys);
    for (const generator *next = scenario->problem->generators; next && next->name; next++) {
        word key;
        for (const char *rest = next->keys; next_word(&rest, &key);) {
            text_format(&words, " generate.%s", key.text);
        }
    }
    return arena_adopt(&scenario->arena, words.bytes);
}

static bool check_top_keys(scenario *scenario, error *error) {
    const bool has_tiles = word_index(scenario->problem->keys, "map") >= 0;
    const char *keys = arena_format(&scenario->arena, "%s %s%s", COMMON_KEYS,
                                    scenario->problem->keys, has_tiles ? " import" : "");
    for (size_t i = 0; i < scenario->root->count; i++) {
        const node *entry = scenario->root->children[i];
        if (word_index(keys, entry->key) >= 0) {
            continue;
        }
        if (is_key_of_any_problem(scenario->problems, entry->key)) {
            fail_at(error, entry->key_place, "the key `%s` is not used in a %s scenario",
                    entry->key, bb_problem_name(scenario->problem->id));
        } else {
            fail_at(error, entry->key_place, "unknown key `%.60s`", entry->key);
        }
        suggest_word(error, suggestions(scenario, keys), entry->key);
        return false;
    }
    return check_keys(error, scenario->root, keys);
}

/* A problem that needs only one tick without edits runs until the last of them. */
static uint32_t default_ticks(scenario *scenario, error *error) {
    const node *edits = tile_edits(scenario);
    if (!scenario->problem->ticks_alike || as_list(error, edits) == 0) {
        return scenario->problem->default_ticks;
    }
    return entries_by_tick(&scenario->arena, edits, error)[edits->count - 1].tick;
}

static void read_common_keys(scenario *scenario, error *error) {
    const node *root = scenario->root;
    const uint32_t ticks = default_ticks(scenario, error);
    scenario->ticks_alike = scenario->problem->ticks_alike && tile_edits(scenario) == NULL;
    scenario->description = as_text(error, child(root, "description"), "");
    scenario->ticks = (uint32_t)as_integer(error, child(root, "ticks"), ticks, 0, MAX_TICKS);
    scenario->warmup = (uint32_t)as_integer(error, child(root, "warmup"), 0, 0, MAX_TICKS);
    scenario->tick_rate =
        (uint32_t)as_integer(error, child(root, "tick_rate"), DEFAULT_TICK_RATE, 1, MAX_TICK_RATE);
    scenario->seed = (uint64_t)as_integer(error, child(root, "seed"), 1, 0, INT64_MAX);
    scenario->speed = as_speed(error, child(root, "speed"), 8);
    scenario->timeout = as_real(error, child(root, "timeout"), 0, 0.001, 1e6);
    scenario->world = bb_default_world(scenario->problem->id);
    scenario->world.tile_pixels = (int32_t)as_integer(
        error, child(root, "tile"), scenario->world.tile_pixels, 1, BB_MAX_TILE_PIXELS);
    as_boolean(error, child(root, "slow"), false);
    kind_number(scenario, "item", root->place, error);
}

static place place_of_fault(const scenario *scenario, const bb_world_report *report) {
    if (report->part == BB_PART_TILE && report->index < scenario->world.tile_count) {
        const bb_tile *tile = &scenario->world.tiles[report->index];
        return place_of_cell(scenario, tile->x, tile->y);
    }
    if (report->part == BB_PART_BODY) {
        return place_of_body(scenario, report->index);
    }
    if (report->part != BB_PART_WORLD && scenario->problem->locate != NULL) {
        return scenario->problem->locate(scenario, report->part, report->index);
    }
    return scenario->root->place;
}

static bool check_world(scenario *scenario, error *error) {
    bb_world_report report;
    const bb_status status = bb_check_world(&scenario->world, NULL, &report);
    if (status == BB_OUT_OF_MEMORY) {
        exit_out_of_memory();
    }
    scenario->features = report.features;
    return status == BB_OK ||
           fail_at(error, place_of_fault(scenario, &report), "%s", report.message);
}

bool scenario_load(scenario *scenario, const node *root, error *error) {
    scenario->root = root;
    scenario->problem = read_problem(scenario, error);
    if (scenario->problem == NULL || !check_top_keys(scenario, error)) {
        return false;
    }
    read_common_keys(scenario, error);
    select_facts(scenario, error);
    if (!failed(error) && scenario->problem->prepare != NULL) {
        scenario->problem->prepare(scenario, error);
    }
    if (!failed(error) && load_layout(scenario, error)) {
        scenario->problem->load(scenario, error);
    }
    return !failed(error) && check_world(scenario, error) && load_schedule(scenario, error);
}

void scenario_free(scenario *scenario) {
    free(scenario->tiles);
    free(scenario->bodies);
    free(scenario->ranges);
    arena_free(&scenario->arena);
    *scenario = (struct scenario){0};
}

bb_area scenario_bounds(const scenario *scenario) {
    const bb_area tiles = bb_tile_bounds(scenario->tiles, scenario->tile_count);
    const bb_area map = scenario->map_area;
    if (tiles.w == 0 || map.w == 0) {
        return tiles.w == 0 ? map : tiles;
    }
    const int32_t x = (int32_t)bb_min(tiles.x, map.x);
    const int32_t y = (int32_t)bb_min(tiles.y, map.y);
    return (bb_area){x, y, (int32_t)bb_max(tiles.x + tiles.w, map.x + map.w) - x,
                     (int32_t)bb_max(tiles.y + tiles.h, map.y + map.h) - y};
}

uint16_t kind_number(scenario *scenario, const char *name, place place, error *error) {
    for (size_t number = 0; number < scenario->kind_count; number++) {
        if (strcmp(scenario->kinds[number], name) == 0) {
            return (uint16_t)number;
        }
    }
    if (name[0] == '\0') {
        return fail_at(error, place, "a kind needs a name");
    }
    if (scenario->kind_count == MAX_KINDS) {
        return fail_at(error, place, "a scenario may have at most %d kinds", MAX_KINDS);
    }
    scenario->kinds = arena_reserve(&scenario->arena, scenario->kinds, &scenario->kind_capacity,
                                    scenario->kind_count + 1, sizeof *scenario->kinds);
    scenario->kinds[scenario->kind_count] = arena_format(&scenario->arena, "%s", name);
    return (uint16_t)scenario->kind_count++;
}

uint16_t as_kind(scenario *scenario, const node *value, error *error) {
    return value != NULL ? kind_number(scenario, as_text(error, value, "item"), value->place, error)
                         : 0;
}

const char *kind_name(const scenario *scenario, uint64_t number) {
    return number < scenario->kind_count ? scenario->kinds[number] : "?";
}
