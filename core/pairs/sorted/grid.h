/* The state of sorted-grid, shared by its stages. sorted-grid.c explains the method.
 *
 * Coordinates here are kept modulo 2^32, so that eight fit a vector however far bodies travel. The
 * sign of a difference still tells which of two nearby edges comes first. */
#ifndef BB_PAIRS_SORTED_GRID_H
#define BB_PAIRS_SORTED_GRID_H

#include "base/cpu.h"
#include "base/tasks.h"
#include "internal/pairs_state.h"
#include "pairs/sorted/horizon.h"

#include <stdatomic.h>

enum {
    BB_LANES = 8, /* arrays that a vector reads or writes have this many spare elements */
    BB_TEAMS = 4,
    BB_CLASSES_PER_LEVEL = 3,
    BB_MOST_LEVELS = BB_TEAMS * (BB_SIZE_CLASSES / BB_CLASSES_PER_LEVEL + 2),
    BB_SPARE_CHECKS = 256, /* a body: what a search may cost beyond four times the last one */
    BB_FEWEST_CELLS = 64,  /* of a level: far more than a body of that level spans */
};

/* A box as (left, top, -right, -bottom). With the far edges negated, all four sides compare by the
 * same arithmetic. */
typedef struct bb_quad {
    uint32_t side[4];
} bb_quad;

typedef struct bb_velocity {
    int32_t along[2]; /* x and y */
} bb_velocity;

typedef struct bb_filter {
    uint32_t layer, mask;
} bb_filter;

/* Indexed by slot: a body's place in the sorted order. */
typedef struct bb_slots {
    bb_quad *boxes;
    bb_velocity *moves;
    uint32_t *bodies;   /* their numbers */
    uint8_t *teams;     /* 0, or one shared by bodies whose layers keep them from meeting */
    bb_filter *filters; /* empty unless layers matter */
} bb_slots;

/* What the search reads of each slot: its reach and its layers, an array for each field. */
typedef struct bb_reaches {
    uint32_t *left, *top, *right, *bottom;
    uint32_t *layer, *mask;
} bb_reaches;

/* The count and greatest size of some reaches. */
typedef struct bb_tally {
    uint32_t count, w, h;
} bb_tally;

typedef struct bb_survey {
    bb_tally sizes[BB_TEAMS][BB_SIZE_CLASSES];
    int32_t min_x, min_y, max_x, max_y; /* of the top-left corners */
} bb_survey;

/* A grid for the bodies of one team and one band of sizes. Its rows are wound onto a ring of cells,
 * each `stride` further round than the last, so that empty space takes no memory. */
typedef struct bb_level {
    bb_tally size;
    uint32_t team;
    uint32_t first_slot, first_cell;
    uint32_t column_shift, row_shift; /* a cell is 2^shift units */
    uint32_t stride;
    uint32_t cell_mask; /* cells - 1 */
} bb_level;

typedef struct bb_pair_list {
    uint32_t *a, *b;
    size_t count, capacity;
} bb_pair_list;

/* One piece of the work. The survey keeps the other fields off the next part's cache lines. */
typedef struct bb_part {
    bb_pair_list near;  /* the slots of bodies whose reaches overlap */
    bb_pair_list pairs; /* the numbers of those that overlap on this tick, in either order */
    bool out_of_memory;
    bb_survey survey;
} bb_part;

/* One thread's share of the counting sort: some slots, and the cells that most of them are in. */
typedef struct bb_sorter {
    uint32_t first_cell;
    uint32_t stray_count; /* of its slots, those in another's cells */
} bb_sorter;

