/* Searching a level cell by cell, and the hash table of tiles that several algorithms search. */
#ifndef BB_PLAY_CELLS_H
#define BB_PLAY_CELLS_H

#include "internal/cell_map.h"
#include "internal/cell_size.h"
#include "play/state.h"

/* Returns a cell size that is counted in pixels, and not in units. */
static inline bb_cell_size bb_cell_size_in_pixels(int32_t side) {
    const bool power_of_two = (side & (side - 1)) == 0;
    return (bb_cell_size){side, power_of_two ? (uint32_t)__builtin_ctz((uint32_t)side) : 0};
}

/* `part` is measured from the tile's corner, and may reach beyond the tile. */
BB_INLINE bool bb_tile_has_pixel(const uint8_t *pixels, int64_t side, bb_box part, uint32_t kinds) {
    const int64_t right = bb_min(part.x + part.w, side);
    const int64_t bottom = bb_min(part.y + part.h, side);
    for (int64_t y = bb_max(part.y, 0); y < bottom; y++) {
        for (int64_t x = bb_max(part.x, 0); x < right; x++) {
            if ((pixels[y * side + x] & kinds) != 0) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether a box, in pixels, covers a pixel of one of `kinds`. Each cell is one check. */
BB_INLINE bool bb_map_has_pixel(bb_tile_map map, bb_cell_size size, bb_box box, uint32_t kinds,
                                uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(size, box);
    for (int64_t y = cells.min_y; y <= cells.max_y; y++) {
        for (int64_t x = cells.min_x; x <= cells.max_x; x++) {
            ++*checks;
            /* A body can fall for so long that its cell does not fit in 32 bits. */
            const uint8_t *pixels = x == (int32_t)x && y == (int32_t)y
                                        ? map.pixels_at(map.context, (int32_t)x, (int32_t)y)
                                        : NULL;
            const bb_box part = {box.x - x * size.units, box.y - y * size.units, box.w, box.h};
            if (pixels != NULL && bb_tile_has_pixel(pixels, size.units, part, kinds)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct bb_tile_table {
    bb_play_state common;
    bb_cell_size size;
    bb_cell_map shapes; /* from a cell to its index in the input's shapes */
} bb_tile_table;

/* Fills in all but `common`, and returns false if memory ran out. */
bool bb_fill_tile_table(bb_tile_table *self);

bb_status bb_tile_table_create(const bb_world *world, const bb_options *options, void **state);
void bb_tile_table_destroy(void *state);

BB_INLINE const uint8_t *bb_tile_table_pixels(const void *table, int32_t x, int32_t y) {
    const bb_tile_table *self = table;
    const uint32_t shape = bb_cell_map_get(&self->shapes, bb_cell_key(x, y));
    if (shape == BB_NO_INDEX) {
        return NULL;
    }
    return self->common.solid_tile != NULL ? self->common.solid_tile
                                           : self->common.input.shapes[shape].pixels;
}

BB_INLINE bool bb_tile_table_finds(void *table, bb_box box, uint32_t kinds) {
    bb_tile_table *self = table;
    const bb_tile_map map = {.pixels_at = bb_tile_table_pixels, .context = self};
    return bb_map_has_pixel(map, self->size, box, kinds, &self->common.checks);
}

#endif
