#include "tunnel/walls.h"

#include "internal/memory.h"
#include "internal/tiles.h"

/* Returns the bounds of the first walls, if they are in the array. The blocks have no wall there.
 */
static bb_cell_range first_bounds(const bb_walls *walls) {
    return (bb_cell_range){walls->left + BB_BITBOARD_SIDE, walls->top + BB_BITBOARD_SIDE,
                           walls->left + walls->last_column - 1, walls->top + walls->last_row - 1};
}

/* Flips a cell in every byte of the array that has it. */
static void flip_in_array(bb_walls *walls, int32_t x, int32_t y) {
    const int32_t row = y - walls->top;
    for (int32_t bit = 0; row >= 0 && row < walls->column_bytes && bit < BB_BITBOARD_SIDE; bit++) {
        const int32_t column = x - bit - walls->left;
        if (column >= 0 && column < walls->last_column) {
            walls->flat[column * walls->column_bytes + row] ^= (uint8_t)(1U << bit);
        }
    }
}

static uint64_t block_key(int32_t x, int32_t y) {
    return bb_cell_key(x >> 3, y >> 3);
}

static uint64_t block_at(const bb_walls *walls, int32_t x, int32_t y) {
    const uint32_t number = bb_cell_map_get(&walls->block_numbers, block_key(x, y));
    return number != BB_NO_INDEX ? walls->blocks[number].bits : 0;
}

static uint64_t bit_in_block(int32_t x, int32_t y) {
    return UINT64_C(1) << ((y & 7) * BB_BITBOARD_SIDE + (x & 7));
}

/* Returns false, and changes nothing, if memory ran out. */
static bool flip_in_blocks(bb_walls *walls, int32_t x, int32_t y) {
    bb_cell_map *numbers = &walls->block_numbers;
    uint32_t number = bb_cell_map_get(numbers, block_key(x, y));
    if (number == BB_NO_INDEX) {
        number = (uint32_t)numbers->count;
        if (!bb_reserve(&walls->allocator, &walls->blocks, &walls->block_capacity,
                        numbers->count + 1, sizeof *walls->blocks) ||
            !bb_cell_map_put(numbers, block_key(x, y), number)) {
            return false;
        }
        walls->blocks[number] = (bb_wall_block){0, x & ~7, y & ~7};
    }
    bb_wall_block *block = &walls->blocks[number];
    block->bits ^= bit_in_block(x, y);
    if (block->bits == 0) { /* the last block takes its place; replacing an entry cannot fail */
        *block = walls->blocks[numbers->count - 1];
        bb_cell_map_put(numbers, block_key(block->x, block->y), number);
        bb_cell_map_remove(numbers, block_key(x, y));
    }
    return true;
}

bb_status bb_walls_edit(bb_walls *walls, const bb_tile *tiles, size_t count) {
    const bb_cell_range inside = first_bounds(walls);
    for (size_t i = 0; i < count; i++) {
        const int32_t x = tiles[i].x;
        const int32_t y = tiles[i].y;
        const bool is_inside = bb_cells_contain(inside, x, y);
        const bool was_wall =
            is_inside
                ? (walls->flat[(x - walls->left) * walls->column_bytes + y - walls->top] & 1) != 0
                : (block_at(walls, x, y) & bit_in_block(x, y)) != 0;
        if (was_wall == (tiles[i].type == BB_TILE_WALL)) {
            continue;
        }
        if (!is_inside && !flip_in_blocks(walls, x, y)) {
            return BB_OUT_OF_MEMORY;
        }
        flip_in_array(walls, x, y);
        walls->count = was_wall ? walls->count - 1 : walls->count + 1;
    }
    return BB_OK;
}

/* Returns false if memory ran out. A sparse world gets no array. */
static bool allocate_array(bb_walls *walls, const bb_world *world) {
    const bb_area bounds = bb_tile_bounds(world->tiles, world->tile_count);
    const int32_t last_column = bounds.w + BB_BITBOARD_SIDE;
    const int32_t last_row = bounds.h + BB_BITBOARD_SIDE;
    const uint64_t bytes = ((uint64_t)last_column + 1) * ((uint64_t)last_row + BB_BITBOARD_SIDE);
    if (bytes > INT32_MAX / 2 || !bb_suits_flat_array(bytes, world->tile_count)) {
        return true;
    }
    walls->left = bounds.x - BB_BITBOARD_SIDE;
    walls->top = bounds.y - BB_BITBOARD_SIDE;
    walls->last_column = last_column;
    walls->last_row = last_row;
    walls->column_bytes = last_row + BB_BITBOARD_SIDE;
    walls->flat = bb_allocate(&walls->allocator, bytes, 1);
    return walls->flat != NULL;
}

bool bb_walls_init(bb_walls *walls, const bb_world *world, const bb_allocator *allocator) {
    *walls = (bb_walls){.allocator = *allocator, .tile = bb_tile_size(world)};
    return bb_cell_map_init(&walls->block_numbers, allocator, 0) && allocate_array(walls, world) &&
           bb_walls_edit(walls, world->tiles, world->tile_count) == BB_OK;
}

