/* aabb-tree: a binary tree in which each node holds the bounding box of the bodies below it. It is
 * built by splitting the bodies at the median of the axis along which they spread most, so it is
 * always balanced. Each tick the boxes are refitted from the leaves up, and the tree is tested
 * against itself: two nodes whose boxes miss rule out every pair between them. As neighbours drift
 * apart the boxes swell, and once they have grown by a quarter the tree is built again.
 *
 * Cost: n to refit, n log n to rebuild, and about n plus the pairs to search.
 * Wins: when sizes and distances vary wildly, since it has no cell size at all. */
#include "internal/pairs_state.h"
#include "internal/random.h"
#include "pairs/algorithms.h"

typedef struct bounds {
    int64_t left, top, right, bottom;
} bounds;

/* Nodes are stored parent first: a node's first child follows it, and `second` is the other. */
typedef struct node {
    bounds box;
    int64_t built_half_perimeter; /* width + height when the tree was built */
    uint32_t second;              /* 0 in a leaf */
    uint32_t body;                /* in a leaf */
} node;

typedef struct center {
    int64_t at[2]; /* x and y */
    uint32_t body;
} center;

typedef struct aabb_tree {
    bb_pairs_state common;
    node *nodes;
    uint32_t node_count;
    center *centers;
    bb_random pivots;
} aabb_tree;

static bounds join(bounds a, bounds b) {
    return (bounds){bb_min(a.left, b.left), bb_min(a.top, b.top), bb_max(a.right, b.right),
                    bb_max(a.bottom, b.bottom)};
}

static int64_t half_perimeter(bounds box) {
    return box.right - box.left + box.bottom - box.top;
}

static int widest_axis(const center *centers, uint32_t count) {
    bounds spread = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (uint32_t i = 0; i < count; i++) {
        const int64_t *at = centers[i].at;
        spread = join(spread, (bounds){at[0], at[1], at[0], at[1]});
    }
    return spread.bottom - spread.top > spread.right - spread.left;
}

/* Quickselect: afterwards nothing in the first half lies beyond anything in the second. */
static void split_at_median(center *centers, int32_t count, int axis, bb_random *pivots) {
    const int32_t half = count / 2;
    for (int32_t low = 0, high = count - 1; low < high;) {
        const int64_t pivot = centers[bb_random_between(pivots, low, high)].at[axis];
        int32_t up = low;
        int32_t down = high;
        while (up <= down) {
            if (centers[up].at[axis] < pivot) {
                up++;
            } else if (centers[down].at[axis] > pivot) {
                down--;
            } else {
                const center swapped = centers[up];
                centers[up++] = centers[down];
                centers[down--] = swapped;
            }
        }
        low = down < half ? up : low;
        high = half < up ? down : high;
    }
}

/* A tree of k bodies has 2k - 1 nodes. */
static void build(aabb_tree *tree, uint32_t at, center *centers, uint32_t count) {
    if (count == 1) {
        tree->nodes[at] = (node){.body = centers[0].body};
        return;
    }
    const uint32_t half = count / 2;
    split_at_median(centers, (int32_t)count, widest_axis(centers, count), &tree->pivots);
    tree->nodes[at] = (node){.second = at + 2 * half};
    build(tree, at + 1, centers, half);
    build(tree, at + 2 * half, centers + half, count - half);
}

/* Recomputes every box. Returns true if the inner ones have grown by over a quarter on average. */
static bool refit(aabb_tree *tree) {
    const int64_t count = tree->common.count;
    int64_t sixteenths = 0; /* sum of each node's size now over its size when built */
    for (uint32_t at = tree->node_count; at-- > 0;) {
        node *self = &tree->nodes[at];
        if (self->second == 0) {
            const bb_box box = tree->common.bodies[self->body].box;
            self->box = (bounds){box.x, box.y, box.x + box.w, box.y + box.h};
            continue;
        }
        self->box = join(self[1].box, tree->nodes[self->second].box);
        if (self->built_half_perimeter == 0) {
            self->built_half_perimeter = half_perimeter(self->box);
        }
        sixteenths +=
            bb_min(half_perimeter(self->box) / (self->built_half_perimeter / 16 + 1), 32 * count);
    }
    return sixteenths > 20 * count;
}

static void rebuild(aabb_tree *tree) {
    for (uint32_t body = 0; body < tree->common.count; body++) {
        const bb_box box = tree->common.bodies[body].box;
        tree->centers[body] = (center){{box.x + box.w / 2, box.y + box.h / 2}, body};
    }
    build(tree, 0, tree->centers, tree->common.count);
    refit(tree);
}

static bool bounds_meet(bounds a, bounds b) {
    /* The AND is negative only if all four differences are, so one branch replaces four that are
     * hard to predict. */
    return ((a.left - b.right) & (b.left - a.right) & (a.top - b.bottom) & (b.top - a.bottom)) < 0;
}

static void search_between(aabb_tree *tree, const node *a, const node *b) {
    tree->common.checks++;
    if (!bounds_meet(a->box, b->box)) {
        return;
    }
    if (a->second == 0 && b->second == 0) {
        bb_add_pair(&tree->common, a->body, b->body);
        return;
    }
    /* Descend into the larger node. A leaf's built_half_perimeter is 0, so it is never chosen. */
    const node *opened = a->built_half_perimeter > b->built_half_perimeter ? a : b;
    const node *other = opened == a ? b : a;
    search_between(tree, other, opened + 1);
    search_between(tree, other, &tree->nodes[opened->second]);
}

static void search(void *state) {
    aabb_tree *tree = state;
    if (refit(tree)) {
        rebuild(tree);
    }
    /* For any two bodies, exactly one node has one of them under each of its children. */
    for (uint32_t at = 0; at < tree->node_count; at++) {
        if (tree->nodes[at].second != 0) {
            search_between(tree, &tree->nodes[at + 1], &tree->nodes[tree->nodes[at].second]);
        }
    }
}

static void destroy(void *state) {
    aabb_tree *tree = state;
    bb_release(&tree->common.allocator, tree->nodes);
    bb_release(&tree->common.allocator, tree->centers);
    bb_pairs_state_destroy(tree);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    aabb_tree *tree = bb_pairs_state_create(world, options, sizeof *tree);
    if (tree == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    const uint32_t count = tree->common.count;
    tree->node_count = count > 0 ? 2 * count - 1 : 0;
    tree->nodes = bb_allocate(&options->allocator, tree->node_count, sizeof(node));
    tree->centers = bb_allocate(&options->allocator, count, sizeof(center));
    if (tree->nodes == NULL || tree->centers == NULL) {
        destroy(tree);
        return BB_OUT_OF_MEMORY;
    }
    if (count > 0) {
        rebuild(tree);
    }
    *state = tree;
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

const bb_algorithm bb_pairs_aabb_tree = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_PAIRS,
    .promise = BB_EXACT,
    .features = BB_PAIRS_FEATURES,
    .name = "aabb-tree",
    .summary = "a balanced tree of bounding boxes, refitted each tick",
    .create = create,
    .step = step,
    .read = bb_pairs_state_read,
    .counters = bb_pairs_state_counters,
    .destroy = destroy,
};
