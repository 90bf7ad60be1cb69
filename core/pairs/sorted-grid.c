/* sorted-grid: each tick, a counting sort puts the boxes in order of row and column. All that a box
 * can overlap then lies in the next few entries of one array, and eight of those are tested at
 * once. Nothing is carried over for a moving body, so it may steer, jump or vanish at no extra
 * cost.
 *
 * Bodies of very different sizes, still bodies and teams such as bullets are kept in groups, each
 * sorted by itself (sorted/groups.h). Between two groups, one looks its boxes up in the other.
 *
 * Cost: about one entry and ten checks a body at any speed, and memory for the bodies alone.
 * Wins: from a few dozen bodies up. */
#include "base/thread_pool.h"
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"
#include "pairs/sorted/plan.h"
#include "pairs/sorted/search.h"

enum {
    /* With fewer boxes, waking the other threads costs more than they save. */
    FEWEST_BOXES_FOR_THREADS = 4096,
    NEIGHBOURS = 8, /* every entry is tested against this many after it */
    BLOCK = 240,    /* entries are tested this many at a time, which fit in the fastest cache */
    BLOCK_ROOM = BLOCK + 2 * NEIGHBOURS,
    HIT_BITS = (1 << NEIGHBOURS) - 1,
    LOOKS_FURTHER = 1 << NEIGHBOURS,
    POSITION_SHIFT = NEIGHBOURS + 1,
};

typedef struct worker {
    bb_pair_list moving; /* the last tick's pairs that have a moving body */
    bb_pair_list still;  /* the pairs of two still bodies, kept until one of those changes */
    uint64_t checks;
    char gap[BB_CACHE_GAP];
} worker;

typedef struct sorted_grid {
    bb_groups groups;
    bb_plan plan;
    bb_thread_pool *pool;
    worker *workers;
    uint32_t worker_count;
    uint64_t found;
    bool has_stepped;
} sorted_grid;

/* Consecutive entries with their boxes, an array for each field, so that compilers vectorize the
 * loops over them. Each box is cut to its entry's row, so only entries of one row can overlap. */
typedef struct block {
    int32_t left[BLOCK_ROOM], right[BLOCK_ROOM], top[BLOCK_ROOM], bottom[BLOCK_ROOM];
    int32_t has_top[BLOCK_ROOM]; /* all bits set if the entry is in its box's top row */
    int32_t cell[BLOCK_ROOM], last_cell[BLOCK_ROOM];
    uint32_t results[BLOCK]; /* the position, LOOKS_FURTHER, and a bit for each neighbour hit */
} block;

BB_INLINE void fill_block(block *restrict out, const bb_group *group, uint32_t first,
                          size_t count) {
    const bb_strip_layout layout = group->strips.layout;
    const uint32_t *entries = &group->strips.entries[first];
    const size_t there = (size_t)bb_min(BLOCK_ROOM, group->strips.entry_count - first);
    bb_packed_box boxes[BLOCK_ROOM];
#pragma GCC unroll 4
    for (size_t i = 0; i < there; i++) {
        boxes[i] = group->list.boxes[entries[i] >> BB_ROW_BITS];
    }
    for (size_t i = 0; i < there; i++) {
        const bb_packed_box box = boxes[i];
        const int32_t row = bb_entry_row(layout, entries[i], box.top);
        const int32_t row_top = (int32_t)((uint32_t)row << layout.row_shift);
        const int32_t row_bottom = row_top + (INT32_C(1) << layout.row_shift);
        out->left[i] = box.left;
        out->right[i] = -box.minus_right;
        out->top[i] = box.top > row_top ? box.top : row_top;
        out->bottom[i] = -box.minus_bottom < row_bottom ? -box.minus_bottom : row_bottom;
        out->has_top[i] = -(int32_t)((entries[i] & BB_ROW_MASK) == 0);
        out->cell[i] = (int32_t)bb_strip_cell(layout, row, box.left);
        out->last_cell[i] = out->cell[i] + ((bb_last_x(&box) >> layout.column_shift) -
                                            (box.left >> layout.column_shift));
    }
    /* Past the last entry come boxes that overlap nothing, in the cell after the end of the table.
     */
    for (size_t i = there; i <= count + NEIGHBOURS; i++) {
        out->left[i] = out->top[i] = INT32_MAX;
        out->right[i] = out->bottom[i] = out->has_top[i] = 0;
        out->cell[i] = (int32_t)layout.cell_mask + 1;
    }
}

