/* This reads the key `map`, in which each character is a tile. */
#include "scenario/layout.h"

#include "internal/geometry.h"
#include "scenario/problem.h"
#include "yaml/fields.h"

#include <string.h>

typedef struct legend {
    const node *entries;
    bb_tile *tiles;
} legend;

static legend read_legend(scenario *scenario, error *error) {
    const node *entries = child(scenario->root, "legend");
    if (entries == NULL) {
        return (legend){node_new(&scenario->arena, NODE_MAP, scenario->root->place), NULL};
    }
    if (entries->kind != NODE_MAP) {
        fail_at(error, entries->place,
                "`legend` needs characters and their tiles, as in "
                "{f: {type: belt, facing: east}}");
    }
    bb_tile *tiles = arena_allocate(&scenario->arena, entries->count, sizeof *tiles);
    for (size_t i = 0; i < entries->count; i++) {
        const node *entry = entries->children[i];
        if (character_count(entry->key) != 1) {
            fail_at(error, entry->key_place, "a legend's key is one character, not `%.60s`",
                    entry->key);
        }
        tiles[i] = as_tile(scenario, entry, "", error);
    }
    return (legend){entries, tiles};
}

static const bb_tile *find_in_legend(const legend *legend, const char *character) {
    const size_t bytes = character_bytes(character);
    for (size_t i = 0; i < legend->entries->count; i++) {
        if (strncmp(legend->entries->children[i]->key, character, bytes) == 0) {
            return &legend->tiles[i];
        }
    }
    return NULL;
}

static bb_tile built_in_tile(const scenario *scenario, char character) {
    static const char arrows[] = "^>v<"; /* in the order of bb_facing */
    const char *arrow = strchr(arrows, character);
    if (arrow != NULL) {
        return (bb_tile){
            .type = BB_TILE_BELT, .facing = (uint8_t)(arrow - arrows), .speed = scenario->speed};
    }
    const wall_shapes *shapes = scenario->problem->wall_shapes;
    const char *walls = shapes != NULL ? shapes->characters : "#";
    const char *wall = strchr(walls, character);
    return wall != NULL ? (bb_tile){.type = BB_TILE_WALL, .filter = (uint16_t)(wall - walls)}
                        : (bb_tile){.type = BB_TILE_EMPTY};
}

static void add_mark(scenario *scenario, map_mark mark) {
    scenario->marks = arena_reserve(&scenario->arena, scenario->marks, &scenario->mark_capacity,
                                    scenario->mark_count + 1, sizeof mark);
    scenario->marks[scenario->mark_count++] = mark;
}

static void add_character(scenario *scenario, const legend *legend, const char *character, point at,
                          place place, error *error) {
    const bb_tile *defined = find_in_legend(legend, character);
    bb_tile tile = defined != NULL ? *defined : built_in_tile(scenario, *character);
    if (defined == NULL && *character == '\t') {
        fail_at(error, place,
                "the map has a tab, whose width is unknown; use `.` for an empty tile");
    } else if (defined == NULL && tile.type == BB_TILE_EMPTY &&
               strchr(". SX", *character) == NULL) {
        fail_at(error, place, "the map has `%.*s`, which is not one of %s and is not in `legend`",
                (int)character_bytes(character), character,
                scenario->problem->wall_shapes != NULL ? "# / \\ = ." : "> < ^ v # . S X");
    } else if (defined == NULL && (*character == 'S' || *character == 'X')) {
        add_mark(scenario, (map_mark){at.x, at.y, *character, place});
    } else if (tile.type != BB_TILE_EMPTY) {
        tile.x = at.x;
        tile.y = at.y;
        add_tile(scenario, tile);
    }
}

static size_t without_trailing_blanks(const char *row, size_t length) {
    while (length > 0 && (row[length - 1] == ' ' || row[length - 1] == '\t')) {
        length--;
    }
    return length;
}

void load_map(scenario *scenario, error *error) {
    const node *map = child(scenario->root, "map");
    const char *row = as_picture(error, map);
    const point origin = as_cell(error, child(scenario->root, "origin"), (point){0});
    const legend legend = read_legend(scenario, error);
    for (size_t y = 0; *row != '\0' && !failed(error); y++) {
        const size_t length = strcspn(row, "\n");
        const char *end = row + without_trailing_blanks(row, length);
        size_t x = 0;
        for (const char *next = row; next < end && !failed(error); next += character_bytes(next)) {
            const point at = {origin.x + (int32_t)x, origin.y + (int32_t)y};
            add_character(scenario, &legend, next, at, picture_place(map, y, x++), error);
        }
        const int32_t width = (int32_t)bb_max((int64_t)x, scenario->map_area.w);
        scenario->map_area = (bb_area){origin.x, origin.y, width, (int32_t)y + 1};
        row += length + (row[length] == '\n');
    }
}
