/* bounding-box (flawed): asks whether any terrain lies inside the sprite's box, as if the sprite
 * were solid. It reads the terrain as bit-rows does.
 *
 * Cost: a check for each row of each box, so ignoring the mask saves next to nothing.
 * Fault: false hits. A ball floats above a slope, on the empty corner of its box. It never misses
 * a hit, but it can give a true one the wrong point and too many pixels. */
#include "shapes/algorithms.h"
#include "shapes/packed.h"

static bb_shapes_answer touch(void *state, bb_stamp body) {
    bb_packed_state *self = state;
    const bb_cell_range box = bb_stamp_range(&self->common, body);
    bb_shapes_answer contact = {0};
    for (int64_t x = box.min_x; x <= box.max_x && box.min_y <= box.max_y; x += BB_WORD_PIXELS) {
        const uint64_t solid_row = UINT64_MAX >> bb_max(x + BB_WORD_PIXELS - 1 - box.max_x, 0);
        const bb_shifted_column ground = bb_shifted_column_at(self->terrain, x);
        for (int64_t y = box.min_y; y <= box.max_y; y++) {
            bb_add_contact(&contact, solid_row & bb_shifted_word(ground, y), x, y);
        }
        self->common.checks += (uint64_t)(box.max_y - box.min_y + 1);
    }
    return contact;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_shapes_state_step(state, ticks, (bb_terrain_calls){bb_packed_paint, touch});
}

const bb_algorithm bb_shapes_bounding_box = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_SHAPES,
    .promise = BB_FLAWED,
    .features = BB_SHAPES_FEATURES,
    .name = "bounding-box",
    .summary = "treats the sprite's whole box as solid",
    .create = bb_packed_create,
    .step = step,
    .read = bb_shapes_state_read,
    .counters = bb_shapes_state_counters,
    .destroy = bb_packed_destroy,
    BB_MOVERS_CALLS,
};
