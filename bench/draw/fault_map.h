/* The marks of `show --map`. Faults that lie close together share the mark of the worst, so that
 * any number of them fit in the same memory. */
#ifndef BENCH_DRAW_FAULT_MAP_H
#define BENCH_DRAW_FAULT_MAP_H

#include "draw/scene.h"
#include "scenario/problem.h"

typedef struct marked_square {
    int64_t column, row;
    uint32_t rank;
} marked_square;

/* It starts as all zeros, apart from `side`. free() releases `squares`. */
typedef struct fault_map {
    double side; /* of a square; it doubles whenever there are too many */
    marked_square *squares;
    size_t count, capacity;
    rect extent;
    uint64_t by_rank[RANK_COUNT];
    uint64_t unplaced; /* faults that have no place */
} fault_map;

/* Counts a fault, and marks its spot unless that lies outside a `window` that is not empty. */
void fault_map_add(fault_map *map, uint32_t rank, rect spot, rect window);

/* Fills `kinds` with a sample of each kind of mark, the worst first, and returns how many. */
size_t paint_fault_map(scene *scene, fault_map *map, const problem *problem,
                       mark kinds[RANK_COUNT]);

#endif
