/* sorted-grid: the tuned path. It has no lists or hash table: a counting sort puts the bodies in
 * cell order, so a body's neighbours are two short runs of an array, in its own row and the next,
 * and a vector tests eight at once. Bodies of very different sizes, or on layers that never meet
 * their own kind, get grids of their own.
 *
 * One search serves several ticks. It works on each body's reach, the box round everywhere it will
 * be until the next search, and lists the pairs whose reaches overlap. Every tick then moves the
 * bodies and puts just those near pairs to the exact test. In a game whose bodies steer, take the
 * reach from the top speed, and search again as soon as a body leaves its reach.
 *
 * Cost: n plus the near pairs each tick, and several times that on a tick that searches.
 * Wins: nearly everywhere; by least when bodies cross their own width every tick.
 *
 * The stages are in sorted/: sort.c and levels.c, search.c and scan.h, tick.c, horizon.c. */
#include "pairs/algorithms.h"
#include "pairs/sorted/grid.h"

enum {
    /* The work of each part, relative to one check of the search, as profiled. */
    COST_TO_SORT = 48,
    COST_TO_LIST = 4,
    COST_TO_TEST = 3,
};

typedef struct search_sums {
    uint64_t checks, near;
    bool out_of_memory;
} search_sums;

static search_sums search_once(bb_sorted_grid *grid) {
    bb_sort_slots(grid);
    atomic_store(&grid->search_checks, 0);
    bb_tasks_run_and_balance(grid->tasks, grid->pool, bb_find_near, grid);
    search_sums sums = {.checks = atomic_load(&grid->search_checks)};
    for (uint32_t i = 0; i < grid->part_count; i++) {
        sums.near += grid->parts[i].near.count;
        sums.out_of_memory |= grid->parts[i].out_of_memory;
    }
    return sums;
}

/* Reaches can all overlap though no bodies do, as in a volley of fast bullets. Such a search is cut
 * short, and made again for this tick alone. False if memory ran out. */
static bool search(bb_sorted_grid *grid) {
    if (grid->horizon.ticks == 1) {
        grid->check_limit = UINT64_MAX;
    }
    search_sums sums = search_once(grid);
    if (!sums.out_of_memory && sums.checks > grid->check_limit) {
        grid->checks += grid->check_limit;
        grid->check_limit = UINT64_MAX;
        bb_collapse_horizon(&grid->horizon);
        sums = search_once(grid);
    }
    grid->checks += sums.checks;
    grid->check_limit = 4 * sums.checks + (uint64_t)BB_SPARE_CHECKS * grid->count;
    grid->ticks_left = grid->horizon.ticks;
    const uint64_t search_cost =
        (uint64_t)COST_TO_SORT * grid->count + sums.checks + COST_TO_LIST * sums.near;
    bb_adapt_horizon(&grid->horizon, search_cost / grid->ticks_left + COST_TO_TEST * sums.near);
    if (sums.out_of_memory) {
        grid->ticks_left = 0; /* the lists cannot be used */
    }
    return !sums.out_of_memory;
}

static bb_status step(void *state, uint32_t ticks) {
    bb_sorted_grid *grid = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        grid->tick++;
        bb_run_parts(grid, bb_move_slots);
        if (grid->ticks_left == 0 && !search(grid)) {
            return BB_OUT_OF_MEMORY;
        }
        grid->ticks_left--;
        bb_tasks_run_and_balance(grid->tasks, grid->pool, bb_test_near, grid);
        for (uint32_t i = 0; i < grid->part_count; i++) {
            grid->checks += grid->parts[i].near.count;
            grid->found += grid->parts[i].pairs.count;
        }
    }
    return BB_OK;
}

static bb_status read_pairs(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_sorted_grid *grid = state;
    for (uint32_t part = 0; part < grid->part_count; part++) {
        const bb_pair_list *pairs = &grid->parts[part].pairs;
        for (size_t i = 0; i < pairs->count; i++) {
            const bb_pairs_answer pair = {(uint32_t)bb_min(pairs->a[i], pairs->b[i]),
                                          (uint32_t)bb_max(pairs->a[i], pairs->b[i])};
            bb_answers_add(answers, &pair, sizeof pair);
        }
    }
    return BB_OK;
}

static void count(const void *state, bb_counters *counters) {
    const bb_sorted_grid *grid = state;
    counters->totals.found = grid->found;
    counters->checks = grid->checks;
    bb_count_motion(grid->world, grid->edges, grid->tick, counters);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    return bb_sorted_grid_create(world, options, bb_best_cpu_path(), state);
}

const bb_algorithm bb_pairs_sorted_grid = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_EXACT,
    .features = BB_PAIRS_FEATURES,
    .threaded = true,
    .name = "sorted-grid",
    .summary = "counting-sorts bodies by cell to list near pairs, then tests those with vectors",
    .create = create,
    .step = step,
    .read = read_pairs,
    .counters = count,
    .destroy = bb_sorted_grid_destroy,
};
