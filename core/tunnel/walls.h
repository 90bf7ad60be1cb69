/* The wall index that every built-in but naive uses, exact or flawed. It answers one question:
 * which of the 8 by 8 cells from (x, y) are walls? The answer is a bitboard: a 64-bit word
 * in which bit 8·row + column is set for a wall.
 *
 * A compact world is a flat array, column after column, of one byte a cell: that cell and the seven
 * to its right. Any bitboard is then one 8-byte read. A sparse world is a hash table of aligned
 * bitboards, and any bitboard is pieced together from four. The table also has the walls that
 * are placed outside the first walls' bounds, so an edit never rebuilds the array. */
#ifndef BB_TUNNEL_WALLS_H
#define BB_TUNNEL_WALLS_H

#include "base/cpu.h"
#include "internal/cell_map.h"
#include "internal/cell_size.h"
#include "internal/tunnel_sweep.h"

#define BB_BITBOARD_SIDE 8
#define BB_BITBOARD_COLUMN UINT64_C(0x0101010101010101)

/* An aligned bitboard that has at least one wall, and its first cell. */
typedef struct bb_wall_block {
    uint64_t bits;
    int32_t x, y;
} bb_wall_block;

typedef struct bb_walls {
    bb_allocator allocator;
    bb_cell_size tile;
    size_t count;
    /* `flat` has the bitboards that start in these cells, which are all that hold one of the first
     * walls. The blocks have every other. Both ends are 0 if there is no array. */
    int32_t left, top, last_column, last_row;
    int32_t column_bytes;
    uint8_t *flat;
    bb_cell_map block_numbers;
    bb_wall_block *blocks;
    size_t block_capacity;
} bb_walls;

/* The world's tiles are taken as edits, in any order, and not kept. Returns false if memory ran
 * out. Free the walls either way. */
bool bb_walls_init(bb_walls *walls, const bb_world *world, const bb_allocator *allocator);
void bb_walls_free(bb_walls *walls);

/* If memory runs out, the tiles before that one have been applied. */
bb_status bb_walls_edit(bb_walls *walls, const bb_tile *tiles, size_t count);

uint64_t bb_sparse_bitboard(const bb_walls *walls, int32_t x, int32_t y);

static inline uint64_t bb_wall_bitboard(const bb_walls *walls, int64_t x, int64_t y) {
    const int64_t column = x - walls->left;
    const int64_t row = y - walls->top;
    if ((uint64_t)column >= (uint64_t)walls->last_column ||
        (uint64_t)row >= (uint64_t)walls->last_row) {
        return walls->block_numbers.count != 0 ? bb_sparse_bitboard(walls, (int32_t)x, (int32_t)y)
                                               : 0;
    }
    uint64_t bitboard = 0;
    /* Without `flat`, no cell is in range, so this is not reached. */
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker) */
    memcpy(&bitboard, &walls->flat[column * walls->column_bytes + row], sizeof bitboard);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bitboard = __builtin_bswap64(bitboard);
#endif
    return bitboard;
}

static inline bool bb_fits_bitboard(bb_cell_range cells) {
    return ((cells.max_x - cells.min_x) | (cells.max_y - cells.min_y)) < BB_BITBOARD_SIDE;
}

/* Returns the walls of a range that fits one bitboard, with its first cell at bit 0. */
static inline uint64_t bb_walls_in_range(const bb_walls *walls, bb_cell_range cells) {
    const uint64_t columns =
        (BB_BITBOARD_COLUMN * 2 << (cells.max_x - cells.min_x)) - BB_BITBOARD_COLUMN;
    const uint64_t rows = (UINT64_C(256) << (cells.max_y - cells.min_y) * BB_BITBOARD_SIDE) - 1;
    return bb_wall_bitboard(walls, cells.min_x, cells.min_y) & columns & rows;
}

/* Returns the part of `cells` that lies in the bitboard from (x, y). */
static inline bb_cell_range bb_part_at(bb_cell_range cells, int64_t x, int64_t y) {
    return (bb_cell_range){x, y, bb_min(x + BB_BITBOARD_SIDE - 1, cells.max_x),
                           bb_min(y + BB_BITBOARD_SIDE - 1, cells.max_y)};
}

/* Returns true if covering `cells` would take more bitboards than the world has walls. */
static inline bool bb_wall_list_is_cheaper(const bb_walls *walls, bb_cell_range cells) {
    return !bb_fits_bitboard(cells) &&
           (uint64_t)(((cells.max_x - cells.min_x) / BB_BITBOARD_SIDE + 1) *
                      ((cells.max_y - cells.min_y) / BB_BITBOARD_SIDE + 1)) > walls->count;
}

/* Gives `sweep` each wall in its reach, and counts a check for each. The cost is bounded by the
 * size of the index, however far the reach is. */
void bb_sweep_listed_walls(const bb_walls *walls, bb_sweep *sweep, uint64_t *checks);

/* The rule ignores the walls that a body overlaps at its start. */
static inline bool bb_starts_on(const bb_walls *walls, const bb_body *body, int64_t x, int64_t y) {
    return body != NULL &&
           bb_boxes_overlap(bb_body_box(body), bb_cell_box(x, y, walls->tile.units));
}

/* These are the two cases of bb_any_wall: a range that fits one bitboard, and a larger one. */
BB_INLINE bool bb_any_wall_in_small_range(const bb_walls *walls, bb_cell_range cells,
                                          const bb_body *body, uint64_t *checks) {
    *checks += bb_cell_count(cells);
    for (uint64_t bits = bb_walls_in_range(walls, cells); bits != 0; bits &= bits - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        if (!bb_starts_on(walls, body, cells.min_x + bit % BB_BITBOARD_SIDE,
                          cells.min_y + bit / BB_BITBOARD_SIDE)) {
            return true;
        }
    }
    return false;
}
bool bb_any_wall_in_large_range(const bb_walls *walls, bb_cell_range cells, const bb_body *body,
                                uint64_t *checks);

/* Returns true if `cells` holds a wall that `body`, which may be NULL, does not start on. It counts
 * a check for each cell that it reads, or for each wall where listing them is cheaper. */
BB_INLINE bool bb_any_wall(const bb_walls *walls, bb_cell_range cells, const bb_body *body,
                           uint64_t *checks) {
    return bb_fits_bitboard(cells) ? bb_any_wall_in_small_range(walls, cells, body, checks)
                                   : bb_any_wall_in_large_range(walls, cells, body, checks);
}

#endif
