#include "load/import/import.h"

#include "scenario/layout.h"
#include "util/bundle.h"
#include "util/console.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"
#include "yaml/text.h"

#include <string.h>

enum {
    /* Empty cells around walls, so that even a solid level has room for bodies. */
    WALL_MARGIN = 2,
    DEFAULT_BODIES = 2000,
    DEFAULT_TOP_SPEED_IN_TILES = 4,
};

typedef struct expansion {
    arena *arena;
    const node *root, *request;
    const problem *problem;
    level level;
} expansion;

const node *scenario_for_file(importer *importer, arena *arena) {
    const level_file *file = &importer->file;
    const place place = whole_file(arena_format(arena, "%s", file->place.file));
    const char *slash = strrchr(file->path, '/');
    node *name = node_scalar(arena, slash != NULL ? slash + 1 : file->path, place);
    name->style = STYLE_QUOTED;
    node *request = node_new(arena, NODE_MAP, place);
    node_add(arena, request, "file", name);
    node *root = node_new(arena, NODE_MAP, place);
    node_add(arena, root, "problem", node_scalar(arena, file->format->problem, place));
    node_add(arena, root, "import", request);
    importer->has_no_scenario = true;
    return root;
}

/* Returns NULL on an error. */
static const level_file *imported_file(importer *importer, const char *path, const node *request,
                                       error *error) {
    if (request->kind != NODE_MAP) {
        fail_at(error, request->place, "`import` needs keys and values, as in {file: game.p8}");
    }
    const node *name = required(error, request, "file");
    arena scratch = {0};
    const char *wanted = path_beside(&scratch, path, as_text(error, name, ""));
    level_file *file = &importer->file;
    if (!failed(error) && (file->format == NULL || strcmp(file->path, wanted) != 0)) {
        level_file_close(file);
        if (strcmp(wanted, "-") != 0 && !file_exists(wanted)) {
            fail_at(error, name->place, "there is no file %.300s", wanted);
        } else if (!level_file_open(file, wanted, error)) {
            level_file_close(file);
        } else if (file->format == NULL) {
            fail_at(error, name->place,
                    "%.300s is not a PICO-8 cart, a Factorio blueprint, a Tiled map or an LDtk "
                    "project",
                    wanted);
        }
    }
    arena_free(&scratch);
    return failed(error) ? NULL : file;
}

static bool uses_key(const expansion *expansion, const char *key) {
    return word_index(expansion->problem->keys, key) >= 0;
}

static bool needs_walls(const expansion *expansion) {
    return (expansion->problem->scenery & (1U << BB_TILE_WALL)) == 0;
}

static bool check_request(const expansion *expansion, const level_format *format, error *error) {
    const node *request = expansion->request;
    for (size_t i = 0; i < expansion->root->count; i++) {
        const node *rival = expansion->root->children[i];
        if (word_index("map legend origin generate", rival->key) >= 0) {
            fail_at(error, rival->key_place,
                    "`import` takes the place of `%s`; change the level with `tiles`", rival->key);
        }
    }
    const char *keys = arena_format(expansion->arena, "file %s", format->keys);
    for (size_t i = 0; i < request->count && !failed(error); i++) {
        const node *entry = request->children[i];
        if (word_index(keys, entry->key) < 0) {
            fail_at(error, entry->key_place, "unknown key `%.60s` in `import` for %s", entry->key,
                    format->name);
            suggest_word(error, keys, entry->key);
        }
    }
    return !failed(error) && check_keys(error, request, keys);
}

static void check_something_was_found(expansion *expansion) {
    level *level = &expansion->level;
    size_t walls = 0;
    for (size_t i = 0; i < level->tile_count; i++) {
        walls += level->tiles[i].type == BB_TILE_WALL;
    }
    const bool by_rule = needs_walls(expansion) && level->wall_rule != NULL;
    const char *rule = by_rule ? arena_format(&level->arena, " (%s)", level->wall_rule) : "";
    if (walls == (needs_walls(expansion) ? 0 : level->tile_count)) {
        fail_at(level->error, level->place, "found no %s%.300s, so nothing would be checked; %s",
                needs_walls(expansion) ? "walls" : "belts", rule, level->advice);
    } else if (by_rule) {
        level_note(level, "%s wall%s%s", format_grouped((int64_t)walls).text, walls == 1 ? "" : "s",
                   rule);
    }
}

static void add_number(const expansion *expansion, node *keys, const char *key, int64_t value) {
    const char *digits = arena_format(expansion->arena, "%lld", (long long)value);
    node_add(expansion->arena, keys, key, node_scalar(expansion->arena, digits, keys->place));
}

static void add_tile_size(const expansion *expansion, node *keys) {
    const level *level = &expansion->level;
    if (level->tile_width == 0 || child(expansion->root, "tile") != NULL) {
        return;
    }
    if (level->tile_width != level->tile_height || level->tile_width > BB_MAX_TILE_PIXELS) {
        fail_at(level->error, level->place,
                "its tiles are %lld by %lld pixels, but tiles here are square and at most %d; "
                "choose a size with --set tile=N",
                (long long)level->tile_width, (long long)level->tile_height, BB_MAX_TILE_PIXELS);
    }
    add_number(expansion, keys, "tile", level->tile_width);
}

/* Lays the scenario's own `tiles` over the level or, to clear their cells, empty ones. */
static void lay_listed_tiles(expansion *expansion, bool as_empty) {
    level *level = &expansion->level;
    const node *listed = child(expansion->root, "tiles");
    scenario holder_of_kinds = {0};
    for (size_t i = 0; i < as_list(level->error, listed) && !failed(level->error); i++) {
        const bb_tile tile = as_tile(&holder_of_kinds, listed->children[i], "at", level->error);
        level_put(level, tile.x, tile.y, as_empty ? (bb_tile){0} : tile);
    }
    scenario_free(&holder_of_kinds);
    level_sort_tiles(level);
}

