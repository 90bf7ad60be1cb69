#include "yaml/fields.h"

#include "util/number.h"
#include "util/words.h"

#include <beltbench/world.h>

#include <ctype.h>
#include <string.h>

static const char *shape_of(const node *value) {
    if (value->kind != NODE_SCALAR) {
        return value->kind == NODE_LIST ? "a list" : "a map";
    }
    return node_is_null(value) ? "nothing" : "a single value";
}

static bool check_kind(error *error, const node *value, node_kind kind, const char *wanted) {
    if (value == NULL) {
        return false;
    }
    return (value->kind == kind && !node_is_null(value)) ||
           fail_at(error, value->place, "`%s` needs %s, but has %s", value->key, wanted,
                   shape_of(value));
}

static void fail_unknown_key(error *error, const node *map, const node *entry, const char *keys) {
    fail_at(error, entry->key_place, "unknown key `%.60s` in `%s`", entry->key, map->key);
    if (isdigit((unsigned char)entry->key[0]) && node_is_null(entry)) {
        error_append(error, "; write numbers without commas, as in 1000 or 0.5");
    } else if (strchr(entry->key, ':') != NULL) {
        error_append(error, "; put a space after the colon");
    } else {
        suggest_word(error, keys, entry->key);
    }
}

bool check_keys(error *error, const node *map, const char *keys) {
    if (!check_kind(error, map, NODE_MAP, "keys and values, as in {key: value}")) {
        return false;
    }
    for (size_t i = 0; i < map->count && !failed(error); i++) {
        const node *entry = map->children[i];
        if (word_index(keys, entry->key) < 0) {
            fail_unknown_key(error, map, entry, keys);
        } else if (child(map, entry->key) != entry) {
            fail_at(error, entry->key_place, "the key `%s` is repeated, in another letter case",
                    entry->key);
        }
    }
    return !failed(error);
}

const node *required(error *error, const node *map, const char *key) {
    const node *value = child(map, key);
    if (value == NULL && map != NULL) {
        fail_at(error, map->place, "`%s` needs the key `%s`",
                map->key[0] != '\0' ? map->key : "scenario", key);
    }
    return value;
}

size_t as_list(error *error, const node *list) {
    return check_kind(error, list, NODE_LIST, "a list, as in [a, b]") ? list->count : 0;
}

const char *as_text(error *error, const node *value, const char *fallback) {
    return check_kind(error, value, NODE_SCALAR, "text") ? value->text : fallback;
}

int32_t as_choice(error *error, const node *value, const char *words, int32_t fallback) {
    if (failed(error) || !check_kind(error, value, NODE_SCALAR, "a word")) {
        return fallback;
    }
    const int32_t index = read_choice(error, value->place, value->key, value->text, words);
    return index < 0 ? fallback : index;
}

bool as_boolean(error *error, const node *value, bool fallback) {
    return as_choice(error, value, "false true no yes 0 1", fallback) % 2 == 1;
}

int64_t as_integer(error *error, const node *value, int64_t fallback, int64_t low, int64_t high) {
    return check_kind(error, value, NODE_SCALAR, "a number")
               ? read_integer(error, value->place, value->key, value->text, low, high)
               : fallback;
}

double as_real(error *error, const node *value, double fallback, double low, double high) {
    return check_kind(error, value, NODE_SCALAR, "a number")
               ? read_real(error, value->place, value->key, value->text, low, high)
               : fallback;
}

int32_t as_length(error *error, const node *value, int32_t fallback) {
    as_real(error, value, 0, -BB_MAX_PIXELS, BB_MAX_PIXELS);
    if (value == NULL || failed(error)) {
        return fallback;
    }
    int64_t units = 0;
    parse_scaled(value->text, BB_UNITS_PER_PIXEL, &units);
    return (int32_t)units;
}

int32_t as_size(error *error, const node *value, int32_t fallback) {
    const int32_t units = as_length(error, value, fallback);
    if (value != NULL && units <= 0) {
        fail_at(error, value->place, "`%s` must be positive (at least 1/256 pixel), not %.60s",
                value->key, value->text);
        return 1;
    }
    return units;
}

bool check_tuple(error *error, const node *value, size_t count, const char *form) {
    return check_kind(error, value, NODE_LIST, form) &&
           (value->count == count ||
            fail_at(error, value->place, "`%s` needs %s, but has %zu values", value->key, form,
                    value->count));
}

static int32_t as_coordinate(error *error, const node *value) {
    return (int32_t)as_integer(error, value, 0, -BB_MAX_TILE_COORDINATE, BB_MAX_TILE_COORDINATE);
}

point as_cell(error *error, const node *value, point fallback) {
    if (!check_tuple(error, value, 2, "[x, y]")) {
        return fallback;
    }
    const int32_t x = as_coordinate(error, value->children[0]);
    return (point){x, as_coordinate(error, value->children[1])};
}

uint8_t as_speed(error *error, const node *value, uint8_t fallback) {
    if (value != NULL && !node_is_null(value) && isalpha((unsigned char)value->text[0])) {
        return (uint8_t)(8 * (1 + as_choice(error, value, "basic fast express turbo", 0)));
    }
    return (uint8_t)as_integer(error, value, fallback, 1, BB_MAX_BELT_SPEED);
}

const char *as_picture(error *error, const node *value) {
    if (value == NULL) {
        return "";
    }
    /* Inside quotes a written line break is folded to a space; only \n keeps rows apart. */
    const bool keeps_rows = value->style == STYLE_LITERAL ||
                            (value->style == STYLE_QUOTED && !strchr(value->text, ' '));
    if (value->kind != NODE_SCALAR || !keeps_rows) {
        fail_at(error, value->place,
                "write `%s: |` and then the rows, indented: without the `|`, YAML joins rows and "
                "drops those that start with #",
                value->key);
    } else if (value->stray_row.line > 0) {
        fail_at(error, value->stray_row,
                "this looks like a row of `%s`, but it is indented less than the first row, so "
                "YAML would drop it as a comment",
                value->key);
    }
    return failed(error) ? "" : value->text;
}

place picture_place(const node *picture, size_t row, size_t column) {
    if (picture->first_row.line == 0) {
        return picture->place;
    }
    return (place){picture->first_row.file, picture->first_row.line + (uint32_t)row,
                   picture->first_row.column + (uint32_t)column};
}
