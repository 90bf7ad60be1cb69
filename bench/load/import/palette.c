#include "load/import/palette.h"

#include "scenario/layout.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PLAIN_WALL = 0, /* the first of the meanings */
    MAX_LISTED_NUMBERS = 1000000,
};

/* One entry of a key: the numbers as written, and what to give them in which map. */
typedef struct listing {
    const char *key, *written;
    place place;
    bb_cell_map *map;
    uint32_t meaning;
} listing;

static void put_span(palette *palette, const listing *entry, int64_t low, int64_t high,
                     error *error) {
    palette->listed += (size_t)(high - low + 1);
    if (palette->listed > MAX_LISTED_NUMBERS) {
        fail_at(error, entry->place, "the keys of `import` may list at most %s numbers",
                format_grouped(MAX_LISTED_NUMBERS).text);
    }
    for (int64_t value = low; value <= high && !failed(error); value++) {
        exit_unless_allocated(bb_cell_map_put(entry->map, (uint64_t)value, entry->meaning));
    }
}

static void put_named(palette *palette, const listing *entry, error *error) {
    text names = {0};
    bool found = false;
    for (size_t i = 0; i < palette->name_count; i++) {
        const value_name *known = &palette->names[i];
        if (strcasecmp(known->name, entry->written) == 0) {
            put_span(palette, entry, known->value, known->value, error);
            found = true;
        }
        if (i == 0 || known->name != known[-1].name) {
            text_format(&names, " %s", known->name);
        }
    }
    if (!found && !failed(error)) {
        fail_at(error, entry->place, "the layer has no value called `%.60s`", entry->written);
        suggest_word(error, text_string(&names), entry->written);
    }
    text_free(&names);
}

/* Reads a number, a range such as "16-31", or a name. */
static void put_listed(palette *palette, const listing *entry, error *error) {
    const char *written = entry->written;
    if (palette->name_count > 0 && !isdigit((unsigned char)written[0])) {
        put_named(palette, entry, error);
        return;
    }
    const char *dash = written[0] != '\0' ? strchr(written + 1, '-') : NULL;
    text first = {0};
    text_append(&first, written, dash != NULL ? (size_t)(dash - written) : strlen(written));
    const int64_t most = palette->highest;
    const int64_t low = read_integer(error, entry->place, entry->key, first.bytes, 0, most);
    text_free(&first);
    put_span(palette, entry, low,
             dash != NULL ? read_integer(error, entry->place, entry->key, dash + 1, low, most)
                          : low,
             error);
}

static uint32_t add_meaning(palette *palette, meaning meaning) {
    palette->meanings = must_reserve(palette->meanings, &palette->meaning_capacity,
                                     palette->meaning_count + 1, sizeof meaning);
    palette->meanings[palette->meaning_count] = meaning;
    return (uint32_t)palette->meaning_count++;
}

/* Reads one number, or a list of them. */
static void read_numbers(palette *palette, const node *value, bb_cell_map *map, error *error) {
    const bool is_list = value != NULL && value->kind == NODE_LIST;
    for (size_t i = 0; value != NULL && i < (is_list ? value->count : 1); i++) {
        const node *entry = is_list ? value->children[i] : value;
        const char *written = as_text(error, entry, "0");
        put_listed(palette, &(listing){value->key, written, entry->place, map, PLAIN_WALL}, error);
    }
}

typedef meaning (*meaning_reader)(const node *entry, const level *level);

static meaning read_belt(const node *entry, const level *level) {
    error *error = level->error;
    const node *facing = entry;
    if (entry->kind == NODE_MAP && check_keys(error, entry, "type facing speed")) {
        as_choice(error, child(entry, "type"), "belt", 0);
        facing = required(error, entry, "facing");
    }
    bb_tile belt = {.type = BB_TILE_BELT};
    belt.facing = (uint8_t)as_choice(error, facing, FACING_WORDS, 0);
    belt.speed = as_speed(error, child(entry, "speed"), 0);
    return (meaning){.tile = belt};
}

