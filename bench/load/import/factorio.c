/* Reads Factorio blueprints and books, from 0.15 to 2.x. */
#include "load/import/belt_cells.h"
#include "load/import/json_fields.h"
#include "load/import/level_file.h"
#include "scenario/scenario.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <math.h>
#include <string.h>

enum {
    MAX_BOOK_DEPTH = 32
};

#define CLOSE_ENOUGH 0.01

typedef struct reader {
    level *level;
    uint32_t directions; /* in a full turn */
    /* A tile's centre lies this far into its cell: half way, or in most old blueprints 0. */
    double phase_x, phase_y;
    json_t *left_out, *simplified;
} reader;

static bool is_loader(const char *name) {
    return word_index("loader-1x1 loader fast-loader express-loader turbo-loader", name) >= 0;
}

/* Returns a tile of type BB_TILE_EMPTY for an entity that is not modelled. */
static bb_tile tile_named(const char *name) {
    static const char *const tiers[] = {"", "fast-", "express-", "turbo-"};
    size_t tier = COUNT_OF(tiers) - 1;
    while (!starts_with(name, tiers[tier])) {
        tier--;
    }
    const char *base = name + strlen(tiers[tier]);
    bb_tile tile = {.speed = (uint8_t)(8 * (tier + 1))};
    if (strcmp(base, "transport-belt") == 0 || is_loader(name)) {
        tile.type = BB_TILE_BELT;
    } else if (strcmp(base, "underground-belt") == 0) {
        tile.type = BB_TILE_UNDERGROUND_IN;
    } else if (strcmp(base, "splitter") == 0) {
        tile.type = BB_TILE_SPLITTER;
    }
    return tile;
}

static uint8_t read_side(level *level, const json_t *entity, const char *key) {
    const char *side = text_field(entity, key);
    if (strcmp(side, "left") == 0 || strcmp(side, "right") == 0) {
        return side[0] == 'l' ? BB_LEFT : BB_RIGHT;
    }
    if (side[0] != '\0' && strcmp(side, "none") != 0) {
        fail_at(level->error, level->place, "`%s` cannot be `%.60s`", key, side);
    }
    return BB_CENTER;
}

static uint16_t kind_index(level *level, const char *name) {
    for (size_t i = 0; i < level->kind_count; i++) {
        if (strcmp(level->kinds[i], name) == 0) {
            return (uint16_t)i;
        }
    }
    if (level->kind_count == MAX_KINDS - 1) {
        return fail_at(level->error, level->place, "filters may name at most %d kinds",
                       MAX_KINDS - 1);
    }
    level->kinds = arena_reserve(&level->arena, level->kinds, &level->kind_capacity,
                                 level->kind_count + 1, sizeof *level->kinds);
    level->kinds[level->kind_count] = name;
    return (uint16_t)level->kind_count++;
}

static void read_splitter(reader *reader, const json_t *entity, bb_tile *tile) {
    tile->input_priority = read_side(reader->level, entity, "input_priority");
    tile->output_priority = read_side(reader->level, entity, "output_priority");
    const json_t *filter = json_object_get(entity, "filter");
    const char *kind =
        json_is_object(filter) ? text_field(filter, "name") : text_field(entity, "filter");
    /* Our items have no quality, so a filter by quality alone gets a kind that no item has. */
    if (kind[0] == '\0' && text_field(filter, "quality")[0] != '\0') {
        kind = arena_format(&reader->level->arena, "quality-%s", text_field(filter, "quality"));
        count_name(reader->simplified, "a filter by quality alone matches no item");
    }
    if (kind[0] != '\0') {
        tile->has_filter = true;
        tile->filter = kind_index(reader->level, kind);
        tile->output_priority = tile->output_priority == BB_RIGHT ? BB_RIGHT : BB_LEFT;
    }
}