/* Two boxes can share several rows, so a pair counts only in a row where one has its top. */
BB_INLINE void test_neighbours(block *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t result = (uint32_t)i * 2 + (b->cell[i + NEIGHBOURS + 1] <= b->last_cell[i]);
#pragma GCC unroll 8
        for (size_t j = NEIGHBOURS; j > 0; j--) {
            const int32_t hit = -(int32_t)(b->left[i] < b->right[i + j]) &
                                -(int32_t)(b->left[i + j] < b->right[i]) &
                                -(int32_t)(b->top[i] < b->bottom[i + j]) &
                                -(int32_t)(b->top[i + j] < b->bottom[i]) &
                                (b->has_top[i] | b->has_top[i + j]);
            result = result * 2 - (uint32_t)hit;
        }
        b->results[i] = result;
    }
}

/* Goes on from the neighbours to the right edge of a box that is wide or in a crowd. */
static void look_further(bb_search *search, uint32_t at) {
    const bb_strips *strips = &search->in->strips;
    const uint32_t slot = strips->entries[at] >> BB_ROW_BITS;
    const bb_packed_box box = search->in->list.boxes[slot];
    const uint32_t number = search->in->list.numbers[slot];
    const int32_t row = bb_entry_row(strips->layout, strips->entries[at], box.top);
    uint32_t end = strips->starts[bb_strip_cell(strips->layout, row, bb_last_x(&box)) + 1];
    if (end <= at) { /* the run wraps round to entries that may have had this one as a neighbour */
        const int64_t untested = bb_min(end, bb_max((int64_t)at - NEIGHBOURS, 0));
        bb_search_run(search, box, number, row, 0, (uint32_t)untested);
        end = strips->entry_count;
    }
    bb_search_run(search, box, number, row, at + NEIGHBOURS + 1, end);
}

/* Hits cannot be predicted, so nothing here branches on one. Each pass takes one hit from every
 * result, and keeps the results that have more. */
BB_INLINE void add_hits(bb_search *search, uint32_t *results, uint32_t first, size_t count) {
    size_t left = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const uint32_t result = results[i];
        if (__builtin_expect((result & LOOKS_FURTHER) != 0, 0)) {
            look_further(search, first + (uint32_t)i);
        }
        results[left] = result;
        left += (result & HIT_BITS) != 0;
    }
    if (left == 0 || !bb_reserve_pairs(search, left * NEIGHBOURS)) {
        return;
    }
    const uint32_t *entries = &search->in->strips.entries[first];
    const uint32_t *numbers = search->in->list.numbers;
    for (size_t pass = left; pass > 0; pass = left) {
        bb_pairs_answer *pairs = &search->found->pairs[search->found->count];
        search->found->count += pass;
        left = 0;
        for (size_t i = 0; i < pass; i++) {
            const uint32_t result = results[i];
            const uint32_t *own = &entries[result >> POSITION_SHIFT];
            pairs[i] = bb_pair_of(numbers[own[0] >> BB_ROW_BITS],
                                  numbers[own[1 + __builtin_ctz(result)] >> BB_ROW_BITS]);
            results[left] = result & (result - 1);
            left += (result & (result - 1) & HIT_BITS) != 0;
        }
    }
}

BB_INLINE void search_entries(bb_search *search, uint32_t first, uint32_t end) {
    _Alignas(64) block entries;
    for (; first < end; first += BLOCK) {
        const size_t count = (size_t)bb_min(BLOCK, end - first);
        fill_block(&entries, search->in, first, count);
        test_neighbours(&entries, count);
        add_hits(search, entries.results, first, count);
        bb_confirm_pairs(search);
        search->checks += count * NEIGHBOURS;
    }
}

#if BB_AVX2_BUILT
BB_AVX2 static void search_entries_avx2(bb_search *search, uint32_t first, uint32_t end) {
    search_entries(search, first, end);
}
#endif

static void search_own_group(bb_search *search, uint32_t first, uint32_t end) {
#if BB_AVX2_BUILT
    if (search->groups->path == BB_AVX2_PATH) {
        search_entries_avx2(search, first, end);
        return;
    }
#endif
    search_entries(search, first, end);
}

/* Does one worker's share of every job. */
static void run_jobs(void *state, uint32_t number, uint32_t count) {
    sorted_grid *grid = state;
    worker *self = &grid->workers[number];
    for (size_t i = 0; i < grid->plan.count; i++) {
        const bb_lookup_job job = grid->plan.jobs[i];
        bb_pair_list *found = job.from->still && job.in->still ? &self->still : &self->moving;
        bb_search search = {&grid->groups, job.in, job.test_layers, found, found->count, 0};
        const bb_box_list *from = &job.from->list;
        const size_t total = job.from == job.in ? job.in->strips.entry_count : from->count;
        const uint32_t first = (uint32_t)bb_share_start(total, number, count);
        const uint32_t end = (uint32_t)bb_share_start(total, number + 1, count);
        if (job.from == job.in) {
            search_own_group(&search, first, end);
        } else {
            for (uint32_t slot = first; slot < end; slot++) {
                bb_search_box(&search, from->boxes[slot], from->numbers[slot]);
                bb_confirm_pairs(&search);
            }
        }
        self->checks += search.checks;
    }
}

