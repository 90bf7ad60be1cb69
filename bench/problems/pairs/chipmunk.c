/* Chipmunk's index proposes candidates, and the exact test decides. The indexes are set up as a
 * cpSpace sets them up: moving bodies in one, and those that have never moved in a static index
 * behind it. Chipmunk never pairs two static bodies, so those pairs are listed as they arrive. */
#include "problems/pairs/chipmunk.h"

#include "internal/pairs_state.h"

#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* These four were the fastest of the settings tried on the bundled scenes. */
    CELL_IN_BODIES = 3,
    SLOTS_PER_BODY = 4,
    FEWEST_TICKS_AHEAD = 3,
    MOST_TICKS_AHEAD = 64,
    /* The cells are made larger until a body covers no more than this many on average. */
    MOST_CELLS_PER_BODY = 64,
    /* The hash has a static index only if more than one in this many bodies is still. */
    BODIES_PER_STILL_BODY = 4,
};

typedef enum index_kind {
    SPACE_HASH,
    BOX_TREE,
    SWEEP,
} index_kind;

typedef enum shape_home {
    NOT_INDEXED, /* until the next search */
    MOVING_INDEX,
    STILL_INDEX,
    OVERSIZED, /* left out of the hash, and checked against every body */
} shape_home;

/* What Chipmunk holds for a body. Like a cpShape, it never changes its address, and it is brought
 * up to date once a tick. */
typedef struct shape {
    bb_box box;
    int32_t dx, dy;
    uint32_t slot;
    uint8_t home; /* a shape_home */
    bool has_moved;
    bool changed; /* since it was last brought up to date */
} shape;

typedef struct peer {
    bb_pairs_state common;
    index_kind kind;
    shape **shapes; /* by slot */
    uint32_t shape_count;
    size_t shape_capacity;
    uint32_t *waiting; /* the slots of the shapes that this tick must insert */
    size_t waiting_count, waiting_capacity;
    cpSpatialIndex *moving, *still;

    bb_pairs_answer *still_pairs; /* body numbers */
    size_t still_pair_count, still_pair_capacity;
    bool still_body_left;
    bool uses_still_index;

    /* For the hash: its settings, and how many more changes can pass before they are reviewed. */
    int64_t cell;
    uint32_t tuned_moving_count, tuned_still_count;
    int64_t changes_until_review;
    uint32_t oversized_count;
} peer;

/* A double holds every whole number up to 2^53. Beyond that, rounding could close a box up. */
static cpFloat far_edge(int64_t edge) {
    const bool exact = bb_abs(edge) < INT64_C(1) << 53;
    return exact ? (cpFloat)edge : nextafter((cpFloat)edge, INFINITY);
}

static cpBB box_of(void *object) {
    const bb_box box = ((const shape *)object)->box;
    return cpBBNew((cpFloat)box.x, (cpFloat)box.y, far_edge(box.x + box.w),
                   far_edge(box.y + box.h));
}

/* Chipmunk's tree enlarges a leaf's box by a tenth of this vector, and updates the leaf only when
 * the body leaves that box. Enlarging it by the body's own size was fastest. */
static cpVect velocity_of(void *object) {
    const shape *body = object;
    const cpVect move = cpv(body->dx, body->dy);
    const cpFloat size = (cpFloat)bb_max(body->box.w, body->box.h);
    const cpFloat ticks = size / cpvlength(move);
    return cpvmult(move, 10 * cpfclamp(ticks, FEWEST_TICKS_AHEAD, MOST_TICKS_AHEAD));
}

static cpCollisionID check_candidate(void *a, void *b, cpCollisionID id, void *state) {
    peer *self = state;
    const shape *first = a;
    const shape *second = b;
    self->common.checks++;
    if (bb_near_boxes_meet(first->box, second->box)) {
        bb_add_pair(&self->common, first->slot, second->slot);
    }
    return id;
}

static cpCollisionID keep_candidate(void *a, void *b, cpCollisionID id, void *state) {
    peer *self = state;
    const shape *first = a;
    const shape *second = b;
    if (bb_near_boxes_meet(first->box, second->box) &&
        bb_pairs_reserve(&self->common, &self->still_pairs, &self->still_pair_capacity,
                         self->still_pair_count + 1, sizeof *self->still_pairs)) {
        const uint32_t *numbers = self->common.movers.numbers;
        self->still_pairs[self->still_pair_count++] =
            (bb_pairs_answer){numbers[first->slot], numbers[second->slot]};
    }
    return id;
}