void bb_walls_free(bb_walls *walls) {
    bb_release(&walls->allocator, walls->flat);
    bb_release(&walls->allocator, walls->blocks);
    bb_cell_map_free(&walls->block_numbers);
}

/* Returns the walls in the 8 columns from x, for the row of blocks that holds y. */
static uint64_t band_at(const bb_walls *walls, int32_t x, int32_t y) {
    const int32_t skipped = x & 7;
    const uint64_t from_first = BB_BITBOARD_COLUMN * (0xFFU >> skipped);
    return (block_at(walls, x, y) >> skipped & from_first) |
           (block_at(walls, x + BB_BITBOARD_SIDE, y) << (BB_BITBOARD_SIDE - skipped) & ~from_first);
}

uint64_t bb_sparse_bitboard(const bb_walls *walls, int32_t x, int32_t y) {
    const int32_t skipped = (y & 7) * BB_BITBOARD_SIDE;
    const uint64_t upper = band_at(walls, x, y) >> skipped;
    return skipped == 0 ? upper : upper | band_at(walls, x, y + BB_BITBOARD_SIDE) << (64 - skipped);
}

/* Lists the walls in a range of cells: first those in the array, and then those in the blocks. */
typedef struct wall_scan {
    const bb_walls *walls;
    bb_cell_range cells, in_array;
    int64_t next_x, next_y; /* the array's next bitboard */
    size_t next_block;
    bb_wall_block rest; /* the walls of the current bitboard that are still to come */
} wall_scan;

static wall_scan scan_walls(const bb_walls *walls, bb_cell_range cells) {
    const bb_cell_range in_array = bb_shared_cells(cells, first_bounds(walls));
    return (wall_scan){.walls = walls,
                       .cells = cells,
                       .in_array = in_array,
                       .next_x = in_array.min_y <= in_array.max_y ? in_array.min_x : INT64_MAX,
                       .next_y = in_array.min_y};
}

static bool next_bitboard(wall_scan *scan) {
    if (scan->next_x <= scan->in_array.max_x) {
        const bb_cell_range part = bb_part_at(scan->in_array, scan->next_x, scan->next_y);
        scan->rest = (bb_wall_block){bb_walls_in_range(scan->walls, part), (int32_t)part.min_x,
                                     (int32_t)part.min_y};
        const bool ends_column = part.max_y == scan->in_array.max_y;
        scan->next_x = ends_column ? part.max_x + 1 : part.min_x;
        scan->next_y = ends_column ? scan->in_array.min_y : part.max_y + 1;
        return true;
    }
    const bb_cell_range cells = scan->cells;
    const bb_cell_range corners = {cells.min_x - 7, cells.min_y - 7, cells.max_x, cells.max_y};
    while (scan->next_block < scan->walls->block_numbers.count) {
        const bb_wall_block *block = &scan->walls->blocks[scan->next_block++];
        if (bb_cells_contain(corners, block->x, block->y)) {
            scan->rest = *block;
            return true;
        }
    }
    return false;
}

static bool next_wall(wall_scan *scan, int32_t *x, int32_t *y) {
    do {
        while (scan->rest.bits != 0) {
            const int32_t bit = __builtin_ctzll(scan->rest.bits);
            scan->rest.bits &= scan->rest.bits - 1;
            *x = scan->rest.x + bit % BB_BITBOARD_SIDE;
            *y = scan->rest.y + bit / BB_BITBOARD_SIDE;
            if (bb_cells_contain(scan->cells, *x, *y)) {
                return true;
            }
        }
    } while (next_bitboard(scan));
    return false;
}

void bb_sweep_listed_walls(const bb_walls *walls, bb_sweep *sweep, uint64_t *checks) {
    wall_scan scan = scan_walls(walls, bb_cells_under(walls->tile, sweep->reach));
    for (int32_t x = 0, y = 0; next_wall(&scan, &x, &y);) {
        ++*checks;
        bb_sweep_wall(sweep, x, y);
    }
}

bool bb_any_wall_in_large_range(const bb_walls *walls, bb_cell_range cells, const bb_body *body,
                                uint64_t *checks) {
    if (bb_wall_list_is_cheaper(walls, cells)) {
        wall_scan scan = scan_walls(walls, cells);
        for (int32_t x = 0, y = 0; next_wall(&scan, &x, &y);) {
            ++*checks;
            if (!bb_starts_on(walls, body, x, y)) {
                return true;
            }
        }
        return false;
    }
    for (int64_t y = cells.min_y; y <= cells.max_y; y += BB_BITBOARD_SIDE) {
        for (int64_t x = cells.min_x; x <= cells.max_x; x += BB_BITBOARD_SIDE) {
            if (bb_any_wall_in_small_range(walls, bb_part_at(cells, x, y), body, checks)) {
                return true;
            }
        }
    }
    return false;
}
