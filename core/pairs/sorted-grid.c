/* sorted-grid: each tick, a counting sort puts the boxes in order of row and column. All that a box
 * can overlap then lies in the next few entries of one array, and eight of those are tested at
 * once. Nothing is carried over for a moving body, so it may steer, jump or vanish at no extra
 * cost.
 *
 * Bodies of very different sizes, still bodies and teams such as bullets are kept in groups, each
 * sorted by itself (sorted/groups.h). Between two groups, one looks its boxes up in the other.
 *
 * Cost: about one entry and four checks a body at any speed, and memory for the bodies alone.
 * Wins: from a few dozen bodies up. */
#include "base/thread_pool.h"
#include "pairs/algorithms.h"
#include "pairs/sorted/matches.h"
#include "pairs/sorted/plan.h"

enum {
    /* With fewer boxes, waking the other threads costs more than they save. */
    FEWEST_BOXES_FOR_THREADS = 4096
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

/* What a search keeps in registers. */
typedef struct cursor {
    bb_search *search;
    const bb_packed_box *entries;
    bb_match *next;
    uint64_t checks;
} cursor;

BB_INLINE void flush_matches(cursor *at) {
    bb_add_matches(at->search, (size_t)(at->next - at->search->matches));
    at->next = at->search->matches;
}

/* Tests a box against the entries from `match.first` up to `end`. */
BB_INLINE void test_run(cursor *at, const bb_packed_box *box, bb_match match, uint32_t end,
                        bb_overlap_test test) {
    at->checks += end - match.first;
    for (;; match.first += 8) {
        const uint32_t left = end - match.first;
        match.hits = test(box, &at->entries[match.first], left < 8 ? left : 8);
        *at->next = match;
        at->next += match.hits != 0;
        if (__builtin_expect(at->next == at->search->matches + BB_MATCH_BUFFER, 0)) {
            flush_matches(at);
        }
        if (__builtin_expect(left <= 8, 1)) {
            return;
        }
    }
}

/* Within one group, each entry looks ahead along its row, as far as its own right edge. */
BB_INLINE void search_own_strips(cursor *at, uint32_t first, uint32_t end, bb_overlap_test test) {
    const bb_strips strips = *at->search->strips;
    for (uint32_t entry = first; entry < end; entry++) {
        const bb_packed_box *box = &at->entries[entry];
        bb_match match = {strips.tags[entry], box->top >> strips.layout.row_shift, entry + 1, 0};
        const uint32_t run_end =
            strips.starts[bb_strip_cell(strips.layout, match.row, bb_last_x(box)) + 1];
        if (__builtin_expect(run_end <= entry, 0)) { /* the run wraps round the end of the table */
            test_run(at, box, match, strips.entry_count, test);
            match.first = 0;
        }
        test_run(at, box, match, run_end, test);
    }
}

/* For a box so large that testing every body of the group costs less than visiting its cells. */
static void test_whole_list(bb_search *search, const bb_box_list *list, const bb_packed_box *box,
                            uint32_t number) {
    bb_pair_list *found = search->found;
    const size_t first = found->count;
    for (uint32_t i = 0; i < list->count; i++) {
        if (bb_packed_boxes_overlap(box, &list->boxes[i]) && bb_reserve_pairs(search, 1)) {
            found->pairs[found->count++] = bb_pair_of(number, list->numbers[i]);
        }
    }
    bb_confirm_pairs(search, first);
}

/* A box of another group also looks back, since an entry is filed under its left edge. */
BB_INLINE void search_other_strips(cursor *at, const bb_box_list *in, const bb_packed_box *box,
                                   uint32_t number, bb_overlap_test test) {
    const bb_strips *strips = at->search->strips;
    const bb_strip_layout layout = strips->layout;
    const int32_t from_x = (int32_t)bb_max(box->left - in->widest + 1, INT32_MIN);
    const int32_t last_row = bb_last_y(box) >> layout.row_shift;
    bb_match match = {.tag = number, .row = box->top >> layout.row_shift};
    const int64_t columns =
        (int64_t)(bb_last_x(box) >> layout.column_shift) - (from_x >> layout.column_shift) + 1;
    if (columns * ((int64_t)last_row - match.row + 1) > layout.cell_mask) {
        at->checks += in->count;
        test_whole_list(at->search, in, box, number);
        return;
    }
    for (; match.row <= last_row; match.row++, match.tag |= BB_CONTINUED) {
        const uint32_t first_cell = bb_strip_cell(layout, match.row, from_x);
        const uint32_t last_cell = (first_cell + (uint32_t)columns - 1) & layout.cell_mask;
        match.first = strips->starts[first_cell];
        if (last_cell < first_cell) {
            test_run(at, box, match, strips->entry_count, test);
            match.first = 0;
        }
        test_run(at, box, match, strips->starts[last_cell + 1], test);
    }
}

/* Does one worker's share of every job. */
BB_INLINE void run_jobs(sorted_grid *grid, uint32_t number, uint32_t count, bb_overlap_test test) {
    worker *self = &grid->workers[number];
    bb_search search;
    search.groups = &grid->groups;
    for (size_t i = 0; i < grid->plan.count; i++) {
        const bb_lookup_job job = grid->plan.jobs[i];
        search.strips = &job.in->strips;
        search.test_layers = job.test_layers;
        search.found = job.from->still && job.in->still ? &self->still : &self->moving;
        cursor at = {&search, search.strips->boxes, search.matches, 0};
        const bb_box_list *from = &job.from->list;
        const size_t total = job.from == job.in ? search.strips->entry_count : from->count;
        const uint32_t first = (uint32_t)bb_share_start(total, number, count);
        const uint32_t end = (uint32_t)bb_share_start(total, number + 1, count);
        if (job.from == job.in) {
            search_own_strips(&at, first, end, test);
        }
        for (uint32_t slot = first; job.from != job.in && slot < end; slot++) {
            search_other_strips(&at, &job.in->list, &from->boxes[slot], from->numbers[slot], test);
        }
        flush_matches(&at);
        self->checks += at.checks;
    }
}

static void run_jobs_portable(void *grid, uint32_t number, uint32_t count) {
    run_jobs(grid, number, count, bb_overlaps_portable);
}

#if BB_AVX2_BUILT
BB_AVX2 static void run_jobs_avx2(void *grid, uint32_t number, uint32_t count) {
    run_jobs(grid, number, count, bb_overlaps_avx2);
}
#else
#define run_jobs_avx2 run_jobs_portable
#endif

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
    const bb_job job = groups->path == BB_AVX2_PATH ? run_jobs_avx2 : run_jobs_portable;
    if (grid->plan.box_count >= FEWEST_BOXES_FOR_THREADS) {
        bb_thread_pool_run(grid->pool, job, grid);
    } else {
        job(grid, 0, 1);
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
    .features = BB_PAIRS_FEATURES | BB_FEATURE_BODY_CHANGES,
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
