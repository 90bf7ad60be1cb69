/* The input to every algorithm. y grows downward; a box's position is its top-left corner.
 *
 * A world only points at its arrays. They belong to the caller, and must stay alive and unchanged
 * for as long as anything created from the world does. */
#ifndef BELTBENCH_WORLD_H
#define BELTBENCH_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BB_MAX_PIXELS 1000000 /* of a body's position, size and move, either way */
#define BB_MAX_UNITS (BB_MAX_PIXELS * BB_UNITS_PER_PIXEL)
#define BB_MAX_TILE_COORDINATE 10000000 /* either way */
#define BB_MAX_TILE_PIXELS 1024
#define BB_MAX_BELT_SPEED 64
#define BB_MAX_TILES 50000000
#define BB_MAX_BODIES 20000000

typedef enum bb_problem {
    BB_LOOKUP = 0,
    BB_PAIRS = 1,
    BB_TUNNEL = 2,
    BB_SHAPES = 3,
    BB_TRANSPORT = 4,
    BB_PLAY = 5,
} bb_problem;

#define BB_PROBLEM_COUNT 6

/* The values go clockwise, so adding one turns right. */
typedef enum bb_facing {
    BB_NORTH = 0,
    BB_EAST = 1,
    BB_SOUTH = 2,
    BB_WEST = 3,
} bb_facing;

/* Left and right are seen along the direction of travel. A one-lane belt has only BB_CENTER. */
typedef enum bb_side {
    BB_CENTER = 0,
    BB_LEFT = 1,
    BB_RIGHT = 2,
} bb_side;

typedef enum bb_tile_type {
    BB_TILE_EMPTY = 0, /* only in an edit, where it removes what was there */
    BB_TILE_WALL = 1,
    BB_TILE_BELT = 2,
    BB_TILE_UNDERGROUND_IN = 3,
    BB_TILE_UNDERGROUND_OUT = 4,
    BB_TILE_SPLITTER = 5, /* listed once, at its left half; it also covers the cell on its right */
} bb_tile_type;

typedef struct bb_tile {
    int32_t x, y;
    uint8_t type;            /* a bb_tile_type */
    uint8_t facing;          /* a bb_facing */
    uint8_t speed;           /* 1..BB_MAX_BELT_SPEED, in 1/256 tile a tick; unused for a wall */
    uint8_t input_priority;  /* splitters: a bb_side, BB_CENTER for none */
    uint8_t output_priority; /* the same, for the output */
    bool has_filter;         /* splitters: send `filter`, and only that, to the priority output */
    uint16_t filter;         /* an item kind */
} bb_tile;

/* A box and its move, in units. A body's number is its index in the world. */
typedef struct bb_body {
    int32_t x, y, w, h;
    int32_t dx, dy;
    uint32_t layer, mask; /* pairs only */
} bb_body;

/* A rectangle of tiles. */
typedef struct bb_area {
    int32_t x, y, w, h;
} bb_area;

struct bb_pairs_input;
struct bb_play_input;
struct bb_shapes_input;
struct bb_transport_input;

/* This struct can grow (see base.h), so start from bb_default_world(). */
typedef struct bb_world {
    uint32_t struct_size;
    bb_problem problem;
    int32_t tile_pixels;  /* 1..BB_MAX_TILE_PIXELS */
    const bb_tile *tiles; /* occupied cells only, each once, in bb_sort_tiles order */
    size_t tile_count;
    const bb_body *bodies;
    size_t body_count;
    /* The input of the world's own problem; see its header. NULL means that problem's defaults. */
    const struct bb_pairs_input *pairs;
    const struct bb_shapes_input *shapes;
    const struct bb_transport_input *transport;
    const struct bb_play_input *play;
} bb_world;

/* Returns an empty world of 8-pixel tiles. */
static inline bb_world bb_default_world(bb_problem problem) {
    bb_world world = {sizeof(bb_world), problem, 8, NULL, 0, NULL, 0, NULL, NULL, NULL, NULL};
    return world;
}