static uint8_t read_facing(const reader *reader, const json_t *entity) {
    level *level = reader->level;
    const int64_t direction = whole_field(level, entity, "direction", 0);
    const int64_t quarter = reader->directions / 4;
    if (direction < 0 || direction >= reader->directions || direction % quarter != 0) {
        return fail_at(level->error, level->place,
                       "`direction` cannot be %lld in a blueprint from %s 2.0",
                       (long long)direction, quarter == 2 ? "before" : "version");
    }
    return (uint8_t)(direction / quarter);
}

static int64_t cell_along(level *level, double centre, double *phase) {
    if (level->tile_count == 0) {
        *phase = centre - floor(centre + CLOSE_ENOUGH);
    }
    const double cell = round(centre - *phase);
    if (fabs(centre - *phase - cell) > CLOSE_ENOUGH) {
        fail_at(level->error, level->place, "it is off the grid that the belts before it are on");
    }
    return (int64_t)cell;
}

static bool is_output(level *level, const json_t *entity) {
    const char *type = text_field(entity, "type");
    if (type[0] != '\0' && strcmp(type, "output") != 0 && strcmp(type, "input") != 0) {
        fail_at(level->error, level->place, "`type` cannot be `%.60s`", type);
    }
    return strcmp(type, "output") == 0;
}

static bool has_circuit_settings(const json_t *entity) {
    return json_object_size(json_object_get(entity, "control_behavior")) > 0;
}

static void read_belt(reader *reader, const json_t *entity, bb_tile tile) {
    level *level = reader->level;
    const char *name = text_field(entity, "name");
    const json_t *position = json_object_get(entity, "position");
    need_field(level, position, "its position", "x");
    need_field(level, position, "its position", "y");
    double x = real_field(level, position, "x", 0);
    double y = real_field(level, position, "y", 0);
    tile.facing = read_facing(reader, entity);
    if (tile.type == BB_TILE_SPLITTER) {
        const point to_right = step_towards(tile.facing + 1U);
        x -= to_right.x / 2.0;
        y -= to_right.y / 2.0;
        read_splitter(reader, entity, &tile);
    } else if (tile.type == BB_TILE_UNDERGROUND_IN) {
        tile.type = is_output(level, entity) ? BB_TILE_UNDERGROUND_OUT : tile.type;
    } else if (is_loader(name)) {
        /* A loader faces the way its items go. Its half that meets the belts becomes a belt. */
        const bool puts_out = is_output(level, entity);
        const point to_belt = step_towards(tile.facing + (puts_out ? 0U : 2U));
        const double distance = strcmp(name, "loader-1x1") == 0 ? 0 : 0.5;
        x += to_belt.x * distance;
        y += to_belt.y * distance;
        tile.filter = puts_out ? LOADER_MARK : 0;
    }
    if (has_circuit_settings(entity)) {
        count_name(reader->simplified, "a belt with circuit settings always runs");
    }
    const int64_t column = cell_along(level, x, &reader->phase_x);
    level_put(level, column, cell_along(level, y, &reader->phase_y), tile);
}

/* Returns the ticks of a swing there and back, each half rounded up to a whole tick, or 0 for an
 * entity that is not one of the game's own inserters. */
static uint32_t swing_ticks(const char *name, bool since_two) {
    if (strcmp(name, "burner-inserter") == 0) {
        return since_two ? 78 : 100;
    }
    const char *fast =
        "fast-inserter filter-inserter stack-inserter stack-filter-inserter bulk-inserter";
    if (word_index(fast, name) >= 0) {
        return 26;
    }
    return strcmp(name, "long-handed-inserter") == 0 ? 50 : strcmp(name, "inserter") == 0 ? 72 : 0;
}

/* Before 2.0 only the filter inserters have filters, and take nothing while none is set. */
static void read_filters(reader *reader, const json_t *entity, bb_arm *arm) {
    if (strstr(text_field(entity, "name"), "filter") == NULL &&
        !json_is_true(json_object_get(entity, "use_filters"))) {
        return;
    }
    const json_t *filters = json_object_get(entity, "filters");
    const char *kind = text_field(json_array_get(filters, 0), "name");
    arm->has_kind = strcmp(text_field(entity, "filter_mode"), "blacklist") != 0;
    if (arm->has_kind) {
        arm->kind = kind_index(reader->level, kind[0] != '\0' ? kind : "nothing");
    }
    if (json_array_size(filters) > (arm->has_kind ? 1 : 0)) {
        count_name(reader->simplified, arm->has_kind ? "an inserter keeps only its first filter"
                                                     : "an inserter's blacklist is ignored");
    }
}

