/* Chipmunk's spatial hash proposes the walls near a move, and the exact test of swept-bounds
 * decides. One query serves both the move and the slide.
 *
 * The hash measures in tiles, and every box is shrunk by a quarter of a tile on each side. Each
 * wall then lies in exactly one cell, no wall is proposed for merely touching, and no cell number
 * overflows an int.
 */
#include "problems/tunnel/tunnel.h"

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
    wall *walls;
    wall *proposed;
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

static bb_outcome move_body(const bb_moves *moves, const bb_body *body, uint64_t *checks) {
    const peer *self = (const peer *)moves;
    bb_sweep sweep = bb_begin_sweep(body, moves->tile.units);
    const bb_cell_range cells = bb_cells_under(moves->tile, sweep.reach);
    candidates found = {.walls = self->proposed};
    /* A query visits every cell of its box, however empty the world is. */
    if (bb_cell_count(cells) / CELL_IN_TILES / CELL_IN_TILES > moves->world->tile_count) {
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

static void destroy(void *state) {
    peer *self = state;
    cpSpatialIndexFree(self->hash);
    bb_release(&self->moves.allocator, self->walls);
    bb_release(&self->moves.allocator, self->proposed);
    bb_moves_destroy(self);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    peer *self = bb_moves_allocate(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->walls = bb_allocate(&options->allocator, world->tile_count, sizeof(wall));
    self->proposed = bb_allocate(&options->allocator, world->tile_count, sizeof(wall));
    if (self->walls == NULL || self->proposed == NULL) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    self->hash = cpSpaceHashNew(CELL_IN_TILES, (int)world->tile_count * SLOTS_PER_WALL,
                                bounds_of_wall, NULL);
    for (size_t i = 0; i < world->tile_count; i++) {
        self->walls[i] = (wall){world->tiles[i].x, world->tiles[i].y};
        cpSpatialIndexInsert(self->hash, &self->walls[i], i);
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
    .read = bb_moves_read,
    .counters = bb_moves_counters,
    .destroy = destroy,
};