typedef struct bb_sorted_grid {
    bb_allocator allocator;
    const bb_world *world;
    bb_edges edges;
    bb_cpu_path path;
    uint32_t count;
    bool layers_matter;
    uint32_t team_layers[BB_TEAMS], team_masks[BB_TEAMS]; /* of all its bodies, or-ed */
    int64_t fastest;                                      /* the longest move along an axis */

    bb_slots slots;
    bb_slots spare_slots; /* to sort into; until then its boxes hold the unsorted reaches */
    /* These three last only for a sort, which borrows their memory. */
    uint32_t *cells;       /* for each slot before it: its size class, then its cell */
    uint32_t *old_slots;   /* for each slot after it: where it was */
    uint32_t *strays;      /* each sorter's stray slots, from the place of its first slot */
    uint32_t *cell_starts; /* a cell's slots run from its start to the next cell's */
    bb_reaches reaches;
    bb_level levels[BB_MOST_LEVELS];
    uint32_t level_count, cell_count;
    uint8_t level_of[BB_TEAMS][BB_SIZE_CLASSES];

    bb_horizon horizon;
    uint32_t ticks_left; /* that the near lists still cover */
    uint64_t check_limit;

    bb_thread_pool *pool;
    bb_tasks *tasks;
    bb_part *parts;     /* one for each task */
    bb_sorter *sorters; /* one for each thread, and one that marks the end */
    uint32_t part_count, thread_count;
    uint8_t set_bits[1 << BB_LANES][BB_LANES]; /* where each byte's 1 bits are, lowest first */
    uint64_t tick, found, checks;
    _Atomic uint64_t search_checks; /* by the parts that have finished this search */
} bb_sorted_grid;

static inline bb_quad bb_quad_of(int64_t left, int64_t top, int64_t right, int64_t bottom) {
    return (bb_quad){{(uint32_t)left, (uint32_t)top, (uint32_t)-right, (uint32_t)-bottom}};
}

/* Where on its level's ring the cell that holds a point is. */
static inline uint32_t bb_cell_at(const bb_level *level, uint32_t x, uint32_t y) {
    return ((x >> level->column_shift) + (y >> level->row_shift) * level->stride) &
           level->cell_mask;
}

static inline void bb_release_list(const bb_allocator *allocator, const bb_pair_list *list) {
    bb_release(allocator, list->a);
    bb_release(allocator, list->b);
}

static inline void bb_run_parts(bb_sorted_grid *grid, bb_job job) {
    bb_tasks_run(grid->tasks, grid->pool, job, grid);
}

static inline void bb_swap_slots(bb_sorted_grid *grid) {
    const bb_slots sorted = grid->spare_slots;
    grid->spare_slots = grid->slots;
    grid->slots = sorted;
}

/* levels.c */
size_t bb_most_cells(size_t bodies);
/* Lays the levels out from the parts' surveys. */
void bb_plan_levels(bb_sorted_grid *grid);

/* sort.c: works out each body's reach over the horizon, and its place in cell order. */
void bb_order_slots(bb_sorted_grid *grid);
/* Does that, and then puts the slots and their reaches in that order. */
void bb_sort_slots(bb_sorted_grid *grid);

/* search.c: a bb_job that fills a part's `near`. It gives up past `check_limit`. */
void bb_find_near(void *context, uint32_t part, uint32_t parts);

/* tick.c: the two bb_jobs of every tick. */
void bb_move_slots(void *context, uint32_t part, uint32_t parts);
void bb_test_near(void *context, uint32_t part, uint32_t parts);

/* setup.c */
bb_status bb_sorted_grid_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                                void **state);
void bb_sorted_grid_destroy(void *state);

#if BB_AVX2_BUILT
#include <immintrin.h>

BB_AVX2 BB_INLINE __m256i bb_load_lanes(const void *address) {
    return _mm256_loadu_si256(address);
}

BB_AVX2 BB_INLINE void bb_store_lanes(void *address, __m256i lanes) {
    _mm256_storeu_si256(address, lanes);
}

/* The numbers of the lanes whose bits are set in `chosen`, side by side; then junk. */
BB_AVX2 BB_INLINE __m256i bb_chosen_lanes(const bb_sorted_grid *grid, uint32_t chosen) {
    return _mm256_cvtepu8_epi32(_mm_loadu_si64(grid->set_bits[chosen]));
}
#endif

#endif
