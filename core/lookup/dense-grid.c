/* dense-grid: one flat array over the belts' bounding rectangle, indexed by cell. A body no larger
 * than a tile reads the 2 by 2 cells at its corner and picks among them without a branch.
 *
 * Cost: 4 array reads a body, and 2 bytes a cell whether or not it holds a belt. It wins on any map
 * of fixed size. Belts that are placed outside the first rectangle are kept in chunks, and so are
 * all belts if the rectangle would be nearly all empty. */
#include "internal/memory.h"
#include "internal/tiles.h"
#include "lookup/algorithms.h"
#include "lookup/belt_chunks.h"
#include "lookup/search.h"

typedef struct dense_grid {
    bb_lookup_state base;
    /* The array has the 2 by 2 blocks that start in these cells, which are all that hold one of the
     * first belts. It is therefore one cell wider and taller. The chunks have every other block. */
    int64_t left, top;
    uint64_t columns, rows; /* 0 if there is no array */
    bb_velocity *cells;     /* column after column */
    bb_belt_chunks chunks;
} dense_grid;

static inline bb_velocity *cell_at(const dense_grid *grid, int64_t x, int64_t y) {
    return &grid->cells[(x - grid->left) * (int64_t)(grid->rows + 1) + (y - grid->top)];
}

static inline bool array_has_block(const dense_grid *grid, int64_t x, int64_t y) {
    return (uint64_t)(x - grid->left) < grid->columns && (uint64_t)(y - grid->top) < grid->rows;
}

BB_INLINE bb_block read_block(const dense_grid *grid, int64_t x, int64_t y) {
    if (!array_has_block(grid, x, y)) {
        return bb_block_at(&grid->chunks, (int32_t)x, (int32_t)y);
    }
    const bb_velocity *upper = cell_at(grid, x, y);
    const bb_velocity *right = upper + grid->rows + 1;
    return (bb_block){upper[0] | (uint32_t)upper[1] << 16, right[0] | (uint32_t)right[1] << 16};
}

static bb_cell_range array_cells(const dense_grid *grid) {
    return (bb_cell_range){grid->left, grid->top, grid->left + (int64_t)grid->columns,
                           grid->top + (int64_t)grid->rows};
}

static bb_velocity read_cell(const bb_lookup_state *base, int32_t x, int32_t y) {
    return *cell_at((const dense_grid *)base, x, y);
}

static bb_belt find_large_belt(const dense_grid *grid, bb_box body, uint64_t *checks) {
    const bb_lookup_state *base = &grid->base;
    const bb_cell_range cells =
        bb_shared_cells(bb_cells_under(base->tile, body), array_cells(grid));
    bb_best_belt best = {0};
    if (grid->cells != NULL && cells.min_x <= cells.max_x && cells.min_y <= cells.max_y) {
        bb_keep_better_belt(&best, body, bb_search_cells(base, body, cells, checks, read_cell),
                            base->tile.units);
    }
    if (bb_chunk_count(&grid->chunks) > 1) {
        bb_keep_better_belt(&best, body, bb_search_chunks(&grid->chunks, body, base->tile, checks),
                            base->tile.units);
    }
    return best.belt;
}

BB_INLINE bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int64_t units = base->tile.units;
    if (body.w > units || body.h > units) {
        return find_large_belt((const dense_grid *)base, body, checks);
    }
    const int64_t x = bb_cell_of(base->tile, body.x);
    const int64_t y = bb_cell_of(base->tile, body.y);
    const bb_block block = read_block((const dense_grid *)base, x, y);
    const bb_box within = {body.x - x * units, body.y - y * units, body.w, body.h};
    *checks += 4;
    return bb_chosen_belt(bb_choose_in_block(block, within, units), x, y);
}

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    dense_grid *grid = state;
    if (grid->cells == NULL) {
        return bb_edit_belt_chunks(&grid->chunks, tiles, count);
    }
    bb_status status = BB_OK;
    for (size_t i = 0; i < count && status == BB_OK; i++) {
        const bb_tile *tile = &tiles[i];
        if (bb_cells_contain(array_cells(grid), tile->x, tile->y)) {
            *cell_at(grid, tile->x, tile->y) = bb_velocity_of(tile);
        }
        if (!array_has_block(grid, tile->x - 1, tile->y - 1) ||
            !array_has_block(grid, tile->x, tile->y)) {
            status = bb_edit_belt_chunks(&grid->chunks, tile, 1);
        }
    }
    return status;
}

/* Returns false if memory ran out. */
static bool allocate_array(dense_grid *grid, const bb_world *world) {
    const bb_area bounds = bb_tile_bounds(world->tiles, world->tile_count);
    const uint64_t cells = ((uint64_t)bounds.w + 2) * ((uint64_t)bounds.h + 2);
    if (!bb_suits_flat_array(cells, world->tile_count)) {
        return true;
    }
    grid->left = bounds.x - 1;
    grid->top = bounds.y - 1;
    grid->columns = (uint64_t)bounds.w + 1;
    grid->rows = (uint64_t)bounds.h + 1;
    grid->cells = bb_allocate(&grid->base.allocator, cells, sizeof *grid->cells);
    return grid->cells != NULL;
}

static void destroy(void *state) {
    dense_grid *grid = state;
    bb_release(&grid->base.allocator, grid->cells);
    bb_belt_chunks_free(&grid->chunks);
    bb_lookup_state_destroy(grid);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    dense_grid *grid = bb_lookup_state_allocate(world, options, sizeof *grid);
    if (grid == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    if (!bb_belt_chunks_init(&grid->chunks, &options->allocator) || !allocate_array(grid, world) ||
        edit(grid, world->tiles, world->tile_count) != BB_OK) {
        destroy(grid);
        return BB_OUT_OF_MEMORY;
    }
    *state = grid;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_dense_grid = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "dense-grid",
    .summary = "a flat array of cells, or chunks where the world is sparse",
    .create = create,
    .step = step,
    .edit = edit,
    .destroy = destroy,
};
