#include "play/cells.h"

bool bb_fill_tile_table(bb_tile_table *self) {
    const bb_world *world = self->common.world;
    const uint32_t *shapes = self->common.input.tile_shapes;
    self->size = bb_cell_size_in_pixels(world->tile_pixels);
    bool made = bb_cell_map_init(&self->shapes, &self->common.allocator, world->tile_count);
    for (size_t i = 0; made && i < world->tile_count; i++) {
        made = bb_cell_map_put(&self->shapes, bb_cell_key(world->tiles[i].x, world->tiles[i].y),
                               shapes != NULL ? shapes[i] : 0);
    }
    return made;
}

bb_status bb_tile_table_create(const bb_world *world, const bb_options *options, void **state) {
    bb_tile_table *self = bb_play_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    if (!bb_fill_tile_table(self)) {
        bb_tile_table_destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

void bb_tile_table_destroy(void *state) {
    bb_tile_table *self = state;
    bb_cell_map_free(&self->shapes);
    bb_play_state_destroy(self);
}
