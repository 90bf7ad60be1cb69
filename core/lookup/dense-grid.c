/* dense-grid: one flat array over the belts' bounding rectangle, indexed by cell. A body no larger
 * than a tile reads the 2 by 2 cells at its corner and picks among them without a branch.
 *
 * Cost: 4 array reads a body, and 2 bytes a cell whether or not it holds a belt. It wins on any map
 * of fixed size. Where the rectangle would be nearly all empty, the array is kept in chunks. */
#include "internal/memory.h"
#include "internal/tiles.h"
#include "lookup/algorithms.h"
#include "lookup/belt_chunks.h"
#include "lookup/search.h"

typedef struct dense_grid {
    bb_lookup_state base;
    /* The belts' bounds, with a border of empty cells so that every 2 by 2 read is inside. */
    int64_t left, top;
    uint64_t width, height;
    bb_velocity *cells; /* column after column; NULL if `chunks` is used instead */
    bb_belt_chunks chunks;
} dense_grid;

BB_INLINE bb_block read_block(const dense_grid *grid, int64_t x, int64_t y) {
    if (grid->cells == NULL) {
        return bb_block_at(&grid->chunks, (int32_t)x, (int32_t)y);
    }
    const uint64_t column = (uint64_t)(x - grid->left);
    const uint64_t row = (uint64_t)(y - grid->top);
    if (column >= grid->width - 1 || row >= grid->height - 1) {
        return (bb_block){0, 0};
    }
    const bb_velocity *upper = &grid->cells[column * grid->height + row];
    const bb_velocity *right = upper + grid->height;
    return (bb_block){upper[0] | (uint32_t)upper[1] << 16, right[0] | (uint32_t)right[1] << 16};
}

static bb_velocity read_cell(const bb_lookup_state *base, int32_t x, int32_t y) {
    return (bb_velocity)read_block((const dense_grid *)base, x, y).left;
}

BB_INLINE bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int64_t units = base->tile.units;
    if (body.w > units || body.h > units) {
        return bb_search_cells(base, body, checks, read_cell);
    }
    const int64_t x = bb_cell_of(base->tile, body.x);
    const int64_t y = bb_cell_of(base->tile, body.y);
    const bb_block block = read_block((const dense_grid *)base, x, y);
    const bb_box within = {body.x - x * units, body.y - y * units, body.w, body.h};
    *checks += 4;
    return bb_chosen_belt(bb_choose_in_block(block, within, units), x, y);
}

static bool index_belts(dense_grid *grid, const bb_world *world) {
    const bb_area bounds = bb_tile_bounds(world->tiles, world->tile_count);
    grid->left = bounds.x - 1;
    grid->top = bounds.y - 1;
    grid->width = (uint64_t)bounds.w + 2;
    grid->height = (uint64_t)bounds.h + 2;
    if (!bb_suits_flat_array(grid->width * grid->height, world->tile_count)) {
        return bb_belt_chunks_init(&grid->chunks, world, &grid->base.allocator);
    }
    grid->cells =
        bb_allocate(&grid->base.allocator, grid->width * grid->height, sizeof *grid->cells);
    for (size_t i = 0; grid->cells != NULL && i < world->tile_count; i++) {
        const bb_tile *belt = &world->tiles[i];
        grid->cells[(belt->x - grid->left) * (int64_t)grid->height + (belt->y - grid->top)] =
            bb_velocity_of(belt);
    }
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
    if (!index_belts(grid, world)) {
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
    BB_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "dense-grid",
    .summary = "a flat array of cells, or chunks where the world is sparse",
    .create = create,
    .step = step,
    .read = bb_lookup_state_read,
    .counters = bb_lookup_state_counters,
    .destroy = destroy,
};
