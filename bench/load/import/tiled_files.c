#include "load/import/tiled_files.h"

#include "load/import/json_fields.h"
#include "util/number.h"
#include "yaml/fields.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define PROJECT_ENDING ".tiled-project"

enum {
    MAX_TILESETS = 1000,
    BYTE_WORK = 4, /* which holds the linked files to 268 MB in all */
};

/* Returns NULL on an error. `cause` is where the file is named. */
static const json_t *linked_json(tiled_files *files, const char *path, place cause) {
    level *level = files->level;
    if (json_object_get(files->linked, path) == NULL && !failed(level->error)) {
        level_file file = {0};
        if (open_linked_file(&file, path, cause, level->error) != NULL &&
            level_spend(level, cause, BYTE_WORK * file.size)) {
            json_object_set_nocheck(files->linked, path, file.json);
        }
        level_file_close(&file);
    }
    return json_object_get(files->linked, path);
}

/* Up to Tiled 1.1, JSON kept the tiles by id already, with their properties apart. */
static json_t *index_tiles(const json_t *tileset, level *level) {
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *index = json_is_object(tiles) ? json_deep_copy(tiles) : json_object();
    const json_t *list = json_is_object(tiles) ? NULL : list_field(level, tileset, "tiles");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *tile = json_array_get(list, i);
        const long long id = whole_field(level, tile, "id", 0);
        json_object_set(index, format_numeral("%lld", id).text, tile);
    }
    json_t *apart = list == NULL ? json_object_get(tileset, "tileproperties") : NULL;
    for (void *next = json_object_iter(apart); next; next = json_object_iter_next(apart, next)) {
        const char *id = json_object_iter_key(next);
        if (json_object_get(index, id) == NULL) {
            json_object_set_new(index, id, json_object());
        }
        json_object_set(json_object_get(index, id), "properties", json_object_iter_value(next));
    }
    return index;
}

/* `entry` is in the file `from`, and either is the tileset or names its file. */
static tileset read_tileset(tiled_files *files, const json_t *entry, const char *from,
                            bool is_needed) {
    level *level = files->level;
    const place outer = level_enter_file(level, from);
    tileset set = {entry, from, NULL, whole_field(level, entry, "firstgid", 1)};
    const char *source = text_field(entry, "source");
    if (source[0] != '\0') {
        set.file = path_beside(&level->arena, from, source);
        set.json = NULL;
        /* A name that starts with a colon is built into the editor. */
        if (file_exists(set.file) || (is_needed && source[0] != ':')) {
            set.json = linked_json(files, set.file, place_in(level, entry));
        } else {
            level_note(level, "the tileset %.300s is missing, so its tiles are plain squares",
                       set.file);
        }
    }
    level_enter_file(level, set.file);
    if (source[0] != '\0' && set.json != NULL && json_object_get(set.json, "layers") != NULL) {
        fail_at(level->error, level->place, "this is a map, but it is used as a tileset");
    }
    const numeral key = format_numeral("%p", (const void *)set.json);
    if (json_object_get(files->indexes, key.text) == NULL) {
        json_object_set_new(files->indexes, key.text, index_tiles(set.json, level));
    }
    set.tiles = json_object_get(files->indexes, key.text);
    level->place = outer;
    return set;
}

static void read_classes(tiled_files *files, const char *path, place cause) {
    const json_t *types = json_object_get(linked_json(files, path, cause), "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i);
        json_object_set(files->classes, text_field(type, "name"), json_object_get(type, "members"));
    }
}

static int is_project(const struct dirent *entry) {
    return entry->d_name[0] != '.' && ends_with(entry->d_name, PROJECT_ENDING);
}

/* A map does not name its project, so one is looked for in the map's folder. */
static void find_project(tiled_files *files) {
    level *level = files->level;
    const char *map = files->map->path;
    struct dirent **found = NULL;
    const int count = file_exists(map) ? scandir(path_beside(&level->arena, map, "."), &found,
                                                 is_project, alphasort)
                                       : 0;
    if (count == 1) {
        read_classes(files, path_beside(&level->arena, map, found[0]->d_name), level->place);
    } else if (count > 1) {
        level_note(level,
                   "its folder has %d projects, such as %s, so no class is read from them; choose "
                   "with --set import.project=FILE",
                   count, found[0]->d_name);
    }
    for (int i = 0; i < count; i++) {
        free(found[i]);
    }
    free((void *)found);
}