/* An inserter's direction points at the tile that it takes from. Returns false for one that is off
 * the grid, or whose reach a mod has changed. */
static bool find_arm_ends(const reader *reader, const json_t *entity, bb_arm *arm) {
    error fault = {0};
    level scratch = {.error = &fault, .tile_count = 1};
    struct reader trial = *reader;
    trial.level = &scratch;
    const json_t *position = json_object_get(entity, "position");
    need_field(&scratch, position, "its position", "x");
    need_field(&scratch, position, "its position", "y");
    const int64_t x = cell_along(&scratch, real_field(&scratch, position, "x", 0), &trial.phase_x);
    const int64_t y = cell_along(&scratch, real_field(&scratch, position, "y", 0), &trial.phase_y);
    const point step = step_towards(read_facing(&trial, entity));
    const int32_t reach = starts_with(text_field(entity, "name"), "long") ? 2 : 1;
    arm->from_x = (int32_t)x + reach * step.x;
    arm->from_y = (int32_t)y + reach * step.y;
    arm->to_x = (int32_t)x - reach * step.x;
    arm->to_y = (int32_t)y - reach * step.y;
    return !failed(&fault) && json_object_get(entity, "pickup_position") == NULL &&
           json_object_get(entity, "drop_position") == NULL;
}

/* Returns false unless the entity is an inserter between two belts. */
static bool read_inserter(reader *reader, const belt_cells *cells, const json_t *entity) {
    level *level = reader->level;
    const char *name = text_field(entity, "name");
    bb_arm arm = {.every = swing_ticks(name, reader->directions == 16), .has_to = true};
    if (arm.every == 0 || !find_arm_ends(reader, entity, &arm) || !is_between_belts(cells, &arm)) {
        return false;
    }
    read_filters(reader, entity, &arm);
    count_name(reader->simplified, "an inserter moves one item at a time, at a fixed pace");
    if (has_circuit_settings(entity)) {
        count_name(reader->simplified, "an inserter with circuit settings always runs");
    }
    level->arms = must_reserve(level->arms, &level->arm_capacity, level->arm_count + 1, sizeof arm);
    level->arms[level->arm_count++] = arm;
    return true;
}

/* An inserter may be listed before its belts, so this follows the reading of them all. */
static void read_other_entities(reader *reader, const json_t *entities) {
    level *level = reader->level;
    belt_cells cells;
    const bb_tile *clash = belt_cells_init(&cells, level->tiles, level->tile_count);
    if (clash != NULL) {
        fail_at(level->error, level->place, "the belt at [%d, %d] overlaps another", clash->x,
                clash->y);
    }
    for (size_t i = 0; i < json_array_size(entities) && !failed(level->error); i++) {
        const json_t *entity = json_array_get(entities, i);
        const char *name = text_field(entity, "name");
        if (tile_named(name).type == BB_TILE_EMPTY && !read_inserter(reader, &cells, entity)) {
            count_name(reader->left_out, name[0] != '\0' ? name : "unnamed");
        }
    }
    belt_cells_free(&cells);
}

static void read_entities(const json_t *blueprint, level *level) {
    const json_t *entities = list_field(level, blueprint, "entities");
    const bool since_two = json_number_value(json_object_get(blueprint, "version")) >= 0x2p48;
    reader reader = {level, since_two ? 16 : 8, 0, 0, json_object(), json_object()};
    for (size_t i = 0; i < json_array_size(entities) && !failed(level->error); i++) {
        const json_t *entity = json_array_get(entities, i);
        const char *name = text_field(entity, "name");
        const bb_tile tile = tile_named(name);
        if (tile.type != BB_TILE_EMPTY) {
            read_belt(&reader, entity, tile);
        }
        if (failed(level->error)) {
            error_append(level->error, " (entity %zu, %s)", i + 1, name);
        }
    }
    read_other_entities(&reader, entities);
    if (!json_is_number(json_object_get(blueprint, "version"))) {
        level_note(level, "it gives no `version`, so directions are read as before 2.0: east is 2, "
                          "south 4 and west 6");
    }
    level_note_counts(level, "left out, as they are not modelled", reader.left_out);
    level_note_counts(level, "unlike in the game", reader.simplified);
}

