/* Puts the bodies in order of level, then cell, by a counting sort. They stay in that order between
 * searches, so that bodies near each other in the world are near each other in memory. */
#include "pairs/sorted/grid.h"

/* The stretch of one axis that a body covers as it travels on from `start`. */
typedef struct span {
    int32_t behind, ahead; /* how far it goes either way: behind <= 0 <= ahead */
} span;

static span span_of_travel(int32_t travel) {
    return (span){(int32_t)bb_min(travel, 0), (int32_t)bb_max(travel, 0)};
}

/* `behind` and `ahead` of `room` are the distances to the world's edges. */
static span span_with_bounces(span straight, span room) {
    if (straight.behind >= room.behind && straight.ahead <= room.ahead) {
        return straight;
    }
    const int64_t behind = bb_min(straight.behind, 2 * room.ahead - straight.ahead);
    const int64_t ahead = bb_max(straight.ahead, 2 * room.behind - straight.behind);
    return (span){(int32_t)bb_max(behind, room.behind), (int32_t)bb_min(ahead, room.ahead)};
}

/* The box round all the places that a body takes in its next `moves` moves, and the one it has. */
static bb_quad reach_of(bb_quad box, bb_velocity move, int32_t moves, bb_edges edges) {
    const int32_t ends[2] = {edges.w, edges.h};
    for (int axis = 0; axis < 2; axis++) {
        span covered = span_of_travel(move.along[axis] * moves);
        if (bb_has_edges(edges)) {
            const span room = {-(int32_t)box.side[axis], ends[axis] + (int32_t)box.side[axis + 2]};
            covered = span_with_bounces(covered, room);
        }
        box.side[axis] += (uint32_t)covered.behind;
        box.side[axis + 2] -= (uint32_t)covered.ahead;
    }
    return box;
}

static void survey_reaches(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    const bb_slots slots = grid->slots;
    const bb_edges edges = grid->edges;
    const int32_t moves = (int32_t)grid->horizon.ticks - 1;
    bb_survey survey = {
        .min_x = INT32_MAX, .min_y = INT32_MAX, .max_x = INT32_MIN, .max_y = INT32_MIN};
    const size_t end = bb_share_start(grid->count, worker + 1, workers);
    for (size_t slot = bb_share_start(grid->count, worker, workers); slot < end; slot++) {
        const bb_quad reach = reach_of(slots.boxes[slot], slots.moves[slot], moves, edges);
        const uint32_t w = 0 - reach.side[2] - reach.side[0];
        const uint32_t h = 0 - reach.side[3] - reach.side[1];
        const uint32_t size_class = bb_size_class(bb_max(w, h));
        grid->spare_slots.boxes[slot] = reach;
        grid->cells[slot] = size_class;
        bb_tally *tally = &survey.sizes[slots.teams[slot]][size_class];
        *tally = (bb_tally){tally->count + 1, (uint32_t)bb_max(tally->w, w),
                            (uint32_t)bb_max(tally->h, h)};
        survey.min_x = (int32_t)bb_min(survey.min_x, (int32_t)reach.side[0]);
        survey.min_y = (int32_t)bb_min(survey.min_y, (int32_t)reach.side[1]);
        survey.max_x = (int32_t)bb_max(survey.max_x, (int32_t)reach.side[0]);
        survey.max_y = (int32_t)bb_max(survey.max_y, (int32_t)reach.side[1]);
    }
    grid->workers[worker].survey = survey;
}

static void assign_cells(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    const size_t end = bb_share_start(grid->count, worker + 1, workers);
    for (size_t slot = bb_share_start(grid->count, worker, workers); slot < end; slot++) {
        const uint32_t team = grid->slots.teams[slot];
        const bb_level *level = &grid->levels[grid->level_of[team][grid->cells[slot]]];
        const bb_quad *reach = &grid->spare_slots.boxes[slot];
        grid->cells[slot] = level->first_cell + bb_cell_at(level, reach->side[0], reach->side[1]);
    }
}

