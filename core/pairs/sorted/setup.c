/* Creates and destroys the state of sorted-grid. */
#include "pairs/sorted/grid.h"

enum {
    LONGEST_HORIZON = 64,
    NEAR_PAIRS_PER_BODY = 2, /* in a typical scene */
    BODIES_AHEAD = 16,
    PARTS_PER_THREAD = 16,
    FEWEST_BODIES_IN_PART = 512,
};

static void release_slots(const bb_allocator *allocator, const bb_slots *slots) {
    bb_release(allocator, slots->boxes);
    bb_release(allocator, slots->moves);
    bb_release(allocator, slots->bodies);
    bb_release(allocator, slots->teams);
    bb_release(allocator, slots->filters);
}

void bb_sorted_grid_destroy(void *state) {
    bb_sorted_grid *grid = state;
    const bb_allocator allocator = grid->allocator;
    bb_thread_pool_destroy(grid->pool);
    for (uint32_t i = 0; grid->parts != NULL && i < grid->part_count; i++) {
        bb_release_list(&allocator, &grid->parts[i].near);
        bb_release_list(&allocator, &grid->parts[i].pairs);
    }
    bb_release(&allocator, grid->parts);
    bb_release(&allocator, grid->tasks);
    bb_release(&allocator, grid->sorters);
    release_slots(&allocator, &grid->slots);
    release_slots(&allocator, &grid->spare_slots);
    bb_release(&allocator, grid->cell_starts);
    bb_release(&allocator, grid->reaches.left);
    bb_release(&allocator, grid);
}

static bool allocate_slots(const bb_sorted_grid *grid, bb_slots *slots) {
    const bb_allocator *allocator = &grid->allocator;
    const size_t count = grid->count;
    slots->boxes = bb_allocate_unset(allocator, count, sizeof *slots->boxes);
    slots->moves = bb_allocate_unset(allocator, count, sizeof *slots->moves);
    slots->bodies = bb_allocate_unset(allocator, count, sizeof *slots->bodies);
    slots->teams = bb_allocate_unset(allocator, count, sizeof *slots->teams);
    slots->filters =
        bb_allocate_unset(allocator, grid->layers_matter ? count : 0, sizeof(bb_filter));
    return slots->boxes != NULL && slots->moves != NULL && slots->bodies != NULL &&
           slots->teams != NULL && slots->filters != NULL;
}

static size_t reach_length(const bb_sorted_grid *grid) {
    return (size_t)grid->count + BB_LANES;
}

static size_t reach_arrays(const bb_sorted_grid *grid) {
    return grid->layers_matter ? 6 : 4;
}

/* All the arrays share one block, which `left` owns. */
static bool allocate_reaches(bb_sorted_grid *grid) {
    const size_t length = reach_length(grid);
    uint32_t *block =
        bb_allocate_unset(&grid->allocator, length * reach_arrays(grid), sizeof *block);
    if (block == NULL) {
        return false;
    }
    grid->reaches =
        (bb_reaches){block, block + length, block + 2 * length, block + 3 * length, NULL, NULL};
    if (grid->layers_matter) {
        grid->reaches.layer = block + 4 * length;
        grid->reaches.mask = block + 5 * length;
    }
    return true;
}

static size_t typical_near_count(const bb_sorted_grid *grid) {
    return NEAR_PAIRS_PER_BODY * (size_t)(grid->count / grid->part_count);
}

/* Lists start with room for a typical scene and half as much again, and grow from there. */
static bool allocate_workers(bb_sorted_grid *grid) {
    const bb_allocator *allocator = &grid->allocator;
    grid->parts = bb_allocate(allocator, grid->part_count, sizeof *grid->parts);
    bool allocated = grid->parts != NULL;
    for (uint32_t i = 0; allocated && i < grid->part_count; i++) {
        bb_pair_list *near = &grid->parts[i].near;
        near->capacity = typical_near_count(grid) * 3 / 2;
        near->a = bb_allocate_unset(allocator, near->capacity, sizeof *near->a);
        near->b = bb_allocate_unset(allocator, near->capacity, sizeof *near->b);
        allocated = near->a != NULL && near->b != NULL;
    }
    return allocated;
}

static bool allocate_all(bb_sorted_grid *grid) {
    const bb_allocator *allocator = &grid->allocator;
    const size_t count = grid->count;
    grid->pool = bb_thread_pool_create(allocator, grid->thread_count);
    grid->tasks = bb_tasks_create(allocator, grid->part_count, grid->thread_count);
    grid->sorters = bb_allocate(allocator, grid->thread_count + 1, sizeof *grid->sorters);
    grid->cell_starts =
        bb_allocate_unset(allocator, bb_most_cells(count), sizeof *grid->cell_starts);
    return grid->pool != NULL && grid->tasks != NULL && grid->sorters != NULL &&
           allocate_workers(grid) && grid->cell_starts != NULL &&
           allocate_slots(grid, &grid->slots) && allocate_slots(grid, &grid->spare_slots) &&
           allocate_reaches(grid);
}

/* Bodies with one layer and mask that do not meet each other, such as bullets, form a team, which
 * is never searched within. Everything else is team 0, as is any kind past the last team. */
static uint32_t join_team(bb_sorted_grid *grid, uint32_t *team_count, const bb_mover *body) {
    uint32_t team = 0;
    if (!bb_layers_meet(body, body)) {
        team = 1;
        while (team < *team_count &&
               (grid->team_layers[team] != body->layer || grid->team_masks[team] != body->mask)) {
            team++;
        }
        team %= BB_TEAMS;
        *team_count += team == *team_count;
    }
    grid->team_layers[team] |= body->layer;
    grid->team_masks[team] |= body->mask;
    return team;
}

