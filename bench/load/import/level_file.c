#include "load/import/level_file.h"

#include "load/import/json_fields.h"

#include <string.h>
#include <strings.h>

#define BLANKS " \t\n"
#define CART_HEADER "pico-8 cartridge"

bool has_level_ending(const char *path) {
    static const char *const endings[] = {".p8", ".p8.png", ".tmx", ".tmj", ".ldtk", ".blueprint"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        found |= ends_with(path, endings[i]);
    }
    return found;
}

static const level_format *format_of_json(const json_t *root) {
    if (json_object_get(root, "blueprint") || json_object_get(root, "blueprint_book")) {
        return &factorio_format;
    }
    if (json_object_get(root, "tilewidth") || json_object_get(root, "orientation") ||
        strcmp(text_field(root, "type"), "template") == 0) {
        return &tiled_format;
    }
    const bool is_ldtk = json_object_get(root, "levels") || json_object_get(root, "worlds") ||
                         json_object_get(root, "layerInstances");
    return is_ldtk ? &ldtk_format : NULL;
}

/* A Tiled world only lays out maps that are kept in other files. */
static void refuse_world(const level_file *file, error *error) {
    enum {
        MOST_NAMED = 12
    };
    fail_at(error, file->place,
            "this is a Tiled world, which only lays out maps; give one of them");
    const json_t *maps = json_object_get(file->json, "maps");
    const json_t *patterns = json_object_get(file->json, "patterns");
    const size_t listed = json_array_size(maps);
    const size_t count = listed + json_array_size(patterns);
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        error_append(error, "%s%s%.60s", i == 0 ? ": " : ", ",
                     i < listed ? "" : "any that matches ",
                     i < listed ? text_field(json_array_get(maps, i), "fileName")
                                : text_field(json_array_get(patterns, i - listed), "regexp"));
    }
    if (count > MOST_NAMED) {
        error_append(error, " and %zu more", count - MOST_NAMED);
    }
}

/* A scenario may start with a brace too, and need not be JSON. */
static void parse_braces(level_file *file, error *error) {
    const char *source = text_string(&file->bytes);
    const bool may_be_scenario = strstr(source, "problem") != NULL && !has_level_ending(file->path);
    file->json =
        parse_json(&file->bytes, file->place, true, may_be_scenario ? &(struct error){0} : error);
    file->format = format_of_json(file->json);
    if (file->format == NULL && json_object_get(file->json, "problem") == NULL &&
        (json_object_get(file->json, "maps") || json_object_get(file->json, "patterns"))) {
        refuse_world(file, error);
    }
}

static void recognise(level_file *file, error *error) {
    const char *source = text_string(&file->bytes);
    const char *start = source + strspn(source, BLANKS);
    const char *blueprint = find_blueprint_string(source);
    if (strncasecmp(start, CART_HEADER, strlen(CART_HEADER)) == 0) {
        file->format = &pico8_format;
    } else if (*start == '{') {
        parse_braces(file, error);
    } else if (*start == '<') {
        file->json = parse_tiled_xml(&file->bytes, file->place, error);
        file->format = &tiled_format;
    } else if (blueprint != NULL) {
        file->json = parse_blueprint_string(file, blueprint, error);
        file->format = &factorio_format;
    } else if (ends_with(file->path, ".p8.png")) {
        fail_at(error, file->place, "this is no PNG: it lacks the signature at byte 0");
    } else if (ends_with(file->path, ".p8")) {
        fail_at(error, file->place, "a cart starts with the line `" CART_HEADER "`");
    } else if (has_level_ending(file->path)) {
        fail_at(error, file->place, "%s",
                *start == '\0' ? "the file is empty"
                               : "this is no level: it starts with neither XML, JSON nor the `0e` "
                                 "of a blueprint string");
    }
}

static bool check_is_text(const level_file *file, error *error) {
    const char *start = text_string(&file->bytes);
    if (starts_with(start, "PK\x03\x04") || starts_with(start, "\x1F\x8B")) {
        return fail_at(error, file->place, "this is a compressed archive, not text; unpack it");
    }
    return !starts_with(start, "{\\rtf") ||
           fail_at(error, file->place, "this is rich text; save it as plain text");
}

bool level_file_parse(level_file *file, const char *path, text bytes, error *error) {
    json_setup();
    *file = (level_file){.bytes = bytes, .size = bytes.length};
    file->path = arena_format(&file->arena, "%s", path);
    file->place = whole_file(shown_path(file->path));
    if (!failed(error) && starts_with(text_string(&bytes), "\x89PNG")) {
        file->format = &pico8_format;
        file->is_picture = true;
        decode_cart_picture(&file->bytes, file->place, error);
        return !failed(error);
    }
    if (failed(error) || !check_is_text(file, error) ||
        !decode_text(file->place.file, &file->bytes, error)) {
        return false;
    }
    if (!ends_with(path, ".yaml") && !ends_with(path, ".yml")) {
        recognise(file, error);
    }
    if (file->format != NULL && file->json != NULL) {
        text_free(&file->bytes);
    }
    if (!failed(error) && file->format != NULL && file->format->find_parts != NULL) {
        file->format->find_parts(file, error);
    }
    return !failed(error);
}

bool level_file_open(level_file *file, const char *path, error *error) {
    text bytes = {0};
    read_file(path, MAX_LEVEL_BYTES, &bytes, error);
    return level_file_parse(file, path, bytes, error);
}

const json_t *open_linked_file(level_file *file, const char *path, place cause, error *error) {
    if (!file_exists(path) || is_device_or_pipe(path)) {
        fail_at(error, cause, "it needs the file %.300s, which is missing", path);
    } else if (level_file_open(file, path, error) && file->json == NULL) {
        fail_at(error, file->place, "this is neither XML nor JSON");
    }
    return file->json;
}

void level_file_close(level_file *file) {
    json_decref(file->json);
    text_free(&file->bytes);
    arena_free(&file->arena);
    *file = (level_file){0};
}
