#include "load/import/palette.h"

#include "scenario/layout.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A meaning is WALL, or a belt's speed times four plus its facing. */
enum {
    WALL = 1 << 16,
    MAX_LISTED_NUMBERS = 1000000,
};

typedef struct span {
    uint32_t low, high;
} span;

static uint32_t named_value(const palette *palette, const char *name, place place, error *error) {
    text names = {0};
    for (size_t i = 0; i < palette->name_count; i++) {
        if (strcasecmp(palette->names[i].name, name) == 0) {
            text_free(&names);
            return palette->names[i].value;
        }
        text_format(&names, " %s", palette->names[i].name);
    }
    if (!failed(error)) {
        fail_at(error, place, "the layer has no value called `%.60s`", name);
        suggest_word(error, text_string(&names), name);
    }
    text_free(&names);
    return 0;
}

/* Reads a number, a range such as "16-31", or a name. */
static span read_span(const palette *palette, const char *written, const char *subject, place place,
                      error *error) {
    if (palette->name_count > 0 && !isdigit((unsigned char)written[0])) {
        const uint32_t value = named_value(palette, written, place, error);
        return (span){value, value};
    }
    const char *dash = written[0] != '\0' ? strchr(written + 1, '-') : NULL;
    text first = {0};
    text_append(&first, written, dash != NULL ? (size_t)(dash - written) : strlen(written));
    const int64_t low = read_integer(error, place, subject, first.bytes, 0, palette->highest);
    text_free(&first);
    const int64_t high =
        dash != NULL ? read_integer(error, place, subject, dash + 1, low, palette->highest) : low;
    return (span){(uint32_t)low, (uint32_t)high};
}

static void put(palette *palette, uint32_t value, uint32_t meaning) {
    exit_unless_allocated(bb_cell_map_put(&palette->meanings, value, meaning));
}

static void put_span(palette *palette, span values, uint32_t meaning, place place, error *error) {
    palette->listed += (size_t)values.high - values.low + 1;
    if (palette->listed > MAX_LISTED_NUMBERS) {
        fail_at(error, place, "`walls` and `belts` may list at most %s numbers",
                format_grouped(MAX_LISTED_NUMBERS).text);
    }
    for (uint32_t value = values.low; value <= values.high && !failed(error); value++) {
        put(palette, value, meaning);
    }
}

static void read_wall(palette *palette, const node *entry, error *error) {
    const char *written = as_text(error, entry, "0");
    put_span(palette, read_span(palette, written, "walls", entry->place, error), WALL, entry->place,
             error);
}

static void read_belt(palette *palette, const node *entry, error *error) {
    const node *facing = entry;
    if (entry->kind == NODE_MAP && check_keys(error, entry, "type facing speed")) {
        as_choice(error, child(entry, "type"), "belt", 0);
        facing = required(error, entry, "facing");
    }
    const uint32_t meaning = (uint32_t)as_choice(error, facing, FACING_WORDS, 0) +
                             4U * as_speed(error, child(entry, "speed"), 0);
    put_span(palette, read_span(palette, entry->key, "belts", entry->key_place, error), meaning,
             entry->key_place, error);
}

void palette_read(palette *palette, const node *request, error *error) {
    const bb_allocator allocator = bb_default_allocator();
    exit_unless_allocated(bb_cell_map_init(&palette->meanings, &allocator, 0));
    const node *walls = child(request, "walls");
    if (walls != NULL && walls->kind != NODE_LIST) {
        read_wall(palette, walls, error);
    }
    for (size_t i = 0; walls != NULL && i < walls->count; i++) {
        read_wall(palette, walls->children[i], error);
    }
    const node *belts = child(request, "belts");
    if (belts != NULL && belts->kind != NODE_MAP) {
        fail_at(error, belts->place,
                "`belts` needs numbers and their facings, as in {12: east, 13: west}");
    }
    for (size_t i = 0; belts != NULL && i < belts->count; i++) {
        read_belt(palette, belts->children[i], error);
    }
}

void palette_free(palette *palette) {
    bb_cell_map_free(&palette->meanings);
}

void palette_add_wall(palette *palette, uint32_t value) {
    if (bb_cell_map_get(&palette->meanings, value) == BB_NO_INDEX) {
        put(palette, value, WALL);
    }
}

bb_tile palette_tile(const palette *palette, uint32_t value) {
    const uint32_t meaning = bb_cell_map_get(&palette->meanings, value);
    if (meaning < WALL) {
        return (bb_tile){
            .type = BB_TILE_BELT, .facing = meaning % 4, .speed = (uint8_t)(meaning / 4)};
    }
    const bool is_wall = meaning == WALL || (palette->rest_are_walls && value != 0);
    return (bb_tile){.type = is_wall ? BB_TILE_WALL : BB_TILE_EMPTY};
}
