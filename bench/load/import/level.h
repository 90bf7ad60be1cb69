/* What a reader makes of a foreign file: tiles, and what the user should know about them. */
#ifndef BENCH_LOAD_IMPORT_LEVEL_H
#define BENCH_LOAD_IMPORT_LEVEL_H

#include "internal/cell_map.h"
#include "internal/geometry.h"
#include "yaml/node.h"

#include <beltbench/transport.h>

#include <jansson.h>

enum {
    MAX_LEVEL_TILES = 10000000,
    MAX_LEVEL_CELLS = 100000000, /* empty ones too, over all the layers that are read */
};

/* See cell_shapes.h. */
typedef struct cell_shapes {
    const uint8_t **pixels;
    size_t count, capacity;
    bb_cell_map by_digest, by_pair;
} cell_shapes;

/* Starts as all zeros, but for its place, its error and what the scenario wants. */
typedef struct level {
    arena arena;
    place place; /* the whole file */
    error *error;
    bool keeps_shapes;   /* the problem's walls have shapes, so none is squared off */
    int64_t tile_pixels; /* the scenario's own `tile`, or 0 */

    /* A belt of speed 0 runs at the scenario's. A splitter's filter is an index into `kinds`, and a
     * wall's is the number of its shape. */
    bb_tile *tiles;
    size_t tile_count, tile_capacity;
    bb_arm *arms; /* an arm's kind is such an index too */
    size_t arm_count, arm_capacity;
    const char **kinds;
    size_t kind_count, kind_capacity;
    int64_t tile_width, tile_height; /* in pixels; 0 if the format has no size */
    uint32_t lanes;                  /* 0 if the format has none */
    cell_shapes shapes;
    bb_box *extents; /* the grids that gave tiles, in cells */
    size_t extent_count, extent_capacity;
    uint64_t cell_count, work;
    bool is_users_choice; /* keys chose the walls, so they may leave no room */

    const char *wall_rule; /* what counted as a wall: "sprites with flag 0" */
    const char *advice;    /* for when the scenario finds nothing to check */
    const char **notes;
    size_t note_count, note_capacity;
} level;

/* Puts a tile over whatever an earlier call put at the cell. Two walls join their shapes. */
void level_put(level *level, int64_t x, int64_t y, bb_tile tile);

/* Call before reading a grid. Fails unless its size is sound and within the limit. */
bool level_check_grid_size(level *level, place place, int64_t width, int64_t height);

/* Counts work, in pixels drawn or their like, and fails past the limit or after any error. */
bool level_spend(level *level, place place, size_t work);

/* Makes errors name a linked file, and returns the place to put back afterwards. */
place level_enter_file(level *level, const char *path);

void level_add_extent(level *level, bb_box cells);

/* Takes back all tiles, so that the file can be read by another rule. */
void level_clear(level *level);

/* Tells whether walls fill every cell of the extents. The tiles must be sorted. */
bool level_is_one_block(const level *level);

/* Leaves one tile a cell and no empty ones, in bb_sort_tiles order. */
void level_sort_tiles(level *level);

__attribute__((format(printf, 2, 3))) void level_note(level *level, const char *format, ...);

void level_free(level *level);

/* Makes an empty map. */
void start_cell_map(bb_cell_map *map);

/* `counts` is a JSON object that maps each name to how often it was met. */
void count_name(json_t *counts, const char *name);

/* Lists at most `most` names, the commonest first, as in "inserter (12), lamp (3)". */
const char *counts_text(arena *arena, json_t *counts, size_t most);

/* Adds a note that lists the counts, if there are any, and releases them. */
void level_note_counts(level *level, const char *heading, json_t *counts);

/* Adds `origin`, `legend` and `map` to `keys`, or `tiles` for a level that is mostly empty space.
 * `listed` are the scenario's own tiles, if any; the level has nothing at their cells. The map has
 * `margin` empty cells on every side. */
void add_layout_keys(arena *arena, const level *level, const node *listed, int32_t margin,
                     node *keys);

/* Adds the level's `arms`, and `sources` and `sinks` for the open ends of its belts. */
void add_fixture_keys(arena *arena, const level *level, node *keys);

#endif