static void unindex(peer *self, shape *body) {
    if (body->home == MOVING_INDEX || body->home == STILL_INDEX) {
        cpSpatialIndexRemove(body->home == STILL_INDEX ? self->still : self->moving, body,
                             self->common.movers.numbers[body->slot]);
    }
    self->still_body_left |= body->home == STILL_INDEX;
    self->oversized_count -= body->home == OVERSIZED;
    body->home = NOT_INDEXED;
}

static int hash_slots(uint32_t bodies) {
    return (int)bodies * SLOTS_PER_BODY + 1;
}

static int64_t cells_covered(bb_box box, int64_t cell) {
    return (box.w / cell + 1) * (box.h / cell + 1);
}

/* Returns the mean size of the bodies, leaving out those far larger than the commonest size. */
static int64_t typical_size(const bb_movers *movers) {
    uint32_t counts[BB_SIZE_CLASSES] = {0};
    int64_t sums[BB_SIZE_CLASSES] = {0};
    for (uint32_t i = 0; i < movers->count; i++) {
        const int64_t size = bb_max(movers->bodies[i].box.w, movers->bodies[i].box.h);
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
 * than there are bodies is cheaper to check against them all, so it fills none. */
static int64_t cells_filled(const bb_movers *movers, bb_box box, int64_t cell) {
    const int64_t cells = cells_covered(box, cell);
    return cells > movers->count + MOST_CELLS_PER_BODY ? 0 : cells;
}

static int64_t choose_cell(const bb_movers *movers, int64_t least) {
    for (int64_t cell = bb_max(CELL_IN_BODIES * typical_size(movers), least);; cell *= 2) {
        int64_t total = 0;
        for (uint32_t i = 0; i < movers->count; i++) {
            total += cells_filled(movers, movers->bodies[i].box, cell);
        }
        if (total <= (int64_t)movers->count * MOST_CELLS_PER_BODY) {
            return cell;
        }
    }
}

/* The hash numbers its cells with an int, so they must grow as bodies travel. */
static int64_t least_cell(const bb_movers *movers) {
    int64_t reach = 0;
    for (uint32_t i = 0; !bb_has_edges(movers->edges) && i < movers->count; i++) {
        reach =
            bb_max(reach, bb_max(bb_abs(movers->bodies[i].box.x), bb_abs(movers->bodies[i].box.y)));
    }
    return reach / (INT32_MAX / 2) + 1;
}

static bool are_alike(int64_t a, int64_t b) {
    return 2 * a <= 3 * b && 2 * b <= 3 * a;
}

/* Starts both hashes afresh if the bodies now call for quite other settings. */
static void review_hash(peer *self, int64_t least) {
    const bb_movers *movers = &self->common.movers;
    const int64_t cell = choose_cell(movers, 2 * least);
    uint32_t moving_count = 0;
    for (uint32_t slot = 0; slot < movers->count; slot++) {
        moving_count += self->shapes[slot]->has_moved;
    }
    /* Every moving body searches the still hash, which a few still bodies do not repay. */
    self->uses_still_index = moving_count < movers->count - movers->count / BODIES_PER_STILL_BODY;
    moving_count = self->uses_still_index ? moving_count : movers->count;
    self->changes_until_review = movers->count / 4;
    if (self->cell >= least && are_alike(cell, self->cell) &&

        are_alike(movers->count - moving_count, self->tuned_still_count) &&
        are_alike(moving_count, self->tuned_moving_count)) {
        return;
    }
    for (uint32_t slot = 0; slot < movers->count; slot++) {
        unindex(self, self->shapes[slot]);
        self->waiting[slot] = slot;
    }
    self->waiting_count = movers->count;
    self->cell = cell;
    self->tuned_moving_count = moving_count;
    self->tuned_still_count = movers->count - moving_count;
    cpSpaceHashResize((cpSpaceHash *)self->still, (cpFloat)cell,
                      hash_slots(movers->count - moving_count));
    cpSpaceHashResize((cpSpaceHash *)self->moving, (cpFloat)cell, hash_slots(moving_count));
}

/* The moving index takes new sizes as it does new places, unless they would swamp the hash. In a
 * swept world, sizes change on every tick. */
static bool must_leave_on_resizing(peer *self, const shape *own, bb_box box) {
    if (box.w == own->box.w && box.h == own->box.h) {
        return false;
    }
    self->changes_until_review -=
        bb_size_class(bb_max(box.w, box.h)) != bb_size_class(bb_max(own->box.w, own->box.h));
    return own->home != MOVING_INDEX ||
           (self->kind == SPACE_HASH && cells_covered(box, self->cell) > MOST_CELLS_PER_BODY);
}

/* Copies each body to its shape, which leaves the still index if the body starts to move.
 * Lists the shapes that are in no index. */
static void update_shapes(peer *self) {
    const bb_movers *movers = &self->common.movers;
    self->waiting_count = 0;
    for (uint32_t slot = 0; slot < movers->count; slot++) {
        const bb_mover *body = &movers->bodies[slot];
        shape *own = self->shapes[slot];
        if (body->dx == 0 && body->dy == 0 && !own->changed) {
            continue;
        }
        own->changed = false;
        const bool starts =
            !own->has_moved && (body->dx != 0 || body->dy != 0 || body->box.x != own->box.x ||
                                body->box.y != own->box.y);
        if (starts || must_leave_on_resizing(self, own, body->box)) {
            unindex(self, own);
            own->has_moved |= starts;
        }
        own->box = body->box;
        own->dx = body->dx;
        own->dy = body->dy;
        if (own->home == NOT_INDEXED) {
            self->waiting[self->waiting_count++] = slot;
            /* A body that fills many cells counts as many changes. */
            self->changes_until_review -=
                1 + cells_filled(movers, own->box, self->cell) / MOST_CELLS_PER_BODY;
        }
    }
}

static bool is_in_still_index(const peer *self, uint32_t number) {
    const uint32_t slot = self->common.movers.slots[number];
    return slot != BB_NO_SLOT && self->shapes[slot]->home == STILL_INDEX;
}

static void drop_old_still_pairs(peer *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->still_pair_count; i++) {
        const bb_pairs_answer pair = self->still_pairs[i];
        self->still_pairs[kept] = pair;
        kept += is_in_still_index(self, pair.a) && is_in_still_index(self, pair.b);
    }
    self->still_pair_count = kept;
    self->still_body_left = false;
}

/* Inserts the waiting shapes that belong in one of the two indexes. */
static void insert_shapes(peer *self, bool still) {
    const bb_movers *movers = &self->common.movers;
    cpSpatialIndex *index = still ? self->still : self->moving;
    int inserted = 0;
    for (size_t i = 0; i < self->waiting_count; i++) {
        shape *own = self->shapes[self->waiting[i]];
        if ((self->uses_still_index && !own->has_moved) != still) {
            continue;
        }
        if (self->kind == SPACE_HASH && cells_filled(movers, own->box, self->cell) == 0) {
            own->home = OVERSIZED;
            self->oversized_count++;
            continue;
        }
        if (still) {
            cpSpatialIndexQuery(index, own, box_of(own), keep_candidate, self);
        }
        cpSpatialIndexInsert(index, own, movers->numbers[own->slot]);
        own->home = still ? STILL_INDEX : MOVING_INDEX;
        inserted++;
    }
    const bool is_tree = self->kind == BOX_TREE || (self->kind == SWEEP && still);
    if (is_tree && 2 * inserted > cpSpatialIndexCount(index)) {
        cpBBTreeOptimize(index);
    }
}

static void update_indexes(peer *self) {
    if (!bb_pairs_reserve(&self->common, &self->waiting, &self->waiting_capacity, self->shape_count,
                          sizeof *self->waiting)) {
        return;
    }
    update_shapes(self);
    if (self->kind == SPACE_HASH) {
        const int64_t least = least_cell(&self->common.movers);
        if (self->cell < least || self->changes_until_review < 0) {
            review_hash(self, least);
        }
    }
    if (self->still_body_left) {
        drop_old_still_pairs(self);
    }
    insert_shapes(self, true);
    insert_shapes(self, false);
}

static void check_oversized(peer *self) {
    const uint32_t count = self->common.movers.count;
    for (uint32_t a = 0; self->oversized_count > 0 && a < count; a++) {
        for (uint32_t b = 0; self->shapes[a]->home == OVERSIZED && b < count; b++) {
            if (b < a || self->shapes[b]->home != OVERSIZED) {
                bb_check_pair(&self->common, a, b);
            }
        }
    }
}

static void search(void *state) {
    peer *self = state;
    update_indexes(self);
    if (self->common.out_of_memory) {
        return;
    }
    check_oversized(self);
    cpSpatialIndexReindexQuery(self->moving, check_candidate, self);
    const uint32_t *slots = self->common.movers.slots;
    for (size_t i = 0; i < self->still_pair_count; i++) {
        bb_check_pair(&self->common, slots[self->still_pairs[i].a], slots[self->still_pairs[i].b]);
    }
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_pairs_state_step(state, ticks, search);
}

/* Makes the shape of the next slot. It comes from Chipmunk's allocator, as a cpShape does. */
static bool add_shape(peer *self, const bb_body *body) {
    if (!bb_pairs_reserve(&self->common, &self->shapes, &self->shape_capacity,
                          (size_t)self->shape_count + 1, sizeof(shape *))) {
        return false;
    }
    shape *added = cpcalloc(1, sizeof *added);
    if (added != NULL) {
        *added = (shape){.box = bb_body_box(body), .slot = self->shape_count, .changed = true};
        self->shapes[self->shape_count++] = added;
    }
    return added != NULL;
}

/* The last shape fills the gap, as the last body does. */
static void remove_shape(peer *self, uint32_t slot) {
    shape *removed = self->shapes[slot];
    unindex(self, removed);
    self->changes_until_review--;
    self->shapes[slot] = self->shapes[--self->shape_count];
    self->shapes[slot]->slot = slot;
    cpfree(removed);
}

static bb_status change_bodies(void *state, const bb_body_change *changes, size_t count) {
    peer *self = state;
    for (size_t i = 0; i < count; i++) {
        const bb_body_change *change = &changes[i];
        if (change->action == BB_REMOVE_BODY) {
            remove_shape(self, self->common.movers.slots[change->number]);
        } else if (change->action == BB_SET_BODY) {
            self->shapes[self->common.movers.slots[change->number]]->changed = true;
        }
        if ((change->action == BB_ADD_BODY && !add_shape(self, &change->body)) ||
            bb_movers_change(&self->common.movers, change, 1) != BB_OK) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

static bb_status set_positions(void *state, const bb_body_vector *positions, size_t count) {
    peer *self = state;
    for (size_t i = 0; i < count; i++) {
        self->shapes[self->common.movers.slots[positions[i].number]]->changed = true;
    }
    return bb_movers_set_positions(&self->common.movers, positions, count);
}

static void destroy(void *state) {
    peer *self = state;
    cpSpatialIndexFree(self->moving);
    cpSpatialIndexFree(self->still);
    for (uint32_t slot = 0; slot < self->shape_count; slot++) {
        cpfree(self->shapes[slot]);
    }
    bb_release(&self->common.movers.allocator, (void *)self->shapes);
    bb_release(&self->common.movers.allocator, self->still_pairs);
    bb_release(&self->common.movers.allocator, self->waiting);
    bb_pairs_state_destroy(self);
}

static void make_indexes(peer *self) {
    self->cell = 1;
    self->uses_still_index = true;
    if (self->kind == SPACE_HASH) {
        self->still = cpSpaceHashNew(1, hash_slots(0), box_of, NULL);
        self->moving = cpSpaceHashNew(1, hash_slots(0), box_of, self->still);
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

static bb_status create(index_kind kind, const bb_world *world, const bb_options *options,
                        void **state) {
    peer *self = bb_pairs_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->kind = kind;
    make_indexes(self);
    bool added = true;
    for (size_t i = 0; added && i < world->body_count; i++) {
        added = add_shape(self, &world->bodies[i]);
    }
    if (added) {
        update_indexes(self);
    }
    if (!added || self->common.out_of_memory) {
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
        .counters = bb_pairs_state_counters, .destroy = destroy, .change_bodies = change_bodies,   \
        .set_moves = bb_movers_set_moves, .set_positions = set_positions,                          \
        .get_body = bb_movers_get                                                                  \
    }

const bb_algorithm chipmunk_pairs_hash =
    CHIPMUNK_PEER("chipmunk-hash", create_hash, "Chipmunk2D's spatial hash finds the candidates");
const bb_algorithm chipmunk_pairs_tree = CHIPMUNK_PEER(
    "chipmunk-tree", create_tree, "Chipmunk2D's bounding box tree finds the candidates");
const bb_algorithm chipmunk_pairs_sweep = CHIPMUNK_PEER(
    "chipmunk-sweep", create_sweep, "Chipmunk2D's one-axis sweep finds the candidates");
