/* What the plain pairs algorithms share: the moving bodies and the last tick's pairs. Each keeps a
 * bb_crowd as the first member of its state, and adds only its way of finding candidates. */
#ifndef BB_PAIRS_CROWD_H
#define BB_PAIRS_CROWD_H

#include "internal/memory.h"
#include "pairs/motion.h"

#define BB_PAIRS_FEATURES                                                                          \
    (BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS |              \
     BB_FEATURE_BOUNCE)

typedef struct bb_crowd {
    bb_allocator allocator;
    const bb_world *world;
    bb_edges edges;
    bb_mover *bodies;
    uint32_t count;
    bb_pairs_answer *pairs;
    size_t pair_count, pair_capacity;
    bool out_of_memory; /* set by a search that could not finish */
    uint64_t tick, found, checks;
} bb_crowd;

static inline bb_edges bb_pairs_edges(const bb_world *world) {
    return world->pairs != NULL ? world->pairs->edges : (bb_edges){0, 0};
}

/* A zeroed state of `state_size` bytes that starts with a filled-in crowd, or NULL. */
void *bb_crowd_create(const bb_world *world, const bb_options *options, size_t state_size);

/* Each tick: moves the bodies, then has `search` add their pairs. */
bb_status bb_crowd_step(void *state, uint32_t ticks, void (*search)(void *state));

/* These three fit bb_algorithm. */
bb_status bb_crowd_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_crowd_counters(const void *state, bb_counters *counters);
void bb_crowd_destroy(void *state);

static inline bool bb_layers_meet(const bb_mover *a, const bb_mover *b) {
    return (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0;
}

/* False if every mask takes in every layer, so that no pair can be ruled out. */
bool bb_layers_matter(const bb_world *world);

/* Records two overlapping bodies, given in either order, if their layers meet. */
static inline void bb_crowd_add(bb_crowd *crowd, uint32_t a, uint32_t b) {
    if (!bb_layers_meet(&crowd->bodies[a], &crowd->bodies[b]) || crowd->out_of_memory) {
        return;
    }
    if (!bb_reserve(&crowd->allocator, &crowd->pairs, &crowd->pair_capacity, crowd->pair_count + 1,
                    sizeof *crowd->pairs)) {
        crowd->out_of_memory = true;
        return;
    }
    crowd->pairs[crowd->pair_count++] = (bb_pairs_answer){a < b ? a : b, a < b ? b : a};
}

/* bb_boxes_overlap in one comparison an axis. Among scattered boxes "is a left of b?" is a coin
 * toss that the processor mispredicts, while "is a within reach of b?" is nearly always no. */
static inline bool bb_boxes_meet(bb_box a, bb_box b) {
    return (uint64_t)(a.x + a.w - 1 - b.x) < (uint64_t)(a.w + b.w - 1) &&
           (uint64_t)(a.y + a.h - 1 - b.y) < (uint64_t)(a.h + b.h - 1);
}

/* The exact test of one candidate. */
static inline void bb_crowd_check(bb_crowd *crowd, uint32_t a, uint32_t b) {
    crowd->checks++;
    if (bb_boxes_meet(crowd->bodies[a].box, crowd->bodies[b].box)) {
        bb_crowd_add(crowd, a, b);
    }
}

/* Lengths reach 2^30 units at most. */
#define BB_SIZE_CLASSES 31

/* The least k for which `length` <= 2^k. */
static inline uint32_t bb_size_class(int64_t length) {
    return 63U - (uint32_t)__builtin_clzll((uint64_t)length * 2 - 1);
}

/* The class with the greatest count. */
uint32_t bb_commonest_class(const uint32_t counts[BB_SIZE_CLASSES]);

#endif
