/* aabb-tree: a binary tree in which each node holds the bounding box of the bodies below it. It is
 * built by splitting the bodies at the median of the axis along which they spread most, so it is
 * always balanced. Each tick the boxes are refitted from the leaves up, and the tree is tested
 * against itself: two nodes whose boxes miss rule out every pair between them. As neighbours drift
 * apart the boxes swell, and once they have grown by a quarter the tree is built again.
 *
 * A body that is removed or jumps leaves an empty leaf. Bodies that are new or have jumped go in a
 * second, small tree, which is built on each tick. Once there are many, all go in one tree again.
 *
 * Cost: n to refit, n log n to rebuild, and about n plus the pairs to search.
 * Wins: when sizes and distances vary wildly, since it has no cell size at all. */
#include "internal/pairs_state.h"
#include "internal/random.h"
#include "pairs/algorithms.h"

#define EMPTY_LEAF UINT32_MAX

/* All is rebuilt when newcomers and empty leaves exceed one in this many bodies. */
#define BODIES_PER_CHANGE 4

typedef struct bounds {
    int64_t left, top, right, bottom;
} bounds;

/* Nodes are stored parent first: a node's first child follows it, and `second` is the other. */
typedef struct node {
    bounds box;
    int64_t built_half_perimeter; /* width + height when the tree was built */
    uint32_t second;              /* 0 in a leaf */
    uint32_t number;              /* of a leaf's body, or EMPTY_LEAF */
} node;

typedef struct center {
    int64_t at[2]; /* x and y */
    uint32_t number;
} center;

typedef struct aabb_tree {
    bb_pairs_state common;
    node *nodes; /* the main tree, and then that of the newcomers */
    uint32_t main_count, node_count;
    center *centers;
    bool *in_main; /* by slot */
    size_t node_capacity, center_capacity, in_main_capacity;
    bb_random pivots;
} aabb_tree;

/* These bounds are inside out and beyond every body, so they meet nothing and widen nothing. */
#define FAR (INT64_C(1) << 61)
static const bounds no_bounds = {FAR, FAR, -FAR, -FAR};

static bounds bounds_of(bb_box box) {
    return (bounds){box.x, box.y, box.x + box.w, box.y + box.h};
}

static bounds join(bounds a, bounds b) {
    return (bounds){bb_min(a.left, b.left), bb_min(a.top, b.top), bb_max(a.right, b.right),
                    bb_max(a.bottom, b.bottom)};
}

static int64_t half_perimeter(bounds box) {
    return bb_max(box.right - box.left, 0) + bb_max(box.bottom - box.top, 0);
}

static int widest_axis(const center *centers, uint32_t count) {
    bounds spread = no_bounds;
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
        const bb_mover *body = bb_movers_find(&tree->common.movers, centers[0].number);
        tree->nodes[at] = (node){.box = bounds_of(body->box), .number = centers[0].number};
        return;
    }
    const uint32_t half = count / 2;
    split_at_median(centers, (int32_t)count, widest_axis(centers, count), &tree->pivots);
    build(tree, at + 1, centers, half);
    build(tree, at + 2 * half, centers + half, count - half);
    const bounds box = join(tree->nodes[at + 1].box, tree->nodes[at + 2 * half].box);
    tree->nodes[at] =
        (node){.box = box, .built_half_perimeter = half_perimeter(box), .second = at + 2 * half};
}

/* Returns false if the leaf is empty now. */
static bool refit_leaf(aabb_tree *tree, node *leaf) {
    const bb_movers *movers = &tree->common.movers;
    const uint32_t slot = bb_movers_slot(movers, leaf->number);
    const bb_mover *body = slot != BB_NO_SLOT ? &movers->bodies[slot] : NULL;
    if (body == NULL || bb_has_jumped(leaf->box.left, body->box.x, body->dx, body->box.w) ||
        bb_has_jumped(leaf->box.top, body->box.y, body->dy, body->box.h)) {
        *leaf = (node){.box = no_bounds, .number = EMPTY_LEAF};
        return false;
    }
    leaf->box = bounds_of(body->box);
    tree->in_main[slot] = true;
    return true;
}

