/* The state that the simple pairs algorithms share: the moving bodies and the last tick's pairs.
 * Each keeps a bb_pairs_state as its first member, and adds only its way of finding candidates. */
#ifndef BB_INTERNAL_PAIRS_STATE_H
#define BB_INTERNAL_PAIRS_STATE_H

#include "internal/body_path.h"
#include "internal/memory.h"
#include "internal/movers.h"

#define BB_PAIRS_FEATURES                                                                          \
    (BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS |              \
     BB_FEATURE_BOUNCE | BB_FEATURE_BODY_CHANGES | BB_FEATURE_SWEPT)

typedef struct bb_pairs_state {
    bb_movers movers;
    void (*move)(bb_movers *movers); /* bb_movers_move, except in the oracle */
    bb_pairs_answer *pairs;
    size_t pair_count, pair_capacity;
    bool out_of_memory; /* set by a search that could not finish */
    uint64_t found, checks;

    /* In a swept world, a search sees each body's box stretched over its whole path. Two that
     * overlap are then a pair only if `paths_meet` says so. `paths` is NULL in other worlds. */
    bb_path *paths; /* by slot */
    size_t path_capacity;
    bool (*paths_meet)(const struct bb_pairs_state *common, uint32_t a, uint32_t b);
} bb_pairs_state;

/* Allocates a zeroed state of `state_size` bytes and fills in the bb_pairs_state at its start.
 * Returns NULL if memory ran out. */
void *bb_pairs_state_create(const bb_world *world, const bb_options *options, size_t state_size);

/* On each tick, moves the bodies and then calls `search` to add their pairs. */
bb_status bb_pairs_state_step(void *state, uint32_t ticks, void (*search)(void *state));

/* These three can go straight into a bb_algorithm. */
bb_status bb_pairs_state_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_pairs_state_counters(const void *state, bb_counters *counters);
void bb_pairs_state_destroy(void *state);

/* Does what bb_reserve does. A failure is noted, and ends the step. */
static inline bool bb_pairs_reserve(bb_pairs_state *common, void *array_address, size_t *capacity,
                                    size_t needed, size_t size) {
    if (needed <= *capacity) {
        return true;
    }
    common->out_of_memory =
        common->out_of_memory ||
        !bb_grow(&common->movers.allocator, array_address, capacity, needed, size);
    return !common->out_of_memory;
}

/* Returns whether a body has gone further along an axis in one tick than its move and its size
 * allow for. An index that repairs last tick's order does better to treat such a body as new. */
static inline bool bb_has_jumped(int64_t from, int64_t to, int64_t move, int64_t size) {
    return bb_abs(to - from) > bb_abs(move) + size;
}

static inline bool bb_layers_meet(const bb_mover *a, const bb_mover *b) {
    return (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0;
}

/* Returns false if every mask matches every layer, so that layers rule out no pair. */
bool bb_layers_matter(const bb_world *world);

/* Records two overlapping bodies, given by slot in either order, if their layers meet. */
static inline void bb_add_pair(bb_pairs_state *common, uint32_t a, uint32_t b) {
    const bb_movers *movers = &common->movers;
    if (bb_layers_meet(&movers->bodies[a], &movers->bodies[b]) &&
        (common->paths == NULL || common->paths_meet(common, a, b)) &&
        bb_pairs_reserve(common, &common->pairs, &common->pair_capacity, common->pair_count + 1,
                         sizeof *common->pairs)) {
        const uint32_t first = movers->numbers[a];
        const uint32_t second = movers->numbers[b];
        common->pairs[common->pair_count++] =
            (bb_pairs_answer){(uint32_t)bb_min(first, second), (uint32_t)bb_max(first, second)};
    }
}

/* Gives the same result as bb_boxes_overlap with one comparison an axis. Among scattered boxes, "is
 * a left of b?" is true half the time and so is mispredicted, while "is a near b?" is nearly always
 * false. */
static inline bool bb_boxes_meet(bb_box a, bb_box b) {
    return (uint64_t)(a.x + a.w - 1 - b.x) < (uint64_t)(a.w + b.w - 1) &&
           (uint64_t)(a.y + a.h - 1 - b.y) < (uint64_t)(a.h + b.h - 1);
}

/* Gives that result with a single branch, for the candidates of an index, which are all near. The
 * AND is negative only if all four differences are. */
static inline bool bb_near_boxes_meet(bb_box a, bb_box b) {
    return ((a.x - b.x - b.w) & (b.x - a.x - a.w) & (a.y - b.y - b.h) & (b.y - a.y - a.h)) < 0;
}

/* Tests one candidate pair exactly, and records it if the boxes overlap. */
static inline void bb_check_pair(bb_pairs_state *common, uint32_t a, uint32_t b) {
    common->checks++;
    if (bb_boxes_meet(common->movers.bodies[a].box, common->movers.bodies[b].box)) {
        bb_add_pair(common, a, b);
    }
}

/* A search with no index, for the flawed methods whose fault lies elsewhere. */
void bb_check_all_pairs(void *state);

/* Lengths reach 2^30 units at most. */
#define BB_SIZE_CLASSES 31

/* Returns the least k for which `length` <= 2^k. */
static inline uint32_t bb_size_class(int64_t length) {
    return 63U - (uint32_t)__builtin_clzll((uint64_t)length * 2 - 1);
}

/* Returns the size class with the greatest count. */
uint32_t bb_commonest_class(const uint32_t counts[BB_SIZE_CLASSES]);

#endif