static meaning read_slope(const node *entry, const level *level) {
    error *error = level->error;
    meaning slope = {.tile.type = BB_TILE_WALL, .is_slope = true};
    const double full = (double)level->tile_height;
    if (entry->kind != NODE_LIST) {
        slope.left = as_choice(error, entry, "rising falling / \\", 0) % 2;
        slope.right = 1 - slope.left;
    } else if (check_tuple(error, entry, 2, "[left, right], the floor's heights in pixels")) {
        slope.left = as_real(error, entry->children[0], 0, 0, full) / full;
        slope.right = as_real(error, entry->children[1], 0, 0, full) / full;
    }
    if (slope.left + slope.right == 0) {
        fail_at(error, entry->place, "a slope needs a height above 0 at one side");
    }
    return slope;
}

static void read_meanings(palette *palette, const node *map, meaning_reader read, const char *form,
                          const level *level) {
    if (map != NULL && map->kind != NODE_MAP) {
        fail_at(level->error, map->place, "`%s` needs numbers and their %s", map->key, form);
    }
    for (size_t i = 0; map != NULL && i < map->count && !failed(level->error); i++) {
        const node *entry = map->children[i];
        const listing listed = {map->key, entry->key, entry->key_place, &palette->by_value,
                                add_meaning(palette, read(entry, level))};
        put_listed(palette, &listed, level->error);
    }
}

void palette_read(palette *palette, const node *request, level *level) {
    start_cell_map(&palette->by_value);
    start_cell_map(&palette->ledges);
    add_meaning(palette, (meaning){.tile.type = BB_TILE_WALL});
    read_numbers(palette, child(request, "walls"), &palette->by_value, level->error);
    read_numbers(palette, child(request, "ledges"), &palette->by_value, level->error);
    read_numbers(palette, child(request, "ledges"), &palette->ledges, level->error);
    read_meanings(palette, child(request, "slopes"), read_slope,
                  "slopes, as in {7: rising, 8: falling, 9: [0, 4]}", level);
    read_meanings(palette, child(request, "belts"), read_belt,
                  "facings, as in {12: east, 13: west}", level);
}

void palette_free(palette *palette) {
    bb_cell_map_free(&palette->by_value);
    bb_cell_map_free(&palette->ledges);
    free(palette->meanings);
}

void palette_add_wall(palette *palette, uint32_t value) {
    if (bb_cell_map_get(&palette->by_value, value) == BB_NO_INDEX) {
        exit_unless_allocated(bb_cell_map_put(&palette->by_value, value, PLAIN_WALL));
    }
}

void palette_add_ledge(palette *palette, uint32_t value) {
    exit_unless_allocated(bb_cell_map_put(&palette->ledges, value, PLAIN_WALL));
}

meaning palette_meaning(const palette *palette, uint32_t value) {
    const uint32_t listed = bb_cell_map_get(&palette->by_value, value);
    if (listed == BB_NO_INDEX && (!palette->rest_are_walls || value == 0)) {
        return (meaning){0};
    }
    meaning found = palette->meanings[listed != BB_NO_INDEX ? listed : PLAIN_WALL];
    found.is_ledge = bb_cell_map_get(&palette->ledges, value) != BB_NO_INDEX;
    return found;
}

void draw_wall(level *level, meaning meaning, vertex size, transform placing) {
    vertex corners[] = {{0, meaning.is_slope ? size.y * (1 - meaning.left) : 0},
                        {size.x, meaning.is_slope ? size.y * (1 - meaning.right) : 0},
                        size,
                        {0, size.y}};
    outline wall = {corners, COUNT_OF(corners), false, meaning.is_ledge, level->place};
    transform_outline(&wall, placing);
    draw_outline(level, &wall);
}

void draw_meaning(level *level, meaning meaning, const grid_cell *cell) {
    if (meaning.tile.type == BB_TILE_WALL) {
        draw_wall(level, meaning, (vertex){(double)level->tile_width, (double)level->tile_height},
                  moved_by(cell->corner.x, cell->corner.y));
    } else if (meaning.tile.type != BB_TILE_EMPTY) {
        level_put(level, cell->x, cell->y, meaning.tile);
    }
}
