/* Turns a level into the scenario keys that a person would have written for it. */
#include "load/import/level.h"

#include "internal/geometry.h"
#include "internal/tiles.h"
#include "load/import/belt_cells.h"
#include "load/import/cell_shapes.h"
#include "scenario/layout.h"
#include "util/number.h"
#include "util/words.h"

#include <stdlib.h>
#include <string.h>

#define ARROWS "^>v<" /* in the order of bb_facing */
#define LETTERS "abcdefghijklmnopqrstuwxyzABCDEFGHIJKLMNOPQRTUVWYZ0123456789"

enum {
    /* A map is used unless it would be both large and nearly all empty. */
    SMALL_MAP_CELLS = 1 << 16,
    MOST_CELLS_A_TILE = 200,
    MAX_MAP_CELLS = 60000000,
    MAX_LISTED_TILES = 500000,
};

typedef struct writer {
    arena *arena;
    const level *level;
    place place;
    node *legend, *tiles;
    bb_tile lettered[sizeof LETTERS - 1]; /* what each letter in use stands for, at [0, 0] */
    size_t letter_count;
    uint8_t arrow_speed;
    struct written_shape *shapes; /* by number; NULL if every wall is written as a whole tile */
} writer;

/* A shape has a character in every map, or else a value for its entries. */
typedef struct written_shape {
    char character;
    const node *value;
} written_shape;

static const written_shape *shape_of(const writer *writer, const bb_tile *wall) {
    static const written_shape whole = {'#', NULL};
    if (writer->shapes == NULL || wall->filter == WHOLE_CELL) {
        return &whole;
    }
    written_shape *shape = &writer->shapes[wall->filter];
    if (shape->value == NULL) {
        shape->character = shape_character(writer->level, wall->filter);
        shape->value = shape_value(writer->arena, writer->level, wall->filter, writer->place);
    }
    return shape;
}

static node *new_list(const writer *writer, const char *key) {
    node *list = node_new(writer->arena, NODE_LIST, writer->place);
    list->key = key;
    return list;
}

/* node_add copies its value, so these need not be in the arena. */
static void add_text(const writer *writer, node *parent, const char *key, const char *value) {
    const node scalar = {.style = STYLE_QUOTED,
                         .place = writer->place,
                         .key_place = writer->place,
                         .text = arena_copy(writer->arena, value, strlen(value))};
    node_add(writer->arena, parent, key, &scalar);
}

static void add_number(const writer *writer, node *parent, const char *key, int32_t value) {
    add_text(writer, parent, key, format_numeral("%d", value).text);
}

static void add_cell(const writer *writer, node *parent, const char *key, point cell) {
    node *pair = new_list(writer, key);
    add_number(writer, pair, NULL, cell.x);
    add_number(writer, pair, NULL, cell.y);
    node_add(writer->arena, parent, key, pair);
}

static void add_side(const writer *writer, node *entry, const char *key, uint8_t side) {
    if (side != BB_CENTER) {
        add_text(writer, entry, key, side == BB_LEFT ? "left" : "right");
    }
}

static node *tile_entry(const writer *writer, const bb_tile *tile, bool with_cell) {
    node *entry = node_new(writer->arena, NODE_MAP, writer->place);
    if (with_cell) {
        add_cell(writer, entry, "at", (point){tile->x, tile->y});
    }
    add_text(writer, entry, "type", word_at(TILE_TYPE_WORDS, tile->type).text);
    const node *shape = tile->type == BB_TILE_WALL ? shape_of(writer, tile)->value : NULL;
    if (shape != NULL) {
        node_add(writer->arena, entry, shape->key, shape);
    }
    if (tile->type >= BB_TILE_BELT) {
        add_text(writer, entry, "facing", word_at(FACING_WORDS, tile->facing).text);
    }
    if (tile->speed != 0) {
        add_number(writer, entry, "speed", tile->speed);
    }
    add_side(writer, entry, "input_priority", tile->input_priority);
    add_side(writer, entry, "output_priority", tile->output_priority);
    if (tile->has_filter) {
        add_text(writer, entry, "filter", writer->level->kinds[tile->filter]);
    }
    return entry;
}

static void define(const writer *writer, char character, const bb_tile *tile) {
    const char key[] = {character, '\0'};
    node_add(writer->arena, writer->legend, key, tile_entry(writer, tile, false));
}

