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

static void survey_reaches(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    const bb_slots slots = grid->slots;
    const bb_edges edges = grid->edges;
    const int32_t moves = (int32_t)grid->horizon.ticks - 1;
    bb_survey survey = {
        .min_x = INT32_MAX, .min_y = INT32_MAX, .max_x = INT32_MIN, .max_y = INT32_MIN};
    const size_t end = bb_share_start(grid->count, part + 1, parts);
    for (size_t slot = bb_share_start(grid->count, part, parts); slot < end; slot++) {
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
    grid->parts[part].survey = survey;
}

BB_INLINE uint32_t cell_of(const bb_sorted_grid *grid, size_t slot) {
    const uint32_t team = grid->slots.teams[slot];
    const bb_level *level = &grid->levels[grid->level_of[team][grid->cells[slot]]];
    const bb_quad *reach = &grid->spare_slots.boxes[slot];
    return level->first_cell + bb_cell_at(level, reach->side[0], reach->side[1]);
}

/* Slots are still nearly in order from the last sort, so the cells of evenly spaced slots divide
 * the bodies evenly, and leave few strays. Any rising sequence would be correct. */
static void divide_cells(const bb_sorted_grid *grid) {
    bb_sorter *sorters = grid->sorters;
    for (uint32_t i = 1; i < grid->thread_count && grid->count > 0; i++) {
        const uint32_t cell = cell_of(grid, bb_share_start(grid->count, i, grid->thread_count));
        sorters[i].first_cell = (uint32_t)bb_max(sorters[i - 1].first_cell, cell);
    }
    sorters[grid->thread_count].first_cell = grid->cell_count;
}

/* A sorter's slots and cells. */
typedef struct share {
    uint32_t begin, end;
    uint32_t first_cell, cell_count;
} share;

static share share_of(const bb_sorted_grid *grid, uint32_t sorter) {
    const uint32_t first_cell = grid->sorters[sorter].first_cell;
    return (share){(uint32_t)bb_share_start(grid->count, sorter, grid->thread_count),
                   (uint32_t)bb_share_start(grid->count, sorter + 1, grid->thread_count),
                   first_cell, grid->sorters[sorter + 1].first_cell - first_cell};
}

static bool holds(share own, uint32_t cell) {
    return cell - own.first_cell < own.cell_count;
}

/* Finds each slot's cell and counts it there, or lists it for the sorter that has that cell. */
static void count_by_cell(void *context, uint32_t sorter, uint32_t sorters) {
    (void)sorters;
    const bb_sorted_grid *grid = context;
    const share own = share_of(grid, sorter);
    for (uint32_t slot = own.begin; slot < own.end; slot++) {
        grid->cells[slot] = cell_of(grid, slot);
    }
    uint32_t *counts = grid->cell_starts;
    memset(counts + own.first_cell, 0, own.cell_count * sizeof *counts);
    uint32_t stray_count = 0;
    for (uint32_t slot = own.begin; slot < own.end; slot++) {
        if (holds(own, grid->cells[slot])) {
            counts[grid->cells[slot]]++;
        } else {
            grid->strays[own.begin + stray_count++] = slot;
        }
    }
    grid->sorters[sorter].stray_count = stray_count;
}

/* Counts the strays that came to a sorter's cells. Returns how many bodies are in earlier cells. */
static uint32_t count_strays(const bb_sorted_grid *grid, uint32_t sorter, share own) {
    uint32_t earlier = own.begin;
    for (uint32_t from = 0; from < grid->thread_count; from++) {
        const uint32_t *strays = grid->strays + share_of(grid, from).begin;
        const uint32_t stray_count = grid->sorters[from].stray_count;
        earlier -= from < sorter ? stray_count : 0;
        for (uint32_t i = 0; i < stray_count; i++) {
            const uint32_t cell = grid->cells[strays[i]];
            earlier += cell < own.first_cell;
            if (holds(own, cell)) {
                grid->cell_starts[cell]++;
            }
        }
    }
    return earlier;
}

BB_INLINE void place(const bb_sorted_grid *grid, share own, uint32_t slot) {
    if (holds(own, grid->cells[slot])) {
        grid->old_slots[--grid->cell_starts[grid->cells[slot]]] = slot;
    }
}

/* Sums the counts into each cell's end, and hands the slots out backwards, which leaves each cell's
 * start. Bodies in one cell keep their order, however many sorters there are. */
static void order_by_cell(void *context, uint32_t sorter, uint32_t sorters) {
    const bb_sorted_grid *grid = context;
    const share own = share_of(grid, sorter);
    uint32_t sum = count_strays(grid, sorter, own);
    uint32_t *starts = grid->cell_starts + own.first_cell;
    for (uint32_t cell = 0; cell < own.cell_count; cell++) {
        sum += starts[cell];
        starts[cell] = sum;
    }
    for (uint32_t from = sorters; from-- > 0;) {
        if (from == sorter) {
            for (uint32_t slot = own.end; slot-- > own.begin;) {
                place(grid, own, slot);
            }
            continue;
        }
        const uint32_t *strays = grid->strays + share_of(grid, from).begin;
        for (uint32_t i = grid->sorters[from].stray_count; i-- > 0;) {
            place(grid, own, strays[i]);
        }
    }
}

static void gather_reaches(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    const bb_reaches reaches = grid->reaches;
    const size_t end = bb_share_start(grid->count, part + 1, parts);
    for (size_t slot = bb_share_start(grid->count, part, parts); slot < end; slot++) {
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

static void gather_slots(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    const bb_slots from = grid->slots;
    const bb_slots to = grid->spare_slots;
    const uint32_t *old_slots = grid->old_slots;
    const size_t end = bb_share_start(grid->count, part + 1, parts);
    for (size_t slot = bb_share_start(grid->count, part, parts); slot < end; slot++) {
        const uint32_t old = old_slots[slot];
        to.boxes[slot] = from.boxes[old];
        to.moves[slot] = from.moves[old];
        to.bodies[slot] = from.bodies[old];
        to.teams[slot] = from.teams[old];
    }
}

void bb_order_slots(bb_sorted_grid *grid) {
    grid->cells = grid->reaches.left;           /* idle until gather_reaches */
    grid->strays = grid->reaches.top;           /* likewise */
    grid->old_slots = grid->spare_slots.bodies; /* gather_slots replaces each as it reads it */
    bb_run_parts(grid, survey_reaches);
    bb_plan_levels(grid);
    divide_cells(grid);
    bb_thread_pool_run(grid->pool, count_by_cell, grid);
    bb_thread_pool_run(grid->pool, order_by_cell, grid);
    grid->cell_starts[grid->cell_count] = grid->count;
}

void bb_sort_slots(bb_sorted_grid *grid) {
    bb_order_slots(grid);
    bb_run_parts(grid, gather_reaches);
    bb_run_parts(grid, gather_slots);
    bb_swap_slots(grid);
}