/* Recomputes the main tree's boxes. Returns false if the inner ones have grown by over a quarter on
 * average, or if too many bodies have come and gone. */
static bool refit(aabb_tree *tree) {
    const int64_t leaves = (tree->main_count + 1) / 2;
    int64_t kept = 0;
    int64_t sixteenths = 0; /* sum of each node's size now over its size when built */
    for (uint32_t at = tree->main_count; at-- > 0;) {
        node *self = &tree->nodes[at];
        if (self->second == 0) {
            kept += refit_leaf(tree, self);
            continue;
        }
        self->box = join(self[1].box, tree->nodes[self->second].box);
        sixteenths +=
            bb_min(half_perimeter(self->box) / (self->built_half_perimeter / 16 + 1), 32 * leaves);
    }
    const int64_t count = tree->common.movers.count;
    return sixteenths <= 20 * leaves && leaves - kept + count - kept <= count / BODIES_PER_CHANGE;
}

/* Builds a tree after the main one, of every body or of those that the main one lacks. */
static void build_after_main(aabb_tree *tree, bool all) {
    const bb_movers *movers = &tree->common.movers;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < movers->count; slot++) {
        const bb_box *box = &movers->bodies[slot].box;
        if (all || !tree->in_main[slot]) {
            tree->centers[count++] =
                (center){{box->x + box->w / 2, box->y + box->h / 2}, movers->numbers[slot]};
        }
    }
    if (count > 0 && bb_pairs_reserve(&tree->common, &tree->nodes, &tree->node_capacity,
                                      tree->main_count + 2 * (size_t)count, sizeof(node))) {
        build(tree, tree->main_count, tree->centers, count);
        tree->node_count += 2 * count - 1;
    }
}

static void update(aabb_tree *tree) {
    bb_pairs_state *common = &tree->common;
    const uint32_t count = common->movers.count;
    if (count == 0 ||
        !bb_pairs_reserve(common, &tree->centers, &tree->center_capacity, count, sizeof(center)) ||
        !bb_pairs_reserve(common, &tree->in_main, &tree->in_main_capacity, count, sizeof(bool))) {
        tree->node_count = tree->main_count = 0;
        return;
    }
    memset(tree->in_main, 0, count * sizeof *tree->in_main);
    if (refit(tree)) {
        tree->node_count = tree->main_count;
        build_after_main(tree, false);
    } else {
        tree->node_count = tree->main_count = 0;
        build_after_main(tree, true);
        tree->main_count = tree->node_count;
    }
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
        const uint32_t *slots = tree->common.movers.slots;
        bb_add_pair(&tree->common, slots[a->number], slots[b->number]);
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
    update(tree);
    if (tree->node_count > tree->main_count) {
        search_between(tree, &tree->nodes[0], &tree->nodes[tree->main_count]);
    }
    /* For any two bodies in a tree, exactly one node has one of them under each of its children. */
    for (uint32_t at = 0; at < tree->node_count; at++) {
        if (tree->nodes[at].second != 0) {
            search_between(tree, &tree->nodes[at + 1], &tree->nodes[tree->nodes[at].second]);
        }
    }
}

static void destroy(void *state) {
    aabb_tree *tree = state;
    bb_release(&tree->common.movers.allocator, tree->nodes);
    bb_release(&tree->common.movers.allocator, tree->centers);
    bb_release(&tree->common.movers.allocator, tree->in_main);
    bb_pairs_state_destroy(tree);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    aabb_tree *tree = bb_pairs_state_create(world, options, sizeof *tree);
    if (tree == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    update(tree);
    if (tree->common.out_of_memory) {
        destroy(tree);
        return BB_OUT_OF_MEMORY;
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
    BB_MOVERS_CALLS,
};
