/* A level as the move laws see it, and a move through it. All lengths are in units. */
#ifndef BENCH_SCENARIO_TERRAIN_H
#define BENCH_SCENARIO_TERRAIN_H

#include "internal/geometry.h"

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_COUNT
};

typedef struct move {
    bb_box start;
    int64_t wanted[AXIS_COUNT];
    int64_t made[AXIS_COUNT]; /* from the start to the end */
} move;

static inline bb_box shifted_box(bb_box box, const int64_t by[AXIS_COUNT]) {
    return (bb_box){box.x + by[AXIS_X], box.y + by[AXIS_Y], box.w, box.h};
}

static inline bb_box swept_box(bb_box box, const int64_t travel[AXIS_COUNT]) {
    return (bb_box){box.x + bb_min(travel[AXIS_X], 0), box.y + bb_min(travel[AXIS_Y], 0),
                    box.w + bb_abs(travel[AXIS_X]), box.h + bb_abs(travel[AXIS_Y])};
}

/* A box of the level. A ledge blocks only a body that comes down onto its top. */
typedef struct barrier {
    bb_box box;
    bool is_ledge;
} barrier;

/* It starts as all zeros, and free() releases `items`. */
typedef struct barrier_list {
    barrier *items;
    size_t count, capacity;
} barrier_list;

void add_barrier(barrier_list *list, barrier barrier);

typedef struct terrain {
    const void *level;
    /* Adds every barrier that overlaps the area, which may be vast. It may add others too. */
    void (*find_barriers)(const void *level, bb_box area, barrier_list *found);
    int32_t climb; /* the pixels that a body on the ground may rise or drop for each pixel along */
} terrain;

/* Returns a terrain in which each of the world's tiles is solid. */
terrain terrain_of_tiles(const bb_world *world);

#endif
