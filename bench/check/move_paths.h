/* Where a box can get to among barriers. The move laws rest on these searches. */
#ifndef BENCH_CHECK_MOVE_PATHS_H
#define BENCH_CHECK_MOVE_PATHS_H

#include "scenario/terrain.h"

/* Returns the first solid barrier that the box overlaps, or NULL. */
const barrier *solid_under(const barrier_list *barriers, bb_box box);

/* Returns whether the box can move by `travel` without a blocked step and without turning back. */
bool has_forward_path(const barrier_list *barriers, bb_box box, const int64_t travel[AXIS_COUNT]);

/* A box that goes a pixel at a time. It may fall at any point, and climbs where it stands. */
typedef struct walker {
    const barrier_list *barriers;
    bb_box box;
    int32_t climb;
    int64_t ground_margin; /* it stands if it is no further than this above the ground */
} walker;

typedef struct walk_result {
    bool arrives;
    bool meets_ground; /* it can stand somewhere on the way, no further down than `fall` */
} walk_result;

/* The cost is the area, in pixels, that the walker can reach. */
walk_result walk_along_ground(const walker *walker, const int64_t travel[AXIS_COUNT], int64_t fall);

/* Returns whether the walker stands at a rise that it can climb, on the side of `direction`. */
bool stands_at_low_rise(const walker *walker, int64_t direction);

#endif