/* Where a worker's cells start. Slots are still nearly in order from the last sort, so the cells of
 * evenly spaced slots divide the bodies evenly. Any rising sequence would be correct. */
static uint32_t first_cell_of(const bb_sorted_grid *grid, uint32_t worker, uint32_t workers) {
    if (worker == workers) {
        return grid->cell_count;
    }
    uint32_t first = 0;
    for (uint32_t earlier = 1; earlier <= worker && grid->count > 0; earlier++) {
        first = (uint32_t)bb_max(first, grid->cells[bb_share_start(grid->count, earlier, workers)]);
    }
    return first;
}

/* Counts each cell's bodies, sums the counts into each cell's end, and hands the slots out
 * backwards, which leaves each cell's start. A worker does this for its own range of cells. */
static void order_by_cell(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    const uint32_t first = first_cell_of(grid, worker, workers);
    const uint32_t length = first_cell_of(grid, worker + 1, workers) - first;
    uint32_t *starts = grid->cell_starts + first;
    const uint32_t *cells = grid->cells;
    const uint32_t count = grid->count;
    memset(starts, 0, length * sizeof *starts);
    uint32_t sum = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (cells[slot] - first < length) {
            starts[cells[slot] - first]++;
        } else {
            sum += cells[slot] < first;
        }
    }
    for (uint32_t cell = 0; cell < length; cell++) {
        sum += starts[cell];
        starts[cell] = sum;
    }
    for (uint32_t slot = count; slot-- > 0;) {
        if (cells[slot] - first < length) {
            grid->old_slots[--starts[cells[slot] - first]] = slot;
        }
    }
}

static void gather_reaches(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    const bb_reaches reaches = grid->reaches;
    const size_t end = bb_share_start(grid->count, worker + 1, workers);
    for (size_t slot = bb_share_start(grid->count, worker, workers); slot < end; slot++) {
        const uint32_t old = grid->old_slots[slot];
        const bb_quad reach = grid->spare_slots.boxes[old];
        reaches.left[slot] = reach.side[0];
        reaches.top[slot] = reach.side[1];
        reaches.right[slot] = 0 - reach.side[2];
        reaches.bottom[slot] = 0 - reach.side[3];
        if (grid->layers_matter) {
            const bb_filter filter = grid->slots.filters[old];
            grid->spare_slots.filters[slot] = filter;
            reaches.layer[slot] = filter.layer;
            reaches.mask[slot] = filter.mask;
        }
    }
}

static void gather_slots(void *context, uint32_t worker, uint32_t workers) {
    const bb_sorted_grid *grid = context;
    const bb_slots from = grid->slots;
    const bb_slots to = grid->spare_slots;
    const uint32_t *old_slots = grid->old_slots;
    const size_t end = bb_share_start(grid->count, worker + 1, workers);
    for (size_t slot = bb_share_start(grid->count, worker, workers); slot < end; slot++) {
        const uint32_t old = old_slots[slot];
        to.boxes[slot] = from.boxes[old];
        to.moves[slot] = from.moves[old];
        to.bodies[slot] = from.bodies[old];
        to.teams[slot] = from.teams[old];
    }
}

void bb_order_slots(bb_sorted_grid *grid) {
    grid->cells = grid->reaches.left;           /* idle until gather_reaches */
    grid->old_slots = grid->spare_slots.bodies; /* gather_slots replaces each as it reads it */
    bb_thread_pool_run(grid->pool, survey_reaches, grid);
    bb_plan_levels(grid);
    bb_thread_pool_run(grid->pool, assign_cells, grid);
    bb_thread_pool_run(grid->pool, order_by_cell, grid);
    grid->cell_starts[grid->cell_count] = grid->count;
}

void bb_sort_slots(bb_sorted_grid *grid) {
    bb_order_slots(grid);
    bb_thread_pool_run(grid->pool, gather_reaches, grid);
    bb_thread_pool_run(grid->pool, gather_slots, grid);
    const bb_slots sorted = grid->spare_slots;
    grid->spare_slots = grid->slots;
    grid->slots = sorted;
}
