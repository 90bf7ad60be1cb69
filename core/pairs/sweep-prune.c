/* sweep-prune: keep the bodies sorted by their left edges. A body can only overlap the ones after
 * it that start before its right edge, so each looks ahead that far and stops. Last tick's order is
 * nearly right, and an insertion sort repairs it; if that drags on, a merge sort takes over.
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
    uint32_t body;
} edge;

/* A body's extent in y. These are kept in sorted order, so that the sweep reads memory in turn. */
typedef struct height {
    int64_t top, bottom;
} height;

typedef struct sweep_prune {
    bb_pairs_state common;
    edge *edges, *spare_edges;
    height *heights;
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

static void merge_sort(edge *edges, edge *spare, size_t count) {
    if (count < 2) {
        return;
    }
    const size_t half = count / 2;
    merge_sort(edges, spare, half);
    merge_sort(edges + half, spare, count - half);
    memcpy(spare, edges, half * sizeof *edges);
    for (size_t first = 0, second = half, out = 0; first < half; out++) {
        const bool second_leads = second < count && edges[second].left < spare[first].left;
        edges[out] = second_leads ? edges[second++] : spare[first++];
    }
}

static void sort_by_left_edge(sweep_prune *sweep) {
    const bb_pairs_state *common = &sweep->common;
    for (uint32_t i = 0; i < common->count; i++) {
        sweep->edges[i].left = common->bodies[sweep->edges[i].body].box.x;
    }
    if (!insertion_sort(sweep->edges, common->count)) {
        merge_sort(sweep->edges, sweep->spare_edges, common->count);
    }
    for (uint32_t i = 0; i < common->count; i++) {
        const bb_box box = common->bodies[sweep->edges[i].body].box;
        sweep->heights[i] = (height){box.y, box.y + box.h};
    }
}

static void search(void *state) {
    sweep_prune *sweep = state;
    sort_by_left_edge(sweep);
    const edge *edges = sweep->edges;
    const height *heights = sweep->heights;
    const size_t count = sweep->common.count;
    for (size_t i = 0; i < count; i++) {
        const int64_t right = edges[i].left + sweep->common.bodies[edges[i].body].box.w;
        const height own = heights[i];
        size_t next = i + 1;
        for (; next < count && edges[next].left < right; next++) {
            if (bb_max(own.top, heights[next].top) < bb_min(own.bottom, heights[next].bottom)) {
                bb_add_pair(&sweep->common, edges[i].body, edges[next].body);
            }
        }
        sweep->common.checks += next - i - 1;
    }
}

static void destroy(void *state) {
    sweep_prune *sweep = state;
    bb_release(&sweep->common.allocator, sweep->edges);
    bb_release(&sweep->common.allocator, sweep->spare_edges);
    bb_release(&sweep->common.allocator, sweep->heights);
    bb_pairs_state_destroy(sweep);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    sweep_prune *sweep = bb_pairs_state_create(world, options, sizeof *sweep);
    if (sweep == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const uint32_t count = sweep->common.count;
    sweep->edges = bb_allocate(&options->allocator, count, sizeof(edge));
    sweep->spare_edges = bb_allocate(&options->allocator, count / 2, sizeof(edge));
    sweep->heights = bb_allocate(&options->allocator, count, sizeof(height));
    if (sweep->edges == NULL || sweep->spare_edges == NULL || sweep->heights == NULL) {
        destroy(sweep);
        return BB_OUT_OF_MEMORY;
    }
    for (uint32_t body = 0; body < count; body++) {
        sweep->edges[body] = (edge){world->bodies[body].x, body};
    }
    merge_sort(sweep->edges, sweep->spare_edges, count);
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
};
