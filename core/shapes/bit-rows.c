/* bit-rows: the terrain and the sprites hold 64 pixels of a row in each word. To test a row of a
 * sprite, shift the two terrain words under it into line and AND them with it. The set bits are the
 * contact. Drawing and digging are the same shift with OR and AND NOT. See packed.h for the layout.
 *
 * Cost: a check for each row of each sprite, and again for every further 64 pixels of width.
 * Wins: from a few pixels wide, by more the wider the sprite. The terrain takes an eighth of the
 * memory. */
#include "shapes/algorithms.h"
#include "shapes/packed.h"

static bb_shapes_answer touch(void *state, bb_stamp body) {
    bb_packed_state *self = state;
    const bb_cell_range range = bb_stamp_range(&self->common, body);
    bb_shapes_answer contact = {0};
    if (range.min_x > range.max_x || range.min_y > range.max_y) {
        return contact;
    }
    const int64_t last = (range.max_x - body.x) / BB_WORD_PIXELS;
    for (int64_t column = (range.min_x - body.x) / BB_WORD_PIXELS; column <= last; column++) {
        const int64_t x = body.x + column * BB_WORD_PIXELS;
        const uint64_t *rows = bb_packed_column(self->sprites[body.sprite], column);
        const bb_shifted_column ground = bb_shifted_column_at(self->terrain, x);
        for (int64_t y = range.min_y; y <= range.max_y; y++) {
            bb_add_contact(&contact, rows[y - body.y] & bb_shifted_word(ground, y), x, y);
        }
        self->common.checks += (uint64_t)(range.max_y - range.min_y + 1);
    }
    return contact;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_shapes_state_step(state, ticks, (bb_terrain_calls){bb_packed_paint, touch});
}

const bb_algorithm bb_shapes_bit_rows = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_SHAPES,
    .promise = BB_EXACT,
    .features = BB_SHAPES_FEATURES,
    .name = "bit-rows",
    .summary = "64 pixels a word: shifts the terrain's rows and ANDs them with the sprite's",
    .create = bb_packed_create,
    .step = step,
    .read = bb_shapes_state_read,
    .counters = bb_shapes_state_counters,
    .destroy = bb_packed_destroy,
    BB_MOVERS_CALLS,
};