/* Sorts tiles by y and then by x, as a world needs them. */
void bb_sort_tiles(bb_tile *tiles, size_t count);

/* What a world can ask of an algorithm, beyond the simplest form of its problem. */
typedef enum bb_feature {
    BB_FEATURE_NEGATIVE_COORDINATES = 1 << 0, /* a tile or body starts left of or above 0 */
    BB_FEATURE_ANY_BODY_SIZE = 1 << 1,        /* a body is not exactly one tile in size */
    BB_FEATURE_LAYERS = 1 << 2,               /* pairs: layers and masks rule some pairs out */
    BB_FEATURE_BOUNCE = 1 << 3,               /* pairs: the world has edges */
    BB_FEATURE_EDITS = 1 << 4,                /* tiles or terrain change as ticks pass */
    BB_FEATURE_TWO_LANES = 1 << 5,
    BB_FEATURE_MIXED_SPEEDS = 1 << 6,
    BB_FEATURE_CURVES = 1 << 7,
    BB_FEATURE_LOOPS = 1 << 8,
    BB_FEATURE_SIDE_LOADS = 1 << 9, /* or sources that insert mid-belt */
    BB_FEATURE_UNDERGROUNDS = 1 << 10,
    BB_FEATURE_SPLITTERS = 1 << 11,
    BB_FEATURE_BUILDINGS = 1 << 12,
    /* The next two are asked for by calls, so no bb_world has them. */
    BB_FEATURE_BODY_CHANGES = 1 << 13, /* bodies are set, added and removed; see bodies.h */
    BB_FEATURE_TILE_CHANGES = 1 << 14, /* lookup and tunnel: bb_edit places and removes tiles */
    BB_FEATURE_SLOPES = 1 << 15,       /* play: a tile is not whole: a slope, a step or a spike */
    BB_FEATURE_LEDGES = 1 << 16,       /* play: a tile has ledge pixels */
    BB_FEATURE_SWEPT = 1 << 17,        /* pairs: boxes that meet during the move count */
    BB_FEATURE_ARMS = 1 << 18,         /* transport: arms move items */
    BB_FEATURE_SAVES = 1 << 19,        /* transport: the world resumes a saved game */
} bb_feature;

/* Every feature of the first release, up to BB_FEATURE_BUILDINGS. This value never changes, so an
 * algorithm that names it does not claim a later feature. */
#define BB_ALL_FEATURES 0x1FFFU

/* Returns the name of one feature, such as "two-lanes", or NULL if the value is not one. */
const char *bb_feature_name(bb_feature feature);

/* Which array of the input an error is in. */
typedef enum bb_input_part {
    BB_PART_WORLD = 0,
    BB_PART_TILE = 1,
    BB_PART_BODY = 2,
    BB_PART_ITEM = 3,
    BB_PART_SOURCE = 4,
    BB_PART_SINK = 5,
    BB_PART_BUILDING = 6,
    BB_PART_EDIT = 7,
    BB_PART_SPRITE = 8, /* or a shape of play */
    BB_PART_CHANGE = 9, /* the array that was given to a call; see bb_last_error */
    BB_PART_ARM = 10,
} bb_input_part;

typedef struct bb_world_report {
    uint32_t features;  /* for a valid world, the bb_feature bits that it needs */
    bb_input_part part; /* for an invalid world, the array that holds the error */
    size_t index;
    char message[200]; /* what is wrong there */
} bb_world_report;

/* Checks everything that algorithms take for granted, so that they need not. Returns BB_OK,
 * BB_BAD_INPUT or BB_OUT_OF_MEMORY. `allocator` may be NULL for the default. */
bb_status bb_check_world(const bb_world *world, const bb_allocator *allocator,
                         bb_world_report *report);

#ifdef __cplusplus
}
#endif

#endif
