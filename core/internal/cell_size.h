/* Snapping positions to a grid in a hot loop: a shift where the cell size is a power of two, as a
 * game's compiler would emit for its constant, and a division otherwise. */
#ifndef BB_INTERNAL_CELL_SIZE_H
#define BB_INTERNAL_CELL_SIZE_H

#include "internal/geometry.h"

typedef struct bb_cell_size {
    int64_t units;
    uint32_t shift; /* 0 unless `units` is a power of two */
} bb_cell_size;

static inline bb_cell_size bb_tile_size(const bb_world *world) {
    const int64_t units = bb_tile_units(world);
    const bool power_of_two = (units & (units - 1)) == 0;
    return (bb_cell_size){units, power_of_two ? (uint32_t)__builtin_ctzll((uint64_t)units) : 0};
}

static inline int64_t bb_cell_of(bb_cell_size size, int64_t position) {
    return size.shift != 0 ? position >> size.shift : bb_floor_div(position, size.units);
}

static inline bb_cell_range bb_cells_under(bb_cell_size size, bb_box box) {
    return (bb_cell_range){bb_cell_of(size, box.x), bb_cell_of(size, box.y),
                           bb_cell_of(size, box.x + box.w - 1),
                           bb_cell_of(size, box.y + box.h - 1)};
}

static inline uint64_t bb_cell_count(bb_cell_range cells) {
    return (uint64_t)((cells.max_x - cells.min_x + 1) * (cells.max_y - cells.min_y + 1));
}

static inline bool bb_cells_contain(bb_cell_range cells, int64_t x, int64_t y) {
    return x >= cells.min_x && x <= cells.max_x && y >= cells.min_y && y <= cells.max_y;
}

/* Returns the cells that are in both. If there are none, a minimum is above its maximum. */
static inline bb_cell_range bb_shared_cells(bb_cell_range a, bb_cell_range b) {
    return (bb_cell_range){bb_max(a.min_x, b.min_x), bb_max(a.min_y, b.min_y),
                           bb_min(a.max_x, b.max_x), bb_min(a.max_y, b.max_y)};
}

/* Returns whether an array of every cell is small enough, compared with the number of tiles. */
static inline bool bb_suits_flat_array(uint64_t cells, size_t tiles) {
    return cells <= 65536 + (uint64_t)tiles * 128;
}

#endif
