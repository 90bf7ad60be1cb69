/* keyed-grid: a hash table from a cell to the bodies that cover it, filled afresh each tick. A body
 * checks those already in its cells, then joins them. Two bodies can share several cells, so a pair
 * counts only in the cell that holds the top-left corner of its overlap.
 *
 * No one cell size suits both a bullet and a boss, so there is a grid for each size, each with
 * cells four times as wide as the last. A body joins the finest grid in which it covers at most
 * four cells, and only looks into the coarser ones.
 *
 * Cost: up to four look-ups a body in each grid in use; memory for the occupied cells alone.
 * Wins: as the first thing to write in Lua or C#, where the hash table comes with the language. */
#include "internal/cell_map.h"
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

/* One body in one cell's linked list. */
typedef struct entry {
    uint32_t body, next;
} entry;

typedef struct keyed_grid {
    bb_pairs_state common;
    bb_cell_map cells; /* cell -> its first entry */
    entry *entries;
    uint32_t entry_count;
    uint8_t *shifts;      /* for each body: the cells of its own grid are 2^shift units wide */
    uint64_t shifts_used; /* bit k is set if any body has shift k */
} keyed_grid;

static void check_cell(keyed_grid *grid, uint32_t body, uint32_t first, bb_position cell,
                       uint32_t shift) {
    bb_pairs_state *common = &grid->common;
    const bb_box box = common->bodies[body].box;
    for (uint32_t at = first; at != BB_NO_INDEX; at = grid->entries[at].next) {
        const uint32_t other = grid->entries[at].body;
        const bb_box other_box = common->bodies[other].box;
        common->checks++;
        if (bb_boxes_meet(box, other_box) && bb_max(box.x, other_box.x) >> shift == cell.x &&
            bb_max(box.y, other_box.y) >> shift == cell.y) {
            bb_add_pair(common, body, other);
        }
    }
}

static void visit_cells(keyed_grid *grid, uint32_t body, uint32_t shift, bool join) {
    const bb_box box = grid->common.bodies[body].box;
    /* Shifting rounds down, as a cell number must; dividing would round -1 up into cell 0. */
    for (int64_t y = box.y >> shift; y <= (box.y + box.h - 1) >> shift; y++) {
        for (int64_t x = box.x >> shift; x <= (box.x + box.w - 1) >> shift; x++) {
            /* Cells 2^32 apart share a key, which only adds candidates. */
            const uint64_t key = bb_cell_key((int32_t)x, (int32_t)y);
            const uint32_t first = bb_cell_map_get(&grid->cells, key);
            check_cell(grid, body, first, (bb_position){x, y}, shift);
            if (join) {
                grid->entries[grid->entry_count] = (entry){body, first};
                grid->common.out_of_memory |=
                    !bb_cell_map_put(&grid->cells, key, grid->entry_count++);
            }
        }
    }
}

static void search_one_grid(keyed_grid *grid, uint32_t shift) {
    bb_cell_map_clear(&grid->cells);
    grid->entry_count = 0;
    for (uint32_t body = 0; body < grid->common.count; body++) {
        if (grid->shifts[body] == shift) {
            visit_cells(grid, body, shift, true);
        }
    }
    for (uint32_t body = 0; body < grid->common.count; body++) {
        if (grid->shifts[body] < shift) {
            visit_cells(grid, body, shift, false);
        }
    }
}

static void search(void *state) {
    keyed_grid *grid = state;
    for (uint32_t shift = 0; grid->shifts_used >> shift != 0; shift++) {
        if ((grid->shifts_used >> shift & 1) != 0) {
            search_one_grid(grid, shift);
        }
    }
}

/* Gives each body a grid whose cells are two to eight times its size. The commonest size gets the
 * tightest fit. */
static void choose_grids(keyed_grid *grid) {
    const bb_pairs_state *common = &grid->common;
    uint32_t counts[BB_SIZE_CLASSES] = {0};
    for (uint32_t body = 0; body < common->count; body++) {
        const bb_box box = common->bodies[body].box;
        grid->shifts[body] = (uint8_t)bb_size_class(bb_max(box.w, box.h));
        counts[grid->shifts[body]]++;
    }
    const uint32_t commonest = bb_commonest_class(counts);
    for (uint32_t body = 0; body < common->count; body++) {
        grid->shifts[body] += (uint8_t)(1 + (grid->shifts[body] + commonest) % 2);
        grid->shifts_used |= UINT64_C(1) << grid->shifts[body];
    }
}

static void destroy(void *state) {
    keyed_grid *grid = state;
    bb_cell_map_free(&grid->cells);
    bb_release(&grid->common.allocator, grid->entries);
    bb_release(&grid->common.allocator, grid->shifts);
    bb_pairs_state_destroy(grid);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    keyed_grid *grid = bb_pairs_state_create(world, options, sizeof *grid);
    if (grid == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    grid->entries = bb_allocate(&options->allocator, 4 * world->body_count, sizeof *grid->entries);
    grid->shifts = bb_allocate(&options->allocator, world->body_count, sizeof *grid->shifts);
    if (grid->entries == NULL || grid->shifts == NULL ||
        !bb_cell_map_init(&grid->cells, &options->allocator, world->body_count)) {
        destroy(grid);
        return BB_OUT_OF_MEMORY;
    }
    choose_grids(grid);
    *state = grid;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

const bb_algorithm bb_pairs_keyed_grid = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_EXACT,
    .features = BB_PAIRS_FEATURES,
    .name = "keyed-grid",
    .summary = "a hash table of cells, with a coarser grid for each larger size",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = destroy,
};