static node *keys_of_level(expansion *expansion) {
    arena *arena = expansion->arena;
    level *level = &expansion->level;
    node *keys =
        node_new(arena, NODE_MAP, whole_file(arena_format(arena, "%s", level->place.file)));
    add_tile_size(expansion, keys);
    if (level->lanes != 0 && uses_key(expansion, "lanes")) {
        add_number(expansion, keys, "lanes", level->lanes);
    }
    lay_listed_tiles(expansion, true);
    if (!failed(level->error)) {
        add_layout_keys(arena, level, child(expansion->root, "tiles"),
                        needs_walls(expansion) ? WALL_MARGIN : 0, keys);
    }
    if (uses_key(expansion, "sources")) {
        lay_listed_tiles(expansion, false);
        add_open_end_keys(arena, level, keys);
    }
    return keys;
}

/* Returns `over`, with each key of `under` that it lacks. */
static const node *merged(arena *arena, const node *over, const node *under) {
    for (size_t i = 0; i < under->count; i++) {
        if (child(over, under->children[i]->key) == NULL) {
            over = node_with_key(arena, over, under->children[i]->key, under->children[i]);
        }
    }
    return over;
}

static const char *default_objects(const expansion *expansion, const node *keys) {
    if (uses_key(expansion, "items")) {
        return "items: {fill: 0.5}";
    }
    if (!needs_walls(expansion)) {
        return arena_format(expansion->arena, "bodies: {count: %d, on_belts: true}",
                            DEFAULT_BODIES);
    }
    const node *own = child(expansion->root, "tile");
    const int64_t tile = as_integer(expansion->level.error, own != NULL ? own : child(keys, "tile"),
                                    1, 1, BB_MAX_TILE_PIXELS);
    return arena_format(expansion->arena, "bodies: {count: %d, speed: {min: 0, max: %d}}",
                        DEFAULT_BODIES, (int)(DEFAULT_TOP_SPEED_IN_TILES * tile));
}

/* A setting such as bodies.count=500 changes the default group, and does not replace it. */
static const node *with_default_objects(const expansion *expansion, const node *keys) {
    arena *arena = expansion->arena;
    const node *defaults =
        read_yaml_value(arena, keys->place.file, default_objects(expansion, keys), &(error){0});
    const node *own = child(expansion->root, "bodies");
    const node *group = child(defaults, "bodies");
    if (own == NULL || group == NULL || own->kind != NODE_MAP || child(own, "x") != NULL) {
        return merged(arena, expansion->root, defaults);
    }
    if (child(own, "area") != NULL) {
        group = node_with_key(arena, group, "on_belts", NULL);
    }
    const node *speed = child(own, "speed");
    if (speed != NULL && speed->kind == NODE_MAP && child(group, "speed") != NULL) {
        own = node_with_key(arena, own, "speed", merged(arena, speed, child(group, "speed")));
    }
    return node_with_key(arena, expansion->root, "bodies", merged(arena, own, group));
}

static void say_notes(importer *importer, level *level) {
    if (importer->said == NULL) {
        importer->said = json_object();
    }
    for (size_t i = 0; i < level->note_count; i++) {
        const char *line =
            arena_format(&level->arena, "%s: %s", level->place.file, level->notes[i]);
        if (json_object_get(importer->said, line) == NULL) {
            count_name(importer->said, line);
            say("%s", line);
        }
    }
}

size_t list_blueprints(importer *importer, const char *path, const node *request,
                       const level_part **blueprints, error *error) {
    const level_file *file = imported_file(importer, path, request, error);
    if (file == NULL || file->format != &factorio_format) {
        return 0;
    }
    *blueprints = file->parts;
    if (child(request, "blueprint") == NULL) {
        return file->part_count;
    }
    level level = {.place = file->place, .error = error};
    *blueprints = choose_part(file, child(request, "blueprint"), "blueprint", &level);
    say_notes(importer, &level);
    level_free(&level);
    return *blueprints != NULL;
}

const node *expand_import(importer *importer, const problem *problem, arena *arena,
                          const char *path, const node *root, error *error) {
    expansion expansion = {arena, root, child(root, "import"), problem, .level.error = error};
    if (expansion.problem == NULL || !uses_key(&expansion, "map")) {
        return root; /* for the loader to refuse */
    }
    const level_file *file = imported_file(importer, path, expansion.request, error);
    if (file == NULL || !check_request(&expansion, file->format, error)) {
        return NULL;
    }
    level *level = &expansion.level;
    level->place = file->place;
    file->format->read(file, expansion.request, level);
    if (!failed(error)) {
        level_sort_tiles(level);
        check_something_was_found(&expansion);
    }
    if (level->lanes != 0 && child(root, "speed") != NULL && child(root, "tiles") == NULL) {
        level_note(level, "its belts keep their own speeds, whatever `speed` is");
    }
    if (!failed(error)) {
        const node *keys = keys_of_level(&expansion);
        root = importer->has_no_scenario ? with_default_objects(&expansion, keys) : root;
        root = node_with_key(arena, node_with_key(arena, root, "import", NULL), "tiles", NULL);
        root = merged(arena, root, keys);
    }
    if (!starts_with(file->path, BUNDLE_PREFIX)) {
        say_notes(importer, level);
    }
    level_free(level);
    return failed(error) ? NULL : root;
}

void importer_free(importer *importer) {
    level_file_close(&importer->file);
    json_decref(importer->said);
}
