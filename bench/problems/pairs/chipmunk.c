/* Chipmunk's index proposes candidates, and the exact test decides. The indexes are set up as a
 * cpSpace sets them up: moving bodies in one, and still ones in a static index behind it. Chipmunk
 * never pairs two static bodies, so those candidates are listed once, and tested every tick. */
#include "problems/pairs/chipmunk.h"

#include "internal/pairs_state.h"

#include <chipmunk/chipmunk.h>
#include <math.h>

enum {
    /* These four were the fastest of the settings tried on the bundled scenes. */
    CELL_IN_BODIES = 3,
    SLOTS_PER_BODY = 4,
    FEWEST_TICKS_AHEAD = 3,
    MOST_TICKS_AHEAD = 64,
    /* The cells are made larger until a body covers no more than this many on average. */
    MOST_CELLS_PER_BODY = 64,
};

typedef enum index_kind {
    SPACE_HASH,
    BOX_TREE,
    SWEEP,
} index_kind;

typedef struct peer {
    bb_pairs_state common;
    index_kind kind;
    int64_t cell;    /* the hash's cell size, in units */
    int64_t fastest; /* the longest move along an axis */
    bool *oversized; /* for each body: left out of the hash */
    uint32_t oversized_count;
    cpSpatialIndex *moving, *still;
    bb_pairs_answer *still_pairs; /* Chipmunk never proposes two still bodies */
    size_t still_pair_count, still_pair_capacity;
} peer;

/* A double holds every whole number up to 2^53. Beyond that, rounding could close a box up. */
static cpFloat far_edge(int64_t edge) {
    const bool exact = bb_abs(edge) < INT64_C(1) << 53;
    return exact ? (cpFloat)edge : nextafter((cpFloat)edge, INFINITY);
}

static cpBB box_of(void *object) {
    const bb_box box = ((const bb_mover *)object)->box;
    return cpBBNew((cpFloat)box.x, (cpFloat)box.y, far_edge(box.x + box.w),
                   far_edge(box.y + box.h));
}

/* Chipmunk's tree enlarges a leaf's box by a tenth of this vector, and updates the leaf only when
 * the body leaves that box. Enlarging it by the body's own size was fastest. */
static cpVect velocity_of(void *object) {
    const bb_mover *body = object;
    const cpVect move = cpv(body->dx, body->dy);
    const cpFloat size = (cpFloat)bb_max(body->box.w, body->box.h);
    const cpFloat ticks = size / cpvlength(move);
    return cpvmult(move, 10 * cpfclamp(ticks, FEWEST_TICKS_AHEAD, MOST_TICKS_AHEAD));
}

static uint32_t number_of(const peer *self, const void *object) {
    return (uint32_t)((const bb_mover *)object - self->common.bodies);
}

static cpCollisionID check_candidate(void *a, void *b, cpCollisionID id, void *state) {
    peer *self = state;
    bb_check_pair(&self->common, number_of(self, a), number_of(self, b));
    return id;
}

static cpCollisionID keep_candidate(void *a, void *b, cpCollisionID id, void *state) {
    peer *self = state;
    const bb_pairs_answer pair = {number_of(self, a), number_of(self, b)};
    if (bb_boxes_meet(self->common.bodies[pair.a].box, self->common.bodies[pair.b].box)) {
        if (bb_reserve(&self->common.allocator, &self->still_pairs, &self->still_pair_capacity,
                       self->still_pair_count + 1, sizeof pair)) {
            self->still_pairs[self->still_pair_count++] = pair;
        } else {
            self->common.out_of_memory = true;
        }
    }
    return id;
}

static bool is_still(const bb_mover *body) {
    return body->dx == 0 && body->dy == 0;
}

static int hash_slots(int bodies) {
    return bodies * SLOTS_PER_BODY + 1;
}

static int64_t cells_covered(bb_box box, int64_t cell) {
    return (box.w / cell + 1) * (box.h / cell + 1);
}

/* Returns the mean size of the bodies, leaving out those far larger than the commonest size. */
static int64_t typical_size(const bb_pairs_state *common) {
    uint32_t counts[BB_SIZE_CLASSES] = {0};
    int64_t sums[BB_SIZE_CLASSES] = {0};
    for (uint32_t i = 0; i < common->count; i++) {
        const int64_t size = bb_max(common->bodies[i].box.w, common->bodies[i].box.h);
        counts[bb_size_class(size)]++;
        sums[bb_size_class(size)] += size;
    }
    int64_t count = 0;
    int64_t sum = 0;
    for (int64_t i = bb_min(bb_commonest_class(counts) + 4, BB_SIZE_CLASSES - 1); i >= 0; i--) {
        count += counts[i];
        sum += sums[i];
    }
    return count > 0 ? sum / count : 1;
}

/* The hash visits every cell of a body, and a body can cover billions. One that covers more cells
 * than there are bodies is cheaper to check against them all. */
static void choose_cell(peer *self) {
    const bb_pairs_state *common = &self->common;
    for (self->cell = CELL_IN_BODIES * typical_size(common);; self->cell *= 2) {
        int64_t total = 0;
        for (uint32_t i = 0; i < common->count; i++) {
            const int64_t cells = cells_covered(common->bodies[i].box, self->cell);
            self->oversized[i] = cells > common->count + MOST_CELLS_PER_BODY;
            self->oversized_count += self->oversized[i];
            total += self->oversized[i] ? 0 : cells;
        }
        if (total <= (int64_t)common->count * MOST_CELLS_PER_BODY) {
            return;
        }
        self->oversized_count = 0;
    }
}

