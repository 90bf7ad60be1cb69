#include "load/import/import.h"

#include "load/import/cell_shapes.h"
#include "load/import/default_objects.h"
#include "scenario/layout.h"
#include "util/bundle.h"
#include "util/console.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <string.h>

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

/* Lists the layers and tiles, for a user who has to choose among them. */
static void list_choices(expansion *expansion, const level_file *file) {
    level *level = &expansion->level;
    error *kept = level->error;
    error ignored = {0};
    level->error = &ignored;
    level->cell_count = 0;
    if (file->format->list_choices != NULL) {
        file->format->list_choices(file, expansion->request, level);
    }
    level->error = kept;
}

static void note_walls(level *level, size_t walls, const char *rule) {
    size_t shaped = 0;
    for (size_t i = 0; i < level->tile_count; i++) {
        shaped += level->tiles[i].type == BB_TILE_WALL && level->tiles[i].filter != WHOLE_CELL;
    }
    level_note(level, "%s wall%s%s", format_grouped((int64_t)walls).text, walls == 1 ? "" : "s",
               rule);
    if (shaped > 0 && !level->keeps_shapes) {
        level_note(level,
                   "squared off the slopes, ledges and other shapes in %s of them, since walls "
                   "are whole tiles here; --set problem=play keeps them",
                   format_grouped((int64_t)shaped).text);
    }
}

static void check_what_was_found(expansion *expansion, const level_file *file) {
    level *level = &expansion->level;
    const bool wants_walls = needs_walls(expansion->problem);
    size_t walls = 0;
    for (size_t i = 0; i < level->tile_count; i++) {
        walls += level->tiles[i].type == BB_TILE_WALL;
    }
    const bool by_rule = wants_walls && level->wall_rule != NULL;
    const char *rule = by_rule ? arena_format(&level->arena, " (%s)", level->wall_rule) : "";
    if (walls == (wants_walls ? 0 : level->tile_count)) {
        fail_at(level->error, level->place, "found no %s%.300s, so nothing would be checked; %s",
                wants_walls ? "walls" : "belts", rule, level->advice);
    } else if (by_rule && !level->is_users_choice && child(expansion->root, "tiles") == NULL &&
               level_is_one_block(level)) {
        fail_at(level->error, level->place,
                "every cell would be a wall%.300s, which leaves no room for a body; %s", rule,
                level->advice);
    } else if (by_rule) {
        note_walls(level, walls, rule);
    }
    if (failed(level->error)) {
        list_choices(expansion, file);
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
    scenario holder_of_kinds = {.problem = expansion->problem};
    for (size_t i = 0; i < as_list(level->error, listed) && !failed(level->error); i++) {
        const node *entry = listed->children[i];
        if (!as_empty) {
            const bb_tile tile = as_tile(&holder_of_kinds, entry, "at", level->error);
            level_put(level, tile.x, tile.y, tile);
        } else if (child(entry, "at") != NULL) {
            const point at = as_cell(level->error, child(entry, "at"), (point){0});
            level_put(level, at.x, at.y, (bb_tile){0});
        }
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
                        needs_walls(expansion->problem) ? WALL_MARGIN : 0, keys);
    }
    if (uses_key(expansion, "sources")) {
        lay_listed_tiles(expansion, false);
        add_fixture_keys(arena, level, keys);
    }
    return keys;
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
    level->keeps_shapes = problem->wall_shapes != NULL;
    level->tile_pixels = as_integer(error, child(root, "tile"), 0, 1, BB_MAX_TILE_PIXELS);
    file->format->read(file, expansion.request, level);
    if (!failed(error)) {
        level_sort_tiles(level);
    }
    if (!failed(error)) {
        check_what_was_found(&expansion, file);
    }
    if (level->lanes != 0 && child(root, "speed") != NULL && child(root, "tiles") == NULL) {
        level_note(level, "its belts keep their own speeds, whatever `speed` is");
    }
    if (!failed(error)) {
        const node *keys = keys_of_level(&expansion);
        if (importer->has_no_scenario) {
            root = with_default_objects(arena, problem, root, level, keys->place.file);
        }
        root = node_with_key(arena, node_with_key(arena, root, "import", NULL), "tiles", NULL);
        root = merged_keys(arena, root, keys);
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
