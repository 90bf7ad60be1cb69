/* What stands on each cell, in chunks of 8 by 8, so that a sparse world pays for what it uses. */
#ifndef BB_TRANSPORT_TOPOLOGY_GRID_H
#define BB_TRANSPORT_TOPOLOGY_GRID_H

#include "internal/belt_chains.h"
#include "internal/cell_map.h"

enum {
    BB_CHUNK_SIDE = 8,
    /* Bits of bb_cell.fed: the neighbours that point into a cell. */
    BB_FED_FROM_LEFT = 1,
    BB_FED_FROM_RIGHT = 2,
    BB_FED_FROM_BEHIND = 4,
};

typedef struct bb_cell {
    uint32_t link; /* its run, splitter or building; BB_NO_INDEX until a new tile is traced */
    /* The tile. */
    uint32_t type : 3;
    uint32_t facing : 2;
    uint32_t speed : 7;
    uint32_t half : 1;        /* of a splitter: 0 left, 1 right */
    uint32_t side_turn : 1;   /* the side whose side-load goes first */
    uint32_t just_placed : 1; /* by the edit in progress */
    /* What follows from its neighbours. */
    uint32_t fed : 3;
    uint32_t span : 5; /* tiles to the other mouth of an underground; 0 if unpaired */
    /* What follows from the fixtures. */
    uint32_t has_fixtures : 1;
    uint32_t has_rear_supply : 1; /* a source without an offset, or a building's output */
    uint32_t built_on : 1;
} bb_cell;

typedef struct bb_chunk {
    int32_t x, y; /* of its first cell */
    bb_cell cells[BB_CHUNK_SIDE][BB_CHUNK_SIDE];
} bb_chunk;

typedef struct bb_chunk_ref {
    bb_chunk *chunk; /* chunks never move, so a pointer to a cell stays good */
} bb_chunk_ref;

/* It starts as all zeros, with an empty `index`. */
typedef struct bb_grid {
    bb_cell_map index;
    bb_chunk_ref *chunks;
    size_t count, capacity;
} bb_grid;

void bb_grid_free(bb_grid *grid);

/* Returns the cell, which is empty if it is new, or NULL if memory ran out. */
bb_cell *bb_grid_claim(bb_grid *grid, int32_t x, int32_t y);

static inline int32_t bb_within_chunk(int32_t coordinate) {
    return (int32_t)((uint32_t)coordinate % BB_CHUNK_SIDE);
}

static inline uint64_t bb_chunk_key(int32_t x, int32_t y) {
    return bb_cell_key(x - bb_within_chunk(x), y - bb_within_chunk(y));
}

static inline bb_chunk *bb_grid_chunk(const bb_grid *grid, int32_t x, int32_t y) {
    const uint32_t number = bb_cell_map_get(&grid->index, bb_chunk_key(x, y));
    return number != BB_NO_INDEX ? grid->chunks[number].chunk : NULL;
}

/* Returns the cell, or NULL if its chunk does not exist. */
static inline bb_cell *bb_grid_cell(const bb_grid *grid, int32_t x, int32_t y) {
    bb_chunk *chunk = bb_grid_chunk(grid, x, y);
    return chunk != NULL ? &chunk->cells[bb_within_chunk(y)][bb_within_chunk(x)] : NULL;
}

/* Returns a cell that is known to exist. */
static inline bb_cell *bb_grid_claimed_cell(const bb_grid *grid, int32_t x, int32_t y) {
    bb_chunk *chunk = grid->chunks[bb_cell_map_get(&grid->index, bb_chunk_key(x, y))].chunk;
    return &chunk->cells[bb_within_chunk(y)][bb_within_chunk(x)];
}

/* A cell and where it is. */
typedef struct bb_site {
    bb_cell *cell; /* may be NULL */
    int32_t x, y;
} bb_site;

static inline bb_site bb_site_at(const bb_grid *grid, int32_t x, int32_t y) {
    return (bb_site){bb_grid_cell(grid, x, y), x, y};
}

/* Most steps stay in one chunk, and need no hashing. */
static inline bb_site bb_site_toward(const bb_grid *grid, bb_site from, bb_facing facing,
                                     int32_t tiles) {
    const int32_t dx = bb_facing_dx(facing) * tiles;
    const int32_t dy = bb_facing_dy(facing) * tiles;
    const uint32_t column = (uint32_t)(bb_within_chunk(from.x) + dx);
    if (from.cell != NULL && dy == 0 && column < BB_CHUNK_SIDE) {
        return (bb_site){from.cell + dx, from.x + dx, from.y};
    }
    return bb_site_at(grid, from.x + dx, from.y + dy);
}

static inline bool bb_has_lanes(const bb_cell *cell) {
    return cell != NULL && cell->type >= BB_TILE_BELT;
}

static inline bb_facing bb_cell_facing(const bb_cell *cell) {
    return (bb_facing)cell->facing;
}

/* The direction of a cell's left (0) or right (1). */
static inline bb_facing bb_cell_side(const bb_cell *cell, uint32_t side) {
    return side == 0 ? bb_turn_left(bb_cell_facing(cell)) : bb_turn_right(bb_cell_facing(cell));
}

/* Which way the cell curves: toward the side that feeds it. BB_CENTER if it is straight. */
static inline bb_side bb_cell_curve(const bb_cell *cell) {
    if (cell->type != BB_TILE_BELT || cell->has_rear_supply) {
        return BB_CENTER;
    }
    if (cell->fed == BB_FED_FROM_LEFT) {
        return BB_LEFT;
    }
    return cell->fed == BB_FED_FROM_RIGHT ? BB_RIGHT : BB_CENTER;
}

/* Works out `fed` and `span` from the neighbours. True if either changed. */
bool bb_grid_reshape(const bb_grid *grid, bb_site site);

/* The first underground tile like `like` within its reach of `from`; a NULL cell if none. */
bb_site bb_grid_next_mouth(const bb_grid *grid, bb_site from, const bb_cell *like,
                           bb_facing toward);

#endif
