/* Chipmunk's spatial hash proposes the walls near a move, and the exact test of swept-bounds
 * decides. One query serves both the move and the slide.
 *
 * The hash measures in tiles, and every box is shrunk by a quarter of a tile on each side. Each
 * wall then lies in exactly one cell, no wall is proposed for merely touching, and no cell number
 * overflows an int.
 */
#include "problems/tunnel/tunnel.h"

#include "internal/cell_map.h"
#include "internal/memory.h"
#include "internal/tunnel_moves.h"

#include <chipmunk/chipmunk.h>

enum {
    /* The best of the settings tried on tunnel/scatter. */
    CELL_IN_TILES = 3,
    SLOTS_PER_WALL = 10,
};

typedef struct wall {
    int32_t x, y;
} wall;

typedef struct candidates {
    wall *walls; /* has room for every wall, since a query proposes none twice */
    size_t count;
} candidates;

typedef struct peer {
    bb_moves moves;
    /* The hash holds pointers, so no wall may move: each that an edit places is allocated alone. */
    wall *first_walls;
    size_t count;
    size_t sized_for; /* the number of walls that the hash's slots suit */
    wall *proposed;
    size_t proposed_capacity;
    cpSpatialIndex *hash;
} peer;

static cpBB bounds_of_cells(bb_cell_range cells) {
    return cpBBNew((cpFloat)cells.min_x + 0.25, (cpFloat)cells.min_y + 0.25,
                   (cpFloat)cells.max_x + 0.75, (cpFloat)cells.max_y + 0.75);
}

static cpBB bounds_of_wall(void *object) {
    const wall *at = object;
    return bounds_of_cells((bb_cell_range){at->x, at->y, at->x, at->y});
}

static void propose(void *object, void *data) {
    candidates *found = data;
    found->walls[found->count++] = *(const wall *)object;
}

static cpCollisionID propose_near(void *query, void *object, cpCollisionID id, void *data) {
    (void)query;
    propose(object, data);
    return id;
}

static bb_move_result move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const peer *self = (const peer *)moves;
    bb_sweep sweep = bb_begin_sweep(body, moves->tile.units);
    const bb_cell_range cells = bb_cells_under(moves->tile, sweep.reach);
    candidates found = {.walls = self->proposed};
    /* A query visits every cell of its box, however empty the world is. */
    if (bb_cell_count(cells) / CELL_IN_TILES / CELL_IN_TILES > self->count) {
        cpSpatialIndexEach(self->hash, propose, &found);
    } else {
        cpSpatialIndexQuery(self->hash, NULL, bounds_of_cells(cells), propose_near, &found);
    }
    do {
        for (size_t i = 0; i < found.count; i++) {
            bb_sweep_wall(&sweep, found.walls[i].x, found.walls[i].y);
        }
        *checks += found.count;
    } while (bb_begin_slide(&sweep));
    return sweep.outcome;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_moves(state, ticks, move_body);
}

static cpHashValue id_of(wall at) {
    return (cpHashValue)bb_mix(bb_cell_key(at.x, at.y));
}

static void release_wall(void *object, void *data) {
    const peer *self = data;
    if ((uintptr_t)object - (uintptr_t)self->first_walls >=
        self->moves.world->tile_count * sizeof(wall)) {
        bb_release(&self->moves.allocator, object);
    }
}

static cpCollisionID note_if_same(void *query, void *object, cpCollisionID id, void *data) {
    if (memcmp(query, object, sizeof(wall)) == 0) {
        *(wall **)data = object;
    }
    return id;
}

static bool place_wall(peer *self, wall at) {
    const bb_allocator *allocator = &self->moves.allocator;
    wall *placed = bb_reserve(allocator, &self->proposed, &self->proposed_capacity, self->count + 1,
                              sizeof(wall))
                       ? bb_allocate(allocator, 1, sizeof *placed)
                       : NULL;
    if (placed == NULL) {
        return false;
    }
    *placed = at;
    cpSpatialIndexInsert(self->hash, placed, id_of(at));
    if (++self->count > 2 * self->sized_for) {
        self->sized_for = self->count;
        cpSpaceHashResize((cpSpaceHash *)self->hash, CELL_IN_TILES,
                          (int)self->count * SLOTS_PER_WALL);
        cpSpatialIndexReindex(self->hash);
    }
    return true;
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    peer *self = state;
    for (size_t i = 0; i < count; i++) {
        wall at = {tiles[i].x, tiles[i].y};
        wall *found = NULL;
        cpSpatialIndexQuery(self->hash, &at, bounds_of_wall(&at), note_if_same, (void *)&found);
        if (found != NULL && tiles[i].type == BB_TILE_EMPTY) {
            cpSpatialIndexRemove(self->hash, found, id_of(at));
            release_wall(found, self);
            self->count--;
        } else if (found == NULL && tiles[i].type == BB_TILE_WALL && !place_wall(self, at)) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

static void destroy(void *state) {
    peer *self = state;
    if (self->hash != NULL) {
        cpSpatialIndexEach(self->hash, release_wall, self);
        cpSpatialIndexFree(self->hash);
    }
    bb_release(&self->moves.allocator, self->first_walls);
    bb_release(&self->moves.allocator, self->proposed);
    bb_moves_destroy(self);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    peer *self = bb_moves_allocate(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->count = self->sized_for = self->proposed_capacity = world->tile_count;
    self->first_walls = bb_allocate(&options->allocator, self->count, sizeof(wall));
    self->proposed = bb_allocate(&options->allocator, self->count, sizeof(wall));
    if (self->first_walls == NULL || self->proposed == NULL) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    self->hash =
        cpSpaceHashNew(CELL_IN_TILES, (int)self->count * SLOTS_PER_WALL, bounds_of_wall, NULL);
    for (size_t i = 0; i < self->count; i++) {
        self->first_walls[i] = (wall){world->tiles[i].x, world->tiles[i].y};
        cpSpatialIndexInsert(self->hash, &self->first_walls[i], id_of(self->first_walls[i]));
    }
    *state = self;
    return BB_OK;
}

const bb_algorithm chipmunk_tunnel_hash = {
    BB_TUNNEL_ALGORITHM,
    .promise = BB_EXACT,
    .name = "chipmunk-hash",
    .summary = "Chipmunk2D's spatial hash finds the candidates for the exact test",
    .create = create,
    .step = step,
    .edit = edit,
    .destroy = destroy,
};