static void check_oversized(peer *self) {
    for (uint32_t a = 0; self->oversized_count > 0 && a < self->common.count; a++) {
        for (uint32_t b = 0; self->oversized[a] && b < self->common.count; b++) {
            if (b < a || !self->oversized[b]) {
                bb_check_pair(&self->common, a, b);
            }
        }
    }
}

/* The hash numbers its cells with an int, so they must grow as bodies travel. */
static void keep_cells_in_range(peer *self) {
    const int64_t travel = bb_has_edges(self->common.edges) ? 0 : self->fastest;
    const int64_t reach = (int64_t)self->common.tick * travel + 2 * (int64_t)BB_MAX_UNITS;
    if (reach / self->cell > INT32_MAX / 2) {
        self->cell *= 2;
        cpSpatialIndex *both[] = {self->moving, self->still};
        for (size_t i = 0; i < 2; i++) {
            cpSpaceHashResize((cpSpaceHash *)both[i], (cpFloat)self->cell,
                              hash_slots(cpSpatialIndexCount(both[i])));
        }
        cpSpatialIndexReindex(self->still);
    }
}

static void search(void *state) {
    peer *self = state;
    if (self->kind == SPACE_HASH) {
        keep_cells_in_range(self);
        check_oversized(self);
    }
    cpSpatialIndexReindexQuery(self->moving, check_candidate, self);
    for (size_t i = 0; i < self->still_pair_count; i++) {
        bb_check_pair(&self->common, self->still_pairs[i].a, self->still_pairs[i].b);
    }
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

static void destroy(void *state) {
    peer *self = state;
    cpSpatialIndexFree(self->moving);
    cpSpatialIndexFree(self->still);
    bb_release(&self->common.allocator, self->oversized);
    bb_release(&self->common.allocator, self->still_pairs);
    bb_pairs_state_destroy(self);
}

static void make_indexes(peer *self) {
    int still_count = 0;
    for (uint32_t i = 0; i < self->common.count; i++) {
        const bb_mover *body = &self->common.bodies[i];
        still_count += is_still(body);
        self->fastest = bb_max(self->fastest, bb_max(bb_abs(body->dx), bb_abs(body->dy)));
    }
    if (self->kind == SPACE_HASH) {
        choose_cell(self);
        const cpFloat cell = (cpFloat)self->cell;
        const int moving_count = (int)self->common.count - still_count;
        self->still = cpSpaceHashNew(cell, hash_slots(still_count), box_of, NULL);
        self->moving = cpSpaceHashNew(cell, hash_slots(moving_count), box_of, self->still);
        return;
    }
    /* A sweep answers a query by reading everything, so its still bodies go in a tree too. */
    self->still = cpBBTreeNew(box_of, NULL);
    if (self->kind == SWEEP) {
        self->moving = cpSweep1DNew(box_of, self->still);
    } else {
        self->moving = cpBBTreeNew(box_of, self->still);
        cpBBTreeSetVelocityFunc(self->moving, velocity_of);
    }
}

static void insert_bodies(peer *self, bool still) {
    cpSpatialIndex *index = still ? self->still : self->moving;
    for (uint32_t i = 0; i < self->common.count; i++) {
        bb_mover *body = &self->common.bodies[i];
        if (is_still(body) == still && !self->oversized[i]) {
            if (still) {
                cpSpatialIndexQuery(index, body, box_of(body), keep_candidate, self);
            }
            cpSpatialIndexInsert(index, body, i);
        }
    }
    if (self->kind == BOX_TREE || (self->kind == SWEEP && still)) {
        cpBBTreeOptimize(index);
    }
}

static bb_status create(index_kind kind, const bb_world *world, const bb_options *options,
                        void **state) {
    peer *self = bb_pairs_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->kind = kind;
    self->oversized = bb_allocate(&options->allocator, world->body_count, sizeof *self->oversized);
    if (self->oversized != NULL) {
        make_indexes(self);
        insert_bodies(self, true);
        insert_bodies(self, false);
    }
    if (self->oversized == NULL || self->common.out_of_memory) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

static bb_status create_hash(const bb_world *world, const bb_options *options, void **state) {
    return create(SPACE_HASH, world, options, state);
}

static bb_status create_tree(const bb_world *world, const bb_options *options, void **state) {
    return create(BOX_TREE, world, options, state);
}

static bb_status create_sweep(const bb_world *world, const bb_options *options, void **state) {
    return create(SWEEP, world, options, state);
}

#define CHIPMUNK_PEER(its_name, its_create, its_summary)                                           \
    {                                                                                              \
        .struct_size = sizeof(bb_algorithm), .problem = BB_PAIRS, .promise = BB_EXACT,             \
        .features = BB_PAIRS_FEATURES, .name = (its_name), .summary = (its_summary),               \
        .create = (its_create), .step = step, .read = bb_pairs_state_read,                         \
        .counters = bb_pairs_state_counters, .destroy = destroy                                    \
    }

const bb_algorithm chipmunk_pairs_hash =
    CHIPMUNK_PEER("chipmunk-hash", create_hash, "Chipmunk2D's spatial hash finds the candidates");
const bb_algorithm chipmunk_pairs_tree = CHIPMUNK_PEER(
    "chipmunk-tree", create_tree, "Chipmunk2D's bounding box tree finds the candidates");
const bb_algorithm chipmunk_pairs_sweep = CHIPMUNK_PEER(
    "chipmunk-sweep", create_sweep, "Chipmunk2D's one-axis sweep finds the candidates");
