#include "shapes/packed.h"

static bool pack(const bb_allocator *allocator, const bb_bitmap *bitmap, bb_packed *packed) {
    const size_t columns = ((size_t)bitmap->w + BB_WORD_PIXELS - 1) / BB_WORD_PIXELS + 2;
    packed->h = bitmap->h;
    packed->words = bb_allocate(allocator, columns * (size_t)bitmap->h, sizeof *packed->words);
    if (packed->words == NULL) {
        return false;
    }
    const uint8_t *pixel = bitmap->pixels;
    for (int64_t y = 0; y < bitmap->h; y++) {
        for (int64_t x = 0; x < bitmap->w; x += BB_WORD_PIXELS) {
            uint64_t word = 0;
            for (int64_t bit = 0; bit < bb_min(BB_WORD_PIXELS, bitmap->w - x); bit++) {
                word |= (uint64_t)(*pixel++ != 0) << bit;
            }
            bb_packed_column(*packed, x / BB_WORD_PIXELS)[y] = word;
        }
    }
    return true;
}

bb_status bb_packed_create(const bb_world *world, const bb_options *options, void **state) {
    bb_packed_state *self = bb_shapes_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const bb_allocator *allocator = &options->allocator;
    const bb_shapes_input *input = world->shapes;
    self->sprites = bb_allocate(allocator, input->sprite_count, sizeof *self->sprites);
    bool packed = self->sprites != NULL && pack(allocator, &input->terrain, &self->terrain);
    for (size_t i = 0; packed && i < input->sprite_count; i++) {
        packed = pack(allocator, &input->sprites[i], &self->sprites[i]);
    }
    if (!packed) {
        bb_packed_destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

void bb_packed_destroy(void *state) {
    bb_packed_state *self = state;
    const bb_allocator *allocator = &self->common.movers.allocator;
    for (size_t i = 0; self->sprites != NULL && i < self->common.input->sprite_count; i++) {
        bb_release(allocator, self->sprites[i].words);
    }
    bb_release(allocator, self->sprites);
    bb_release(allocator, self->terrain.words);
    bb_shapes_state_destroy(self);
}

void bb_packed_paint(void *state, bb_stamp brush, bool erase) {
    const bb_packed_state *self = state;
    const bb_cell_range range = bb_stamp_range(&self->common, brush);
    if (range.min_x > range.max_x) {
        return;
    }
    for (int64_t column = range.min_x / BB_WORD_PIXELS; column <= range.max_x / BB_WORD_PIXELS;
         column++) {
        const int64_t x = column * BB_WORD_PIXELS;
        const bb_shifted_column shifted =
            bb_shifted_column_at(self->sprites[brush.sprite], x - brush.x);
        /* The bits past the terrain's right edge must stay empty. */
        const uint64_t inside = UINT64_MAX >> bb_max(x + BB_WORD_PIXELS - 1 - range.max_x, 0);
        uint64_t *words = bb_packed_column(self->terrain, column);
        for (int64_t y = range.min_y; y <= range.max_y; y++) {
            const uint64_t stamped = bb_shifted_word(shifted, y - brush.y) & inside;
            words[y] = erase ? words[y] & ~stamped : words[y] | stamped;
        }
    }
}