/* Makes the map's arrows stand for the commonest speed of belt. */
static void define_arrows(writer *writer) {
    size_t belts[BB_MAX_BELT_SPEED + 1] = {0};
    for (size_t i = 0; i < writer->level->tile_count; i++) {
        const bb_tile *tile = &writer->level->tiles[i];
        belts[tile->speed] += tile->type == BB_TILE_BELT;
        if (belts[tile->speed] > belts[writer->arrow_speed]) {
            writer->arrow_speed = tile->speed;
        }
    }
    for (uint8_t facing = 0; facing < 4 && writer->arrow_speed != 0; facing++) {
        define(writer, ARROWS[facing],
               &(bb_tile){.type = BB_TILE_BELT, .facing = facing, .speed = writer->arrow_speed});
    }
}

static bool is_alike(const bb_tile *a, const bb_tile *b) {
    return a->type == b->type && a->facing == b->facing && a->speed == b->speed &&
           a->input_priority == b->input_priority && a->output_priority == b->output_priority &&
           a->has_filter == b->has_filter && a->filter == b->filter;
}

/* Once the letters have run out, the tile is listed and its cell is left empty. */
static char character_for(writer *writer, const bb_tile *tile) {
    if (tile->type == BB_TILE_WALL && shape_of(writer, tile)->character != '\0') {
        return shape_of(writer, tile)->character;
    }
    if (tile->type == BB_TILE_BELT && tile->speed == writer->arrow_speed) {
        return ARROWS[tile->facing];
    }
    size_t letter = 0;
    while (letter < writer->letter_count && !is_alike(&writer->lettered[letter], tile)) {
        letter++;
    }
    if (letter == COUNT_OF(writer->lettered)) {
        if (tile->type == BB_TILE_WALL && writer->tiles->count >= MAX_LISTED_TILES) {
            fail_at(writer->level->error, writer->level->place,
                    "at most %s walls may have a shape that the legend has no letter left for",
                    format_grouped(MAX_LISTED_TILES).text);
        } else {
            node_add(writer->arena, writer->tiles, NULL, tile_entry(writer, tile, true));
        }
        return '.';
    }
    if (letter == writer->letter_count) {
        writer->lettered[writer->letter_count++] = *tile;
        define(writer, LETTERS[letter], tile);
    }
    return LETTERS[letter];
}

static void add_map(writer *writer, bb_area area, node *keys) {
    const size_t stride = (size_t)area.w + 1;
    char *rows = arena_allocate(writer->arena, stride * (size_t)area.h + 1, 1);
    memset(rows, '.', stride * (size_t)area.h);
    for (size_t y = 1; y <= (size_t)area.h; y++) {
        rows[y * stride - 1] = '\n';
    }
    define_arrows(writer);
    for (size_t i = 0; i < writer->level->tile_count; i++) {
        const bb_tile *tile = &writer->level->tiles[i];
        rows[(size_t)(tile->y - area.y) * stride + (size_t)(tile->x - area.x)] =
            character_for(writer, tile);
    }
    node *map = node_new(writer->arena, NODE_SCALAR, writer->place);
    map->style = STYLE_LITERAL;
    map->text = rows;
    add_cell(writer, keys, "origin", (point){area.x, area.y});
    if (writer->legend->count > 0) {
        node_add(writer->arena, keys, "legend", writer->legend);
    }
    node_add(writer->arena, keys, "map", map);
}

static bb_area map_area(const level *level, int32_t margin) {
    const bb_area bounds = bb_tile_bounds(level->tiles, level->tile_count);
    const int32_t x = (int32_t)bb_max(bounds.x - margin, -BB_MAX_TILE_COORDINATE);
    const int32_t y = (int32_t)bb_max(bounds.y - margin, -BB_MAX_TILE_COORDINATE);
    return (bb_area){x, y, bounds.x + bounds.w + margin - x, bounds.y + bounds.h + margin - y};
}