static inline bb_mover load_body(const bb_sorted_grid *grid, bb_slots slots, uint32_t slot,
                                 uint32_t number) {
    const bb_mover body = bb_start_mover(&grid->world->bodies[number], grid->edges);
    const bb_box box = body.box;
    slots.boxes[slot] = bb_quad_of(box.x, box.y, box.x + box.w, box.y + box.h);
    slots.moves[slot] = (bb_velocity){{body.dx, body.dy}};
    slots.bodies[slot] = number;
    if (grid->layers_matter) {
        slots.filters[slot] = (bb_filter){body.layer, body.mask};
    }
    return body;
}

static void load_bodies(bb_sorted_grid *grid) {
    uint32_t team_count = 1;
    int64_t pace = 0; /* 1/1024 of its own size that each body covers in a tick, summed */
    for (uint32_t i = 0; i < grid->count; i++) {
        const bb_mover body = load_body(grid, grid->slots, i, i);
        grid->slots.teams[i] = (uint8_t)join_team(grid, &team_count, &body);
        const int64_t speed = bb_max(bb_abs(body.dx), bb_abs(body.dy));
        grid->fastest = bb_max(grid->fastest, speed);
        pace += bb_min(1024 * speed / bb_max(body.box.w, body.box.h), 1024);
    }
    /* A reach must stay well under 2^31 units for wrapped coordinates to order its edges. */
    const int64_t most = bb_min(1 + (int64_t)BB_MAX_UNITS / (grid->fastest + 1), LONGEST_HORIZON);
    /* A first guess: until a typical body has travelled its own size. */
    grid->horizon = bb_start_horizon(1 + INT64_C(1024) * grid->count / (pace + 1), (uint32_t)most);
    grid->check_limit = (uint64_t)BB_SPARE_CHECKS * grid->count;
}

/* Every later sort finds the bodies nearly in order. The first finds them in any order, so it reads
 * each from the world again: one cache miss, where gathering the slots' arrays is several. */
static void load_in_order(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    const bb_slots sorted = grid->spare_slots;
    const uint32_t end = (uint32_t)bb_share_start(grid->count, part + 1, parts);
    for (uint32_t slot = (uint32_t)bb_share_start(grid->count, part, parts); slot < end; slot++) {
        if (slot + BODIES_AHEAD < end) {
            const uint32_t soon = grid->old_slots[slot + BODIES_AHEAD];
            __builtin_prefetch(&grid->world->bodies[soon].x); /* a body can span two lines */
            __builtin_prefetch(&grid->world->bodies[soon].mask);
            __builtin_prefetch(&grid->slots.teams[soon]);
        }
        const uint32_t number = grid->old_slots[slot];
        sorted.teams[slot] = grid->slots.teams[number];
        load_body(grid, sorted, slot, number);
    }
}

/* By the thread that will use them, so that they start in its cache and not in another's. */
static void clear_search_arrays(void *context, uint32_t part, uint32_t parts) {
    const bb_sorted_grid *grid = context;
    const size_t length = reach_length(grid);
    const size_t begin = bb_share_start(length, part, parts);
    const size_t end = bb_share_start(length, part + 1, parts);
    for (size_t array = 0; array < reach_arrays(grid); array++) {
        memset(grid->reaches.left + array * length + begin, 0, (end - begin) * sizeof(uint32_t));
    }
    const bb_pair_list *near = &grid->parts[part].near;
    memset(near->a, 0, typical_near_count(grid) * sizeof *near->a);
    memset(near->b, 0, typical_near_count(grid) * sizeof *near->b);
}

static void sort_first(bb_sorted_grid *grid) {
    bb_order_slots(grid);
    bb_run_parts(grid, load_in_order);
    bb_swap_slots(grid);
    bb_run_parts(grid, clear_search_arrays);
}

static void list_set_bits(bb_sorted_grid *grid) {
    for (uint32_t byte = 0; byte < 1U << BB_LANES; byte++) {
        uint8_t *next = grid->set_bits[byte];
        for (uint32_t bit = 0; bit < BB_LANES; bit++) {
            if ((byte >> bit & 1) != 0) {
                *next++ = (uint8_t)bit;
            }
        }
    }
}

/* As many for each thread, and enough that a fast one can take some from a slow one. */
static uint32_t count_parts(uint32_t bodies, uint32_t threads) {
    const int64_t most_each = threads > 1 ? bb_min(PARTS_PER_THREAD, BB_MAX_TASKS / threads) : 1;
    const int64_t each = bb_min(bodies / threads / FEWEST_BODIES_IN_PART, most_each);
    return (uint32_t)bb_min(bb_max(each, 1) * threads, BB_MAX_TASKS);
}

bb_status bb_sorted_grid_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                                void **state) {
    bb_sorted_grid *grid = bb_allocate(&options->allocator, 1, sizeof *grid);
    if (grid == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    grid->allocator = options->allocator;
    grid->world = world;
    grid->edges = bb_pairs_edges(world);
    grid->path = path;
    grid->count = (uint32_t)world->body_count;
    grid->layers_matter = bb_layers_matter(world);
    grid->thread_count = options->threads;
    grid->part_count = count_parts(grid->count, options->threads);
    atomic_init(&grid->search_checks, 0);
    if (!allocate_all(grid)) {
        bb_sorted_grid_destroy(grid);
        return BB_OUT_OF_MEMORY;
    }
    load_bodies(grid);
    list_set_bits(grid);
    sort_first(grid);
    *state = grid;
    return BB_OK;
}
