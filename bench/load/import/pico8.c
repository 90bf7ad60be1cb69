/* Reads PICO-8 carts as text, .p8, or as a picture, .p8.png. */
#include "load/import/level_file.h"
#include "load/import/palette.h"
#include "yaml/fields.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    MAP_WIDTH = 128,
    OWN_ROWS = 32,
    ALL_ROWS = 64,
    SPRITES = 256,
    FLAGS = 8,
    SPRITE_PIXELS = 8,
};

/* The start of PICO-8's memory. The map's lower half is the sprite sheet's lower half. */
typedef struct cart {
    uint8_t sheet[ALL_ROWS * MAP_WIDTH];
    uint8_t map[OWN_ROWS * MAP_WIDTH];
    uint8_t flags[SPRITES];
} cart;

typedef struct section {
    const char *name;
    uint8_t *bytes;
    size_t rows, row_bytes;
    bool low_nibble_first;
    size_t rows_read;
} section;

static uint32_t hex_value(char digit) {
    return (uint32_t)(isdigit((unsigned char)digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

/* PICO-8 itself fills a short row with zeros, and drops the rows past a section's end. */
static void read_row(section *section, const char *row, size_t length, place place, error *error) {
    const size_t digits = strspn(row, "0123456789abcdefABCDEF");
    place.column = (uint32_t)digits + 1;
    if (section->rows_read == section->rows) {
        return;
    }
    if (digits < length) {
        fail_at(error, place, "%s holds only hexadecimal digits", section->name);
    } else if (length > 2 * section->row_bytes) {
        fail_at(error, place, "a row of %s has %zu digits, not %zu", section->name,
                2 * section->row_bytes, length);
    }
    uint8_t *bytes = section->bytes + section->rows_read++ * section->row_bytes;
    for (size_t i = 0; i < length && !failed(error); i++) {
        const bool is_low = (i % 2 == 0) == section->low_nibble_first;
        bytes[i / 2] |= (uint8_t)(hex_value(row[i]) << (is_low ? 0 : 4));
    }
}

static bool is_heading(const char *line, size_t length) {
    return length > 4 && starts_with(line, "__") && starts_with(line + length - 2, "__");
}

static void read_sections(const level_file *file, cart *cart, error *error) {
    section sections[] = {
        {"__gfx__", cart->sheet, 128, 64, true, 0},
        {"__map__", cart->map, OWN_ROWS, MAP_WIDTH, false, 0},
        {"__gff__", cart->flags, 2, 128, false, 0},
    };
    section *current = NULL;
    place place = file->place;
    const char *next = text_string(&file->bytes);
    for (const char *end = next + file->bytes.length; next < end && !failed(error);) {
        const char *line = next + strspn(next, " \t");
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((line_end != NULL ? line_end : end) - line);
        next = line_end != NULL ? line_end + 1 : end;
        place.line++;
        while (length > 0 && isblank((unsigned char)line[length - 1])) {
            length--;
        }
        if (is_heading(line, length)) {
            current = NULL;
            for (size_t i = 0; i < COUNT_OF(sections); i++) {
                current = strncasecmp(line, sections[i].name, length) == 0 ? &sections[i] : current;
            }
        } else if (current != NULL && length > 0) {
            read_row(current, line, length, place, error);
        }
    }
}

static uint8_t sprite_at(const cart *cart, size_t cell) {
    return cell < sizeof cart->map ? cart->map[cell] : cart->sheet[cell];
}

/* Reads one flag or a list of them. */
static uint8_t as_flags(const node *flag, error *error) {
    const bool is_list = flag != NULL && flag->kind == NODE_LIST;
    uint8_t mask = 0;
    for (size_t i = 0; i < (is_list ? flag->count : 1); i++) {
        const node *entry = is_list ? flag->children[i] : flag;
        mask |= (uint8_t)(1U << as_integer(error, entry, 0, 0, FLAGS - 1));
    }
    return mask;
}

/* Returns the flags that make a wall. */
static uint8_t read_flags(const node *request, level *level) {
    const node *flag = child(request, "flag");
    if (flag == NULL && child(request, "walls") != NULL) {
        level->wall_rule = "the sprites listed";
        return 0;
    }
    const uint8_t mask = as_flags(flag, level->error);
    level->wall_rule = child(request, "walls") ? "sprites listed or with" : "sprites with";
    const char *joint = " flag";
    for (uint32_t bit = 0; bit < FLAGS; bit++) {
        if ((mask & 1U << bit) != 0) {
            level->wall_rule = arena_format(&level->arena, "%s%s %u", level->wall_rule, joint, bit);
            joint = " or";
        }
    }
    return mask;
}

/* Says what the map does hold, for someone who has to choose other options. */
static const char *advice_for(const cart *cart, size_t cells, arena *arena) {
    json_t *flags = json_object();
    json_t *sprites = json_object();
    for (size_t cell = 0; cell < cells; cell++) {
        const uint8_t sprite = sprite_at(cart, cell);
        if (sprite != 0) {
            count_name(sprites, arena_format(arena, "%u", sprite));
        }
        for (uint32_t bit = 0; bit < FLAGS; bit++) {
            if ((cart->flags[sprite] & 1U << bit) != 0) {
                count_name(flags, arena_format(arena, "flag %u", bit));
            }
        }
    }
    const char *advice = "the map is empty";
    if (json_object_size(sprites) > 0) {
        advice = arena_format(
            arena, "%s%s; its commonest sprites, for import.walls or import.belts, are %s",
            json_object_size(flags) > 0 ? "for import.flag, the map's tiles have "
                                        : "no sprite in the map has any flag",
            counts_text(arena, flags, FLAGS), counts_text(arena, sprites, 8));
    }
    json_decref(flags);
    json_decref(sprites);
    return advice;
}

typedef struct cart_reader {
    level *level;
    palette palette;
} cart_reader;

static void draw_sprite(void *context, const grid_cell *cell) {
    cart_reader *reader = context;
    draw_meaning(reader->level, palette_meaning(&reader->palette, cell->value), cell);
}

static void read_palette(const cart *cart, const node *request, cart_reader *reader) {
    level *level = reader->level;
    palette_read(&reader->palette, request, level);
    const uint8_t walls = read_flags(request, level);
    const node *ledge_flag = child(request, "ledge_flag");
    const uint8_t ledges = ledge_flag != NULL ? as_flags(ledge_flag, level->error) : 0;
    for (uint32_t sprite = 0; sprite < SPRITES; sprite++) {
        if ((cart->flags[sprite] & (walls | ledges)) != 0) {
            palette_add_wall(&reader->palette, sprite);
        }
        if ((cart->flags[sprite] & ledges) != 0) {
            palette_add_ledge(&reader->palette, sprite);
        }
    }
    level->is_users_choice = child(request, "flag") != NULL || child(request, "walls") != NULL;
}

static void read_cart(const level_file *file, const node *request, level *level) {
    cart *cart = arena_allocate(&level->arena, 1, sizeof *cart);
    if (file->is_picture) {
        memcpy(cart, file->bytes.bytes, sizeof *cart);
    } else {
        read_sections(file, cart, level->error);
    }
    level->tile_width = level->tile_height = SPRITE_PIXELS;
    cart_reader reader = {level, {.highest = SPRITES - 1}};
    read_palette(cart, request, &reader);
    const node *shared = child(request, "shared");
    const size_t cells =
        as_boolean(level->error, shared, false) ? sizeof cart->sheet : sizeof cart->map;
    uint32_t *sprites = arena_allocate(&level->arena, sizeof cart->sheet, sizeof *sprites);
    size_t left_out = 0;
    for (size_t cell = 0; cell < sizeof cart->sheet; cell++) {
        sprites[cell] = sprite_at(cart, cell);
        left_out += cell >= cells &&
                    palette_meaning(&reader.palette, sprites[cell]).tile.type != BB_TILE_EMPTY;
    }
    grid_painter painter;
    grid_painter_init(&painter, level, &(layer){.path = "map"}, draw_sprite, &reader);
    paint_grid(&painter, sprites, (bb_box){0, 0, MAP_WIDTH, (int64_t)(cells / MAP_WIDTH)});
    grid_painter_free(&painter);
    if (left_out > 0 && shared == NULL) {
        level_note(level,
                   "rows 32 to 63 may be sprites, and are left out; as map they would add %zu "
                   "tiles (--set import.shared=true)",
                   left_out);
    }
    level->advice = advice_for(cart, cells, &level->arena);
    palette_free(&reader.palette);
}

const level_format pico8_format = {
    .name = "a PICO-8 cart",
    .keys = "flag ledge_flag shared " PALETTE_KEYS,
    .problem = "tunnel",
    .read = read_cart,
};
