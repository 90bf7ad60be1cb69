#include "tunnel/indexed.h"

void *bb_indexed_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_indexed_moves *self = bb_moves_allocate(world, options, size);
    if (self != NULL && !bb_walls_init(&self->walls, world, &options->allocator)) {
        bb_indexed_destroy(self);
        return NULL;
    }
    return self;
}

bb_status bb_indexed_create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_indexed_allocate(world, options, sizeof(bb_indexed_moves));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

bb_status bb_indexed_edit(void *state, const bb_tile *tiles, size_t count) {
    return bb_walls_edit(&((bb_indexed_moves *)state)->walls, tiles, count);
}

void bb_indexed_destroy(void *state) {
    bb_walls_free(&((bb_indexed_moves *)state)->walls);
    bb_moves_destroy(state);
}
