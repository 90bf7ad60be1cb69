/* The wall index that every built-in but naive uses, exact or flawed. It answers one question:
 * which of the 8 by 8 cells from (x, y) are walls? The answer is a window, with bit 8·row + column.
 *
 * A compact world is a flat array, column after column, of one byte a cell: that cell and the seven
 * to its right. Any window is then one 8-byte read. A sparse world is a hash table of aligned
 * windows, and any window is pieced together from four. */
#ifndef BB_TUNNEL_WALLS_H
#define BB_TUNNEL_WALLS_H

#include "internal/cell_map.h"
#include "internal/tile_scan.h"
#include "tunnel/moves.h"

#define BB_WINDOW 8
#define BB_WINDOW_COLUMN UINT64_C(0x0101010101010101)

/* The first member of an algorithm's state, or all of it. */
typedef struct bb_walls {
    bb_moves moves;
    /* Windows that start in these cells are in `flat`. Those on the rim are empty. */
    int32_t left, top, last_column, last_row;
    int32_t column_bytes;
    uint8_t *flat; /* NULL if the blocks are used instead */
    bb_cell_map block_numbers;
    uint64_t *blocks;
} bb_walls;

/* A zeroed state of `size` bytes that begins with its bb_walls, or NULL. */
void *bb_walls_allocate(const bb_world *world, const bb_options *options, size_t size);

/* These fill a bb_algorithm. */
bb_status bb_walls_create(const bb_world *world, const bb_options *options, void **state);
void bb_walls_destroy(void *state);

uint64_t bb_sparse_window(const bb_walls *walls, int32_t x, int32_t y);

static inline uint64_t bb_window(const bb_walls *walls, int64_t x, int64_t y) {
    if (walls->flat == NULL) {
        return bb_sparse_window(walls, (int32_t)x, (int32_t)y);
    }
    const int64_t column = x - walls->left;
    const int64_t row = y - walls->top;
    uint64_t window = 0;
    if ((uint64_t)column < (uint64_t)walls->last_column &&
        (uint64_t)row < (uint64_t)walls->last_row) {
        memcpy(&window, &walls->flat[column * walls->column_bytes + row], sizeof window);
    }
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    window = __builtin_bswap64(window);
#endif
    return window;
}

static inline bool bb_fits_window(bb_cell_range cells) {
    return ((cells.max_x - cells.min_x) | (cells.max_y - cells.min_y)) < BB_WINDOW;
}

/* The walls of a range that fits one window. */
static inline uint64_t bb_walls_in_window(const bb_walls *walls, bb_cell_range cells) {
    const uint64_t columns =
        (BB_WINDOW_COLUMN * 2 << (cells.max_x - cells.min_x)) - BB_WINDOW_COLUMN;
    const uint64_t rows = (UINT64_C(256) << (cells.max_y - cells.min_y) * BB_WINDOW) - 1;
    return bb_window(walls, cells.min_x, cells.min_y) & columns & rows;
}

/* True stops the visit. */
typedef bool (*bb_wall_visitor)(void *context, int64_t x, int64_t y);

BB_INLINE bool bb_visit_window(const bb_walls *walls, bb_cell_range cells, bb_wall_visitor visit,
                               void *context) {
    for (uint64_t bits = bb_walls_in_window(walls, cells); bits != 0; bits &= bits - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        if (visit(context, cells.min_x + bit % BB_WINDOW, cells.min_y + bit / BB_WINDOW)) {
            return true;
        }
    }
    return false;
}

/* Through the world's sorted walls, whatever the size of the range. Counts the walls visited. */
bool bb_visit_listed_walls(const bb_world *world, bb_cell_range cells, uint64_t *checks,
                           bb_wall_visitor visit, void *context);

bool bb_visit_many_windows(const bb_walls *walls, bb_cell_range cells, uint64_t *checks,
                           bb_wall_visitor visit, void *context);

/* Visits the walls in a range of any size, and returns true if the visitor stopped. Counts the
 * range's cells, or its walls where going through the list is cheaper. */
BB_INLINE bool bb_visit_walls(const bb_walls *walls, bb_cell_range cells, uint64_t *checks,
                              bb_wall_visitor visit, void *context) {
    if (!bb_fits_window(cells)) {
        return bb_visit_many_windows(walls, cells, checks, visit, context);
    }
    *checks += bb_cell_count(cells);
    return bb_visit_window(walls, cells, visit, context);
}

#endif
