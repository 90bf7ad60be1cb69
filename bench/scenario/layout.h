/* A scenario's tiles: from `map` and `legend` or from `generate`, with `tiles` laid over them. */
#ifndef BENCH_SCENARIO_LAYOUT_H
#define BENCH_SCENARIO_LAYOUT_H

#include "internal/geometry.h"
#include "scenario/scenario.h"

/* The top-level keys that load_layout reads, for a problem's `keys`. */
#define LAYOUT_KEYS "map legend origin tiles generate"

/* These words are in the order of bb_tile_type and bb_facing. */
#define TILE_TYPE_WORDS "empty wall belt underground-in underground-out splitter"
#define FACING_WORDS "north east south west"

/* For a problem whose walls have shapes. A wall's `filter` holds the number of its shape. */
typedef struct wall_shapes {
    const char *keys;       /* a word list, for entries of `legend` and `tiles` */
    const char *characters; /* of `map`, for shape 0, shape 1 and so on */
    uint16_t (*read)(scenario *scenario, const node *entry, error *error);
    /* Returns whether a box, in units, that overlaps the wall's cell covers a solid pixel of it. */
    bool (*covers_solid)(const scenario *scenario, const bb_tile *wall, bb_box box);
} wall_shapes;

/* Fills the scenario's tiles and marks, and the world's tiles. */
bool load_layout(scenario *scenario, error *error);

/* For a generator: adds a tile at a cell that has none, in any order. */
void add_tile(scenario *scenario, bb_tile tile);

/* For a generator: fails unless a world of this many tiles is within the limit. */
bool check_tile_count(error *error, const node *cause, uint64_t count);

/* Reads {at, type, facing, speed, ...}. `other_keys` are allowed too, and left to the caller; `at`
 * is needed if it is among them. */
bb_tile as_tile(scenario *scenario, const node *entry, const char *other_keys, error *error);

/* Returns the list `edits` if it has entries and they are for the schedule, or else NULL. */
const node *tile_edits(const scenario *scenario);

/* Returns the place in the file that gives the tile at a cell. */
place place_of_cell(const scenario *scenario, int32_t x, int32_t y);

/* Reads `map`, with `legend` and `origin`. */
void load_map(scenario *scenario, error *error);

#endif
