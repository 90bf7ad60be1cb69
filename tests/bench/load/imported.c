#include "bench/load/imported.h"

#include "cli/problems.h"
#include "internal/geometry.h"
#include "internal/tiles.h"
#include "load/import/unpack.h"
#include "support/testing.h"

#include <beltbench/play.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void load_level(loaded *loaded, const char *path, const char *contents, const char *settings) {
    text bytes = {0};
    text_add(&bytes, contents);
    load_level_bytes(loaded, path, bytes, settings);
}

void load_level_bytes(loaded *loaded, const char *path, text bytes, const char *settings) {
    *loaded = (struct loaded){0};
    bool good = sweep_from_bytes(&loaded->sweep, all_problems(), path, path, bytes, &loaded->error);
    while (good && *settings != '\0') {
        const size_t length = strcspn(settings, ";");
        char *key = arena_copy(&loaded->sweep.arena, settings, length);
        char *equals = key + strcspn(key, "=");
        *equals = '\0';
        good = sweep_apply(&loaded->sweep, &(setting){key, equals + 1, "--set"}, &loaded->error);
        settings += length + (settings[length] == ';');
    }
    if (good) {
        sweep_build(&loaded->sweep, 0, &loaded->scenario, &loaded->error);
    }
}

void assert_tiles(const scenario *scenario, const char *wanted) {
    const bb_area area = bb_tile_bounds(scenario->tiles, scenario->tile_count);
    text picture = {0};
    text_format(&picture, "%d,%d", area.x, area.y);
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        text_add(&picture, y == area.y ? " " : "/");
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            const bb_tile *found = bb_find_tile(scenario->tiles, scenario->tile_count, x, y);
            const bb_tile tile = found != NULL ? *found : (bb_tile){0};
            text_append(&picture,
                        tile.type == BB_TILE_BELT ? &"^>v<"[tile.facing] : &".#?ios"[tile.type], 1);
        }
    }
    assert_string_equal(picture.bytes, wanted);
    text_free(&picture);
}

void assert_level(const char *contents, const char *settings, const char *wanted) {
    loaded level;
    load_level(&level, "level", contents, settings);
    assert_string_equal(level.error.message, "");
    assert_tiles(&level.scenario, wanted);
    unload(&level);
}

char pixel_at(const scenario *scenario, int32_t x, int32_t y) {
    const int64_t side = scenario->world.tile_pixels;
    const bb_tile *tile =
        bb_find_tile(scenario->tiles, scenario->tile_count, (int32_t)bb_floor_div(x, side),
                     (int32_t)bb_floor_div(y, side));
    if (tile == NULL) {
        return '.';
    }
    const uint8_t *pixels = scenario->world.play->shapes[tile->filter].pixels;
    return ".#="[pixels[(y - tile->y * side) * side + x - tile->x * side]];
}

void assert_pixels(const char *contents, const char *settings, const char *wanted) {
    enum {
        REACH = 32
    };
    text all = {0};
    text_format(&all, "problem=play;%s", settings);
    loaded level;
    load_level(&level, "level", contents, all.bytes);
    assert_string_equal(level.error.message, "");
    bb_cell_range used = {.min_x = REACH, .min_y = REACH, .max_x = -REACH, .max_y = -REACH};
    for (int32_t y = -REACH; y < REACH; y++) {
        for (int32_t x = -REACH; x < REACH; x++) {
            if (pixel_at(&level.scenario, x, y) != '.') {
                used.min_x = x < used.min_x ? x : used.min_x;
                used.min_y = y < used.min_y ? y : used.min_y;
                used.max_x = x > used.max_x ? x : used.max_x;
                used.max_y = y;
            }
        }
    }
    text_clear(&all);
    text_format(&all, "%d,%d", (int)used.min_x, (int)used.min_y);
    for (int64_t y = used.min_y; y <= used.max_y; y++) {
        text_add(&all, y == used.min_y ? " " : "/");
        for (int64_t x = used.min_x; x <= used.max_x; x++) {
            text_add_char(&all, pixel_at(&level.scenario, (int32_t)x, (int32_t)y));
        }
    }
    assert_string_equal(all.bytes, wanted);
    text_free(&all);
    unload(&level);
}

void assert_level_refused(const char *contents, const char *settings, const char *cause) {
    loaded level;
    load_level(&level, "level", contents, settings);
    unload(&level);
    if (strstr(level.error.message, cause) == NULL) {
        fail_msg("wanted \"%s\", got \"%s\"", cause, level.error.message);
    }
}

void add_base64(text *out, const void *bytes, size_t length) {
    const uint8_t *byte = bytes;
    for (size_t bit = 0; bit < 8 * length; bit += 6) {
        const uint32_t next = bit / 8 + 1 < length ? byte[bit / 8 + 1] : 0;
        const uint32_t pair = (uint32_t)byte[bit / 8] << 8 | next;
        text_add_char(out, BASE64_DIGITS[pair >> (10 - bit % 8) & 63]);
    }
    text_append(out, "==", (3 - length % 3) % 3);
}

void add_deflated_base64(text *out, const void *bytes, size_t length) {
    uLongf size = compressBound(length);
    Bytef *packed = must_allocate(size, 1);
    assert_int_equal(compress2(packed, &size, bytes, length, Z_BEST_SPEED), Z_OK);
    add_base64(out, packed, size);
    free(packed);
}

const char *quoted(const char *format, ...) {
    static text json;
    text_clear(&json);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&json, format, arguments);
    va_end(arguments);
    for (char *quote = json.bytes; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return json.bytes;
}