void add_layout_keys(arena *arena, const level *level, const node *listed, int32_t margin,
                     node *keys) {
    writer writer = {.arena = arena, .level = level, .place = keys->place};
    writer.legend = node_new(arena, NODE_MAP, keys->place);
    writer.tiles = new_list(&writer, "tiles");
    if (level->keeps_shapes) {
        writer.shapes = arena_allocate(arena, level->shapes.count, sizeof *writer.shapes);
    }
    const bb_area area = map_area(level, margin);
    const int64_t cells = ((int64_t)area.w + 1) * area.h;
    const int64_t fair = bb_max(SMALL_MAP_CELLS, MOST_CELLS_A_TILE * (int64_t)level->tile_count);
    if (level->tile_count > 0 && cells <= bb_min(fair, MAX_MAP_CELLS)) {
        add_map(&writer, area, keys);
    } else if (level->tile_count > MAX_LISTED_TILES) {
        fail_at(level->error, level->place,
                "a level that is too widely spread for a map may have at most %s tiles",
                format_grouped(MAX_LISTED_TILES).text);
    } else {
        for (size_t i = 0; i < level->tile_count; i++) {
            node_add(arena, writer.tiles, NULL, tile_entry(&writer, &level->tiles[i], true));
        }
    }
    for (size_t i = 0; listed != NULL && i < listed->count; i++) {
        node_add(arena, writer.tiles, NULL, listed->children[i]);
    }
    if (writer.tiles->count > 0) {
        node_add(arena, keys, "tiles", writer.tiles);
    }
}

typedef bool (*end_test)(const belt_cells *cells, point cell);

static void add_ends(const writer *writer, const belt_cells *cells, end_test is_open,
                     const char *key, node *keys) {
    bb_tile *ends = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (size_t i = 0; i < writer->level->tile_count; i++) {
        const bb_tile *tile = &writer->level->tiles[i];
        const point to_right = step_towards(tile->facing + 1U);
        for (int32_t half = 0; half <= (tile->type == BB_TILE_SPLITTER); half++) {
            const point cell = {tile->x + half * to_right.x, tile->y + half * to_right.y};
            if (is_open(cells, cell)) {
                ends = must_reserve(ends, &capacity, count + 1, sizeof *ends);
                ends[count++] = (bb_tile){.x = cell.x, .y = cell.y};
            }
        }
    }
    bb_sort_tiles(ends, count);
    if (count > MAX_LISTED_TILES) {
        fail_at(writer->level->error, writer->level->place, "open ends may make at most %s %s",
                format_grouped(MAX_LISTED_TILES).text, key);
    } else if (count > 0) {
        node *list = new_list(writer, key);
        for (size_t i = 0; i < count; i++) {
            node *entry = node_new(writer->arena, NODE_MAP, writer->place);
            add_cell(writer, entry, "at", (point){ends[i].x, ends[i].y});
            node_add(writer->arena, list, NULL, entry);
        }
        node_add(writer->arena, keys, key, list);
    }
    free(ends);
}

/* A scenario's own `tiles` may have cleared the belt under an arm, which is then left out. */
static void add_arms(const writer *writer, belt_cells *cells, node *keys) {
    const level *level = writer->level;
    node *list = new_list(writer, "arms");
    for (size_t i = 0; i < level->arm_count; i++) {
        const bb_arm *arm = &level->arms[i];
        if (!is_between_belts(cells, arm)) {
            continue;
        }
        note_arm(cells, arm);
        node *entry = node_new(writer->arena, NODE_MAP, writer->place);
        add_cell(writer, entry, "from", (point){arm->from_x, arm->from_y});
        add_cell(writer, entry, "to", (point){arm->to_x, arm->to_y});
        add_number(writer, entry, "every", (int32_t)arm->every);
        if (arm->has_kind) {
            add_text(writer, entry, "kind", level->kinds[arm->kind]);
        }
        node_add(writer->arena, list, NULL, entry);
    }
    if (list->count > 0) {
        node_add(writer->arena, keys, "arms", list);
    }
}

void add_fixture_keys(arena *arena, const level *level, node *keys) {
    const writer writer = {.arena = arena, .level = level, .place = keys->place};
    belt_cells cells;
    belt_cells_init(&cells, level->tiles, level->tile_count);
    add_arms(&writer, &cells, keys);
    add_ends(&writer, &cells, is_open_start, "sources", keys);
    add_ends(&writer, &cells, is_open_end, "sinks", keys);
    belt_cells_free(&cells);
}