static bool run_tick(sorted_grid *grid) {
    bb_groups *groups = &grid->groups;
    if (!bb_groups_move(groups) || !bb_make_plan(&grid->plan, groups)) {
        return false;
    }
    for (worker *next = grid->workers; next < grid->workers + grid->worker_count; next++) {
        next->moving.count = 0;
        next->still.count = groups->still_changed ? 0 : next->still.count;
    }
    groups->still_changed = false;
    if (grid->plan.box_count >= FEWEST_BOXES_FOR_THREADS) {
        bb_thread_pool_run(grid->pool, run_jobs, grid);
    } else {
        run_jobs(grid, 0, 1);
    }
    bool done = true;
    for (const worker *next = grid->workers; next < grid->workers + grid->worker_count; next++) {
        grid->found += next->moving.count + next->still.count;
        done = done && !next->moving.out_of_memory && !next->still.out_of_memory;
    }
    return done;
}

static bb_status status_of(bool done) {
    return done ? BB_OK : BB_OUT_OF_MEMORY;
}

static bb_status step(void *state, uint32_t ticks) {
    sorted_grid *grid = state;
    bool done = true;
    for (uint32_t tick = 0; done && tick < ticks; tick++) {
        done = run_tick(grid);
    }
    grid->has_stepped = true;
    return status_of(done);
}

static bb_status read_pairs(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const sorted_grid *grid = state;
    for (const worker *next = grid->workers; next < grid->workers + grid->worker_count; next++) {
        bb_answers_add_all(answers, next->moving.pairs, next->moving.count,
                           sizeof(bb_pairs_answer));
        bb_answers_add_all(answers, next->still.pairs, next->still.count, sizeof(bb_pairs_answer));
    }
    return BB_OK;
}

static void read_counters(const void *state, bb_counters *counters) {
    const sorted_grid *grid = state;
    counters->totals.found = grid->found;
    for (uint32_t i = 0; i < grid->worker_count; i++) {
        counters->checks += grid->workers[i].checks;
    }
    for (size_t i = 0; i < grid->groups.count; i++) {
        const bb_box_list *list = &grid->groups.all[i].list;
        counters->objects += list->count;
        for (uint32_t slot = 0; grid->has_stepped && slot < list->count; slot++) {
            const bb_mover body = bb_groups_body(&grid->groups, list->numbers[slot]);
            counters->moved += bb_has_moved(&body, grid->groups.edges);
        }
    }
}

static bb_status change_bodies(void *state, const bb_body_change *changes, size_t count) {
    return status_of(bb_groups_change(&((sorted_grid *)state)->groups, changes, count));
}

static bb_status set_moves(void *state, const bb_body_vector *moves, size_t count) {
    return status_of(bb_groups_set_moves(&((sorted_grid *)state)->groups, moves, count));
}

static bb_status set_positions(void *state, const bb_body_vector *positions, size_t count) {
    return status_of(bb_groups_set_positions(&((sorted_grid *)state)->groups, positions, count));
}

static void get_body(const void *state, uint32_t number, bb_body_state *body) {
    const bb_mover mover = bb_groups_body(&((const sorted_grid *)state)->groups, number);
    *body = bb_state_of_mover(&mover);
}

static void destroy(void *state) {
    sorted_grid *grid = state;
    const bb_allocator allocator = grid->groups.allocator;
    bb_thread_pool_destroy(grid->pool);
    for (uint32_t i = 0; grid->workers != NULL && i < grid->worker_count; i++) {
        bb_release(&allocator, grid->workers[i].moving.pairs);
        bb_release(&allocator, grid->workers[i].still.pairs);
    }
    bb_release(&allocator, grid->workers);
    bb_release(&allocator, grid->plan.jobs);
    bb_groups_free(&grid->groups);
    bb_release(&allocator, grid);
}

bb_status bb_sorted_grid_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                                void **state) {
    sorted_grid *grid = bb_allocate(&options->allocator, 1, sizeof *grid);
    if (grid == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    grid->worker_count = options->threads;
    grid->workers = bb_allocate(&options->allocator, grid->worker_count, sizeof *grid->workers);
    grid->pool = bb_thread_pool_create(&options->allocator, grid->worker_count);
    if (!bb_groups_init(&grid->groups, world, &options->allocator, path) || grid->workers == NULL ||
        grid->pool == NULL) {
        destroy(grid);
        return BB_OUT_OF_MEMORY;
    }
    *state = grid;
    return BB_OK;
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
    .summary = "boxes sorted into rows each tick, and tested eight at a time",
    .create = create,
    .step = step,
    .read = read_pairs,
    .counters = read_counters,
    .destroy = destroy,
    .change_bodies = change_bodies,
    .set_moves = set_moves,
    .set_positions = set_positions,
    .get_body = get_body,
};
