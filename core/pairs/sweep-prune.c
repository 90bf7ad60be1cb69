/* sweep-prune: keep the bodies sorted by their left edges. A body can only overlap the ones after
 * it that start before its right edge, so each looks ahead that far and stops. Last tick's order is
 * nearly right, and an insertion sort repairs it; if that drags on, a merge sort takes over.
 * Bodies that are new or have jumped are sorted by themselves, and merged in.
 *
 * Cost: a check for every two bodies that share some x, however far apart they are in y. That is
 * n^1.5 on a square field, and n^2 in a vertical shaft.
 * Wins: on a level that runs left to right. It has no cell size to tune. */
#include "internal/pairs_state.h"
#include "pairs/algorithms.h"

/* When bodies move more places than this on average, a merge sort is faster than insertion. */
#define MOST_SHIFTS_PER_BODY 32

typedef struct edge {
    int64_t left;
    uint32_t number, slot; /* the slot is looked up again on each tick */
} edge;

/* A body's extent in y. These are kept in sorted order, so that the sweep reads memory in turn. */
typedef struct height {
    int64_t top, bottom;
} height;

typedef struct sweep_prune {
    bb_pairs_state common;
    edge *edges, *spare_edges;
    height *heights;
    bool *listed; /* by slot: the body has kept its place in `edges` */
    size_t edge_count;
    size_t edge_capacity, spare_capacity, height_capacity, listed_capacity;
} sweep_prune;

/* Returns false if it gave up because the order had changed too much. */
static bool insertion_sort(edge *edges, size_t count) {
    size_t shifts = 0;
    for (size_t i = 1; i < count; i++) {
        const edge moving = edges[i];
        size_t at = i;
        for (; at > 0 && edges[at - 1].left > moving.left; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = moving;
        shifts += i - at;
        if (shifts > count * MOST_SHIFTS_PER_BODY) {
            return false;
        }
    }
    return true;
}

/* Merges two sorted runs, of which the second starts at `middle`. */
static void merge(edge *edges, edge *spare, size_t middle, size_t count) {
    memcpy(spare, edges, middle * sizeof *edges);
    for (size_t first = 0, second = middle, out = 0; first < middle; out++) {
        const bool second_leads = second < count && edges[second].left < spare[first].left;
        edges[out] = second_leads ? edges[second++] : spare[first++];
    }
}

static void merge_sort(edge *edges, edge *spare, size_t count) {
    if (count > 1) {
        merge_sort(edges, spare, count / 2);
        merge_sort(edges + count / 2, spare, count - count / 2);
        merge(edges, spare, count / 2, count);
    }
}

/* Updates last tick's edges, less those whose bodies have gone or jumped. Returns how many stay. */
static size_t update_edges(sweep_prune *sweep) {
    const bb_movers *movers = &sweep->common.movers;
    size_t kept = 0;
    memset(sweep->listed, 0, movers->count * sizeof *sweep->listed);
    for (size_t i = 0; i < sweep->edge_count; i++) {
        const edge old = sweep->edges[i];
        const uint32_t slot = movers->slots[old.number];
        const bb_mover *body = slot != BB_NO_SLOT ? &movers->bodies[slot] : NULL;
        if (body != NULL && !bb_has_jumped(old.left, body->box.x, body->dx, body->box.w)) {
            sweep->edges[kept++] = (edge){body->box.x, old.number, slot};
            sweep->listed[slot] = true;
        }
    }
    return kept;
}

static bool reserve(sweep_prune *sweep, size_t count) {
    bb_pairs_state *common = &sweep->common;
    return bb_pairs_reserve(common, &sweep->edges, &sweep->edge_capacity, count, sizeof(edge)) &&
           bb_pairs_reserve(common, &sweep->spare_edges, &sweep->spare_capacity, count,
                            sizeof(edge)) &&
           bb_pairs_reserve(common, &sweep->heights, &sweep->height_capacity, count,
                            sizeof(height)) &&
           bb_pairs_reserve(common, &sweep->listed, &sweep->listed_capacity, count, sizeof(bool));
}

static void sort_by_left_edge(sweep_prune *sweep) {
    const bb_movers *movers = &sweep->common.movers;
    if (movers->count == 0 || !reserve(sweep, movers->count)) {
        sweep->edge_count = 0;
        return;
    }
    edge *edges = sweep->edges;
    const size_t kept = update_edges(sweep);
    if (!insertion_sort(edges, kept)) {
        merge_sort(edges, sweep->spare_edges, kept);
    }
    sweep->edge_count = kept;
    if (kept < movers->count) {
        for (uint32_t slot = 0; slot < movers->count; slot++) {
            if (!sweep->listed[slot]) {
                edges[sweep->edge_count++] =
                    (edge){movers->bodies[slot].box.x, movers->numbers[slot], slot};
            }
        }
        merge_sort(edges + kept, sweep->spare_edges, movers->count - kept);
        merge(edges, sweep->spare_edges, kept, movers->count);
    }
    for (uint32_t i = 0; i < movers->count; i++) {
        const bb_box box = movers->bodies[edges[i].slot].box;
        sweep->heights[i] = (height){box.y, box.y + box.h};
    }
}

static void search(void *state) {
    sweep_prune *sweep = state;
    sort_by_left_edge(sweep);
    const edge *edges = sweep->edges;
    const height *heights = sweep->heights;
    const size_t count = sweep->edge_count;
    for (size_t i = 0; i < count; i++) {
        const int64_t right = edges[i].left + sweep->common.movers.bodies[edges[i].slot].box.w;
        const height own = heights[i];
        size_t next = i + 1;
        for (; next < count && edges[next].left < right; next++) {
            if (bb_max(own.top, heights[next].top) < bb_min(own.bottom, heights[next].bottom)) {
                bb_add_pair(&sweep->common, edges[i].slot, edges[next].slot);
            }
        }
        sweep->common.checks += next - i - 1;
    }
}

static void destroy(void *state) {
    sweep_prune *sweep = state;
    bb_release(&sweep->common.movers.allocator, sweep->edges);
    bb_release(&sweep->common.movers.allocator, sweep->spare_edges);
    bb_release(&sweep->common.movers.allocator, sweep->heights);
    bb_release(&sweep->common.movers.allocator, sweep->listed);
    bb_pairs_state_destroy(sweep);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    sweep_prune *sweep = bb_pairs_state_create(world, options, sizeof *sweep);
    if (sweep == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    sort_by_left_edge(sweep);
    if (sweep->common.out_of_memory) {
        destroy(sweep);
        return BB_OUT_OF_MEMORY;
    }
    *state = sweep;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

const bb_algorithm bb_pairs_sweep_prune = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_EXACT,
    .features = BB_PAIRS_FEATURES,
    .name = "sweep-prune",
    .summary = "sorts by left edge and sweeps along x",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = destroy,
    BB_MOVERS_CALLS,
};