void tiled_files_open(tiled_files *files, const level_file *map, const node *project,
                      bool needs_tilesets, level *level) {
    *files = (tiled_files){level, map, NULL, 0, json_object(), json_object(), json_object()};
    const json_t *entries = list_field(level, map->json, "tilesets");
    if (json_array_size(entries) > MAX_TILESETS) {
        fail_at(level->error, level->place, "a map may have at most %d tilesets", MAX_TILESETS);
        return;
    }
    files->tilesets = arena_allocate(&level->arena, json_array_size(entries), sizeof(tileset));
    for (size_t i = 0; i < json_array_size(entries) && !failed(level->error); i++) {
        files->tilesets[files->tileset_count++] =
            read_tileset(files, json_array_get(entries, i), map->path, needs_tilesets);
    }
    if (project != NULL) {
        const char *name = as_text(level->error, project, "");
        read_classes(files, path_beside(&level->arena, map->path, name), project->place);
    } else {
        find_project(files);
    }
}

void tiled_files_close(tiled_files *files) {
    json_decref(files->linked);
    json_decref(files->indexes);
    json_decref(files->classes);
}

static used_tile tile_in(tileset set, uint32_t gid) {
    const long long id = (gid & GID_MASK) - set.first_gid;
    return (used_tile){gid, id, set, json_object_get(set.tiles, format_numeral("%lld", id).text)};
}

used_tile find_tile(const tiled_files *files, uint32_t gid) {
    tileset best = {.file = files->map->path};
    level_spend(files->level, files->level->place, files->tileset_count);
    for (size_t i = 0; i < files->tileset_count; i++) {
        const int64_t first = files->tilesets[i].first_gid;
        if (first <= (gid & GID_MASK) && first >= best.first_gid) {
            best = files->tilesets[i];
        }
    }
    return tile_in(best, gid);
}

/* With its flips, a gid is larger than whole_field allows. */
static uint32_t gid_field(level *level, const json_t *object) {
    const json_t *value = json_object_get(object, "gid");
    const char *written = json_is_number(value)
                              ? arena_format(&level->arena, "%.17g", json_number_value(value))
                              : text_field(object, "gid");
    return (uint32_t)read_integer(level->error, place_in(level, object), "gid", written, 0,
                                  UINT32_MAX);
}

/* JSON has the one member, where XML was read into a list. */
static const json_t *only_member(const json_t *template, const char *key, const char *list) {
    const json_t *member = json_object_get(template, key);
    return member != NULL ? member : json_array_get(json_object_get(template, list), 0);
}

/* A template numbers its tile by its own tileset, which the map may list under another number. */
static used_tile tile_of_template(tiled_files *files, const json_t *template, const char *path) {
    level *level = files->level;
    const json_t *entry = only_member(template, "tileset", "tilesets");
    const tileset set = read_tileset(files, entry, path, true);
    used_tile tile = tile_in(set, gid_field(level, only_member(template, "object", "objects")));
    tile.gid &= ~GID_MASK;
    level_spend(level, level->place, files->tileset_count);
    for (size_t i = 0; i < files->tileset_count; i++) {
        const tileset *known = &files->tilesets[i];
        if (strcmp(text_field(known->json, "name"), text_field(set.json, "name")) == 0) {
            tile.gid |= (uint32_t)(known->first_gid + tile.id) & GID_MASK;
            break;
        }
    }
    return tile;
}

used_object resolve_object(tiled_files *files, const json_t *object) {
    level *level = files->level;
    used_object used = {.json = object, .is_tile = json_object_get(object, "gid") != NULL};
    if (used.is_tile) {
        used.tile = find_tile(files, gid_field(level, object));
    }
    if (text_field(object, "template")[0] == '\0') {
        return used;
    }
    const char *path = path_beside(&level->arena, files->map->path, text_field(object, "template"));
    const json_t *template = linked_json(files, path, place_in(level, object));
    const place outer = level_enter_file(level, path);
    used.template = only_member(template, "object", "objects");
    used.template_file = path;
    if (!json_is_object(used.template)) {
        fail_at(level->error, level->place, "this is used as a template, but it has no object");
    } else if (!used.is_tile && json_object_get(used.template, "gid") != NULL) {
        used.is_tile = true;
        used.tile = tile_of_template(files, template, path);
    }
    level->place = outer;
    return used;
}
