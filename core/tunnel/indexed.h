/* The state of an algorithm that keeps its walls in the index of walls.h. */
#ifndef BB_TUNNEL_INDEXED_H
#define BB_TUNNEL_INDEXED_H

#include "internal/tunnel_moves.h"
#include "tunnel/walls.h"

/* The state is this struct, or begins with it. */
typedef struct bb_indexed_moves {
    bb_moves moves;
    bb_walls walls;
} bb_indexed_moves;

static inline const bb_walls *bb_walls_of(const bb_moves *moves) {
    return &((const bb_indexed_moves *)moves)->walls;
}

/* Returns a zeroed state of `size` bytes that begins with this struct, or NULL if memory ran out.
 */
void *bb_indexed_allocate(const bb_world *world, const bb_options *options, size_t size);

/* These go in a bb_algorithm. */
bb_status bb_indexed_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_indexed_edit(void *state, const bb_tile *tiles, size_t count);
void bb_indexed_destroy(void *state);

/* The fields of an algorithm that needs no other state. */
#define BB_INDEXED_TUNNEL_ALGORITHM                                                                \
    BB_TUNNEL_ALGORITHM, .create = bb_indexed_create, .edit = bb_indexed_edit,                     \
                         .destroy = bb_indexed_destroy

#endif
