/* naive: the terrain is a byte a pixel, and each solid pixel of a sprite looks at the one under it.
 * This is the oracle.
 *
 * Cost: a check for each pixel of each sprite that lies over the terrain.
 * Wins: for sprites of a few pixels, or where the language has no bit operations. */
#include "shapes/algorithms.h"
#include "shapes/state.h"

typedef struct naive {
    bb_shapes_state common;
    uint8_t *terrain;
} naive;

static bool covers(const bb_shapes_input *input, bb_stamp stamp, int64_t x, int64_t y) {
    const bb_bitmap *sprite = &input->sprites[stamp.sprite];
    return sprite->pixels[(y - stamp.y) * sprite->w + (x - stamp.x)] != 0;
}

static void paint(void *state, bb_stamp brush, bool erase) {
    naive *self = state;
    const bb_shapes_input *input = self->common.input;
    const bb_cell_range range = bb_stamp_range(&self->common, brush);
    for (int64_t y = range.min_y; y <= range.max_y; y++) {
        for (int64_t x = range.min_x; x <= range.max_x; x++) {
            if (covers(input, brush, x, y)) {
                self->terrain[y * input->terrain.w + x] = !erase;
            }
        }
    }
}

static bb_shapes_answer touch(void *state, bb_stamp body) {
    naive *self = state;
    const bb_shapes_input *input = self->common.input;
    const bb_cell_range range = bb_stamp_range(&self->common, body);
    bb_shapes_answer contact = {0};
    uint64_t checks = 0;
    for (int64_t y = range.min_y; y <= range.max_y; y++) {
        for (int64_t x = range.min_x; x <= range.max_x; x++) {
            checks++;
            if (self->terrain[y * input->terrain.w + x] != 0 && covers(input, body, x, y) &&
                contact.pixels++ == 0) {
                contact.x = (int32_t)x;
                contact.y = (int32_t)y;
            }
        }
    }
    self->common.checks += checks;
    return contact;
}

static void destroy(void *state) {
    naive *self = state;
    bb_release(&self->common.movers.allocator, self->terrain);
    bb_shapes_state_destroy(self);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    naive *self = bb_shapes_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const bb_bitmap *terrain = &world->shapes->terrain;
    const size_t pixels = (size_t)terrain->w * (size_t)terrain->h;
    self->terrain = bb_allocate(&options->allocator, pixels, 1);
    if (self->terrain == NULL) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    memcpy(self->terrain, terrain->pixels, pixels);
    self->common.move = bb_movers_move_by_rule;
    *state = self;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_shapes_state_step(state, ticks, (bb_terrain_calls){paint, touch});
}

const bb_algorithm bb_shapes_naive = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_SHAPES,
    .promise = BB_EXACT,
    .features = BB_SHAPES_FEATURES,
    .name = "naive",
    .summary = "pixel by pixel",
    .create = create,
    .step = step,
    .read = bb_shapes_state_read,
    .counters = bb_shapes_state_counters,
    .destroy = destroy,
    BB_MOVERS_CALLS,
};
