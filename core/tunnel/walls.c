#include "tunnel/walls.h"

#include "internal/memory.h"
#include "internal/tile_scan.h"
#include "internal/tiles.h"

static bool fill_flat(bb_walls *walls, const bb_world *world, size_t bytes) {
    walls->flat = bb_allocate(&walls->moves.allocator, bytes, 1);
    for (size_t i = 0; walls->flat != NULL && i < world->tile_count; i++) {
        const bb_tile *wall = &world->tiles[i];
        for (int32_t bit = 0; bit < BB_BITBOARD_SIDE; bit++) {
            const int32_t column = wall->x - bit - walls->left;
            walls->flat[column * walls->column_bytes + wall->y - walls->top] |=
                (uint8_t)(1U << bit);
        }
    }
    return walls->flat != NULL;
}

static uint32_t block_number(const bb_walls *walls, int32_t x, int32_t y) {
    return bb_cell_map_get(&walls->block_numbers, bb_cell_key(x >> 3, y >> 3));
}

static bool fill_blocks(bb_walls *walls, const bb_world *world) {
    bb_cell_map *numbers = &walls->block_numbers;
    bool fits = bb_cell_map_init(numbers, &walls->moves.allocator, 0);
    for (size_t i = 0; fits && i < world->tile_count; i++) {
        const bb_tile *wall = &world->tiles[i];
        fits = block_number(walls, wall->x, wall->y) != BB_NO_INDEX ||
               bb_cell_map_put(numbers, bb_cell_key(wall->x >> 3, wall->y >> 3),
                               (uint32_t)numbers->count);
    }
    walls->blocks =
        fits ? bb_allocate(&walls->moves.allocator, numbers->count, sizeof *walls->blocks) : NULL;
    for (size_t i = 0; walls->blocks != NULL && i < world->tile_count; i++) {
        const bb_tile *wall = &world->tiles[i];
        walls->blocks[block_number(walls, wall->x, wall->y)] |=
            UINT64_C(1) << ((wall->y & 7) * BB_BITBOARD_SIDE + (wall->x & 7));
    }
    return walls->blocks != NULL;
}

static bool index_walls(bb_walls *walls, const bb_world *world) {
    const bb_area bounds = bb_tile_bounds(world->tiles, world->tile_count);
    walls->left = bounds.x - BB_BITBOARD_SIDE;
    walls->top = bounds.y - BB_BITBOARD_SIDE;
    walls->last_column = bounds.w + BB_BITBOARD_SIDE;
    walls->last_row = bounds.h + BB_BITBOARD_SIDE;
    walls->column_bytes = walls->last_row + BB_BITBOARD_SIDE;
    const uint64_t bytes = ((uint64_t)walls->last_column + 1) * (uint64_t)walls->column_bytes;
    return bytes <= INT32_MAX / 2 && bb_suits_flat_array(bytes, world->tile_count)
               ? fill_flat(walls, world, bytes)
               : fill_blocks(walls, world);
}

void *bb_walls_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_walls *walls = bb_moves_allocate(world, options, size);
    if (walls != NULL && !index_walls(walls, world)) {
        bb_walls_destroy(walls);
        return NULL;
    }
    return walls;
}

bb_status bb_walls_create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_walls_allocate(world, options, sizeof(bb_walls));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

void bb_walls_destroy(void *state) {
    bb_walls *walls = state;
    bb_release(&walls->moves.allocator, walls->flat);
    bb_release(&walls->moves.allocator, walls->blocks);
    bb_cell_map_free(&walls->block_numbers);
    bb_moves_destroy(walls);
}

static uint64_t block_at(const bb_walls *walls, int32_t x, int32_t y) {
    const uint32_t number = block_number(walls, x, y);
    return number != BB_NO_INDEX ? walls->blocks[number] : 0;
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

void bb_sweep_listed_walls(const bb_moves *moves, bb_sweep *sweep, uint64_t *checks) {
    bb_tile_scan scan = bb_scan_tiles(moves->world, bb_cells_under(moves->tile, sweep->reach));
    for (const bb_tile *wall = bb_next_tile(&scan); wall != NULL; wall = bb_next_tile(&scan)) {
        ++*checks;
        bb_sweep_wall(sweep, wall->x, wall->y);
    }
}

bool bb_any_wall_in_large_range(const bb_walls *walls, bb_cell_range cells, const bb_body *body,
                                uint64_t *checks) {
    if (bb_wall_list_is_cheaper(walls, cells)) {
        bb_tile_scan scan = bb_scan_tiles(walls->moves.world, cells);
        for (const bb_tile *wall = bb_next_tile(&scan); wall != NULL; wall = bb_next_tile(&scan)) {
            ++*checks;
            if (!bb_starts_on(walls, body, wall->x, wall->y)) {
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
