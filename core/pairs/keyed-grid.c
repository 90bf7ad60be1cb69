/* keyed-grid: a hash table from a cell to the bodies whose top-left corner is in it, filled afresh
 * each tick. Cells are at least twice as wide as the bodies, so the corners of all that can overlap
 * a body lie in at most four cells. A body checks those already there, then joins its own cell.
 * Each body is entered once, and each pair is met once.
 *
 * No one cell size suits both a bullet and a boss, so there is a grid for each size, each with
 * cells four times as wide as the last. A body joins its own grid, and only looks into the coarser
 * ones.
 *
 * Cost: one insertion a body, and up to four look-ups in each grid in use. Memory does not depend
 * on the size of the world.
 * Wins: as the first thing to write in Lua or C#, where the hash table comes with the language. */
#include "internal/pairs_state.h"
#include "internal/random.h"
#include "pairs/algorithms.h"

enum {
    BUCKETS_PER_BODY = 3,
    FEWEST_BUCKETS = 16, /* see bucket_of */
};

typedef struct keyed_grid {
    bb_pairs_state common;
    uint32_t *buckets; /* the first body of a linked list, or BB_NO_SLOT */
    uint32_t *next;    /* for each body: the one after it in its list */
    uint8_t *classes;  /* for each body: its size class */
    size_t bucket_capacity, next_capacity, class_capacity;
} keyed_grid;

/* One of the grids. They take turns to use the table. */
typedef struct level {
    uint32_t shift;       /* cells are 2^shift units wide, and bodies at most half of that */
    uint32_t bucket_bits; /* the table has 2^bucket_bits buckets */
} level;

/* Cells that share a bucket only add candidates. Two cells that touch never do share one, since
 * this hash puts them over a ninth of the table apart, so no body is met twice. */
static uint32_t *bucket_of(const keyed_grid *grid, level in, int64_t x, int64_t y) {
    const uint64_t key = ((uint64_t)y << 32) + (uint64_t)x;
    return &grid->buckets[key * BB_GOLDEN_RATIO_64 >> (64 - in.bucket_bits)];
}

/* The four cells' lists are walked in one loop, since the end of each loop is hard to predict. */
static inline void check_nearby(keyed_grid *grid, level in, uint32_t body) {
    const bb_mover *bodies = grid->common.movers.bodies;
    const bb_box box = bodies[body].box;
    const int64_t half_cell = INT64_C(1) << (in.shift - 1);
    /* Shifting rounds down, as a cell number must; dividing would round -1 up into cell 0. */
    const int64_t left = (box.x - half_cell) >> in.shift;
    const int64_t top = (box.y - half_cell) >> in.shift;
    uint32_t lists[4];
    uint32_t open = 0;
    for (uint32_t cell = 0; cell < 4; cell++) {
        lists[open] = *bucket_of(grid, in, left + cell % 2, top + cell / 2);
        open += lists[open] != BB_NO_SLOT;
    }
    while (open > 0) {
        const uint32_t other = lists[open - 1];
        lists[open - 1] = grid->next[other];
        open -= grid->next[other] == BB_NO_SLOT;
        grid->common.checks++;
        if (bb_near_boxes_meet(box, bodies[other].box)) {
            bb_add_pair(&grid->common, body, other);
        }
    }
}

/* Fills a grid with the `members` bodies of size class `upper` and the one below it. */
static void search_one_grid(keyed_grid *grid, int32_t upper, uint32_t members) {
    const bb_movers *movers = &grid->common.movers;
    const level in = {(uint32_t)upper + 1,
                      bb_size_class((int64_t)members * BUCKETS_PER_BODY + FEWEST_BUCKETS)};
    const size_t buckets = (size_t)1 << in.bucket_bits;
    if (!bb_pairs_reserve(&grid->common, &grid->buckets, &grid->bucket_capacity, buckets,
                          sizeof *grid->buckets)) {
        return;
    }
    memset(grid->buckets, 0xFF, buckets * sizeof *grid->buckets);
    for (uint32_t body = 0; body < movers->count; body++) {
        if (grid->classes[body] == upper || grid->classes[body] == upper - 1) {
            const bb_box box = movers->bodies[body].box;
            uint32_t *bucket = bucket_of(grid, in, box.x >> in.shift, box.y >> in.shift);
            check_nearby(grid, in, body);
            grid->next[body] = *bucket;
            *bucket = body;
        }
    }
    for (uint32_t body = 0; members < movers->count && body < movers->count; body++) {
        if (grid->classes[body] < upper - 1) {
            check_nearby(grid, in, body);
        }
    }
}

static void search(void *state) {
    keyed_grid *grid = state;
    bb_pairs_state *common = &grid->common;
    const uint32_t count = common->movers.count;
    if (!bb_pairs_reserve(common, &grid->next, &grid->next_capacity, count, sizeof *grid->next) ||
        !bb_pairs_reserve(common, &grid->classes, &grid->class_capacity, count,
                          sizeof *grid->classes)) {
        return;
    }
    uint32_t counts[BB_SIZE_CLASSES] = {0};
    for (uint32_t body = 0; body < count; body++) {
        const bb_box box = common->movers.bodies[body].box;
        grid->classes[body] = (uint8_t)bb_size_class(bb_max(box.w, box.h));
        counts[grid->classes[body]]++;
    }
    /* The commonest size is the larger of its grid's two, so that it gets the tightest fit. */
    for (int32_t upper = (int32_t)bb_commonest_class(counts) % 2; upper < BB_SIZE_CLASSES;
         upper += 2) {
        const uint32_t members = counts[upper] + (upper > 0 ? counts[upper - 1] : 0);
        if (members > 0) {
            search_one_grid(grid, upper, members);
        }
    }
}

static void destroy(void *state) {
    keyed_grid *grid = state;
    bb_release(&grid->common.movers.allocator, grid->buckets);
    bb_release(&grid->common.movers.allocator, grid->next);
    bb_release(&grid->common.movers.allocator, grid->classes);
    bb_pairs_state_destroy(grid);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_pairs_state_create(world, options, sizeof(keyed_grid));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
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
    BB_MOVERS_CALLS,
};