static bool is_scenery(const char *name) {
    const char *kinds = "electric-pole substation lamp combinator wall gate display-panel roboport";
    bool found = name[0] == '\0';
    for (word kind; next_word(&kinds, &kind);) {
        found |= strstr(name, kind.text) != NULL;
    }
    return found;
}

static size_t count_arms(const json_t *blueprint) {
    level scratch = {.error = &(error){0}};
    read_entities(blueprint, &scratch);
    const size_t count = scratch.arm_count;
    level_free(&scratch);
    return count;
}

static void note_contents(level_part *part) {
    size_t inserters = 0;
    const json_t *entities = json_object_get(part->json, "entities");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        const char *name = text_field(json_array_get(entities, i), "name");
        const bool is_belt = tile_named(name).type != BB_TILE_EMPTY;
        part->has_belts |= is_belt;
        const bool is_inserter = swing_ticks(name, true) != 0;
        inserters += is_inserter;
        part->has_machines = part->has_machines || (!is_belt && !is_inserter && !is_scenery(name));
    }
    part->has_machines =
        part->has_machines || (inserters > 0 && count_arms(part->json) < inserters);
}

/* Planners, and whatever else a book holds, are passed over. */
static void find_parts_in_item(level_file *file, const json_t *item, const char *folder,
                               uint32_t depth, error *error) {
    const json_t *blueprint = json_object_get(item, "blueprint");
    const json_t *book = json_object_get(item, "blueprint_book");
    if (json_is_object(blueprint)) {
        note_contents(
            level_file_add_part(file, folder, text_field(blueprint, "label"), blueprint, error));
    } else if (depth > MAX_BOOK_DEPTH) {
        fail_at(error, file->place, "books may nest at most %d deep", MAX_BOOK_DEPTH);
    } else if (depth > 0 && text_field(book, "label")[0] != '\0') {
        folder = arena_format(&file->arena, "%s%.200s/", folder, text_field(book, "label"));
    }
    const json_t *items = json_object_get(book, "blueprints");
    for (size_t i = 0; i < json_array_size(items) && !failed(error); i++) {
        find_parts_in_item(file, json_array_get(items, i), folder, depth + 1, error);
    }
}

static void find_parts(level_file *file, error *error) {
    find_parts_in_item(file, file->json, "", 0, error);
    if (file->part_count == 0) {
        fail_at(error, file->place, "this holds no blueprint: it is a planner, or an empty book");
    }
}

static void read_blueprint(const level_file *file, const node *request, level *level) {
    const node *wanted = child(request, "blueprint");
    if (wanted == NULL && file->part_count > 1) {
        list_parts(file, level);
        fail_at(level->error, level->place,
                "this book has %zu blueprints; choose one of those above with --blueprint LABEL or "
                "--blueprint NUMBER",
                file->part_count);
        return;
    }
    const level_part *part = wanted ? choose_part(file, wanted, "blueprint", level) : file->parts;
    if (part == NULL) {
        return;
    }
    if (file->part_count > 1) {
        level->place.file =
            arena_format(&level->arena, "%s, blueprint `%.100s`", level->place.file, part->path);
    }
    level->lanes = 2;
    level->advice = "a blueprint gives only its belts, undergrounds, splitters and loaders, and "
                    "the inserters between them";
    read_entities(part->json, level);
}

const level_format factorio_format = {
    .name = "a Factorio blueprint",
    .keys = "blueprint",
    .problem = "transport",
    .find_parts = find_parts,
    .read = read_blueprint,
};
