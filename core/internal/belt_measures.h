/* The numbers in the transport rule. The oracle shares only these and arm_order.h with the rest. */
#ifndef BB_INTERNAL_BELT_MEASURES_H
#define BB_INTERNAL_BELT_MEASURES_H

#include <beltbench/transport.h>

/* What every built-in algorithm supports. */
#define BB_BELT_FEATURES (BB_ALL_FEATURES | BB_FEATURE_ARMS | BB_FEATURE_SAVES)

enum {
    BB_HALF_TILE = BB_TILE_LENGTH / 2,
    BB_INNER_CURVE = 106,
    BB_CENTER_CURVE = 201,
    BB_OUTER_CURVE = 295,
    BB_REAR_LANDING = 68, /* where side-loads land with two lanes */
    BB_FRONT_LANDING = 188,
    BB_WIGGLE = 12,
    BB_LONGEST_UNDERGROUND = BB_MAX_BELT_SPEED / 4 + 3, /* in tiles, from entry to exit */
};

static inline int32_t bb_underground_reach(int32_t speed) {
    return speed / 4 + 3;
}

/* Arrays hold the left or only lane at 0 and the right one at 1. */
static inline uint32_t bb_side_index(uint32_t side) {
    return side == BB_RIGHT;
}

static inline bb_side bb_lane_at_index(uint32_t lanes, uint32_t index) {
    return lanes == 1 ? BB_CENTER : (bb_side)(BB_LEFT + index);
}

static inline bool bb_lane_exists(uint32_t lanes, uint32_t lane) {
    return lanes == 1 ? lane == BB_CENTER : lane == BB_LEFT || lane == BB_RIGHT;
}

/* Whether the `lane` of a source, sink or port includes the lane at `index`. */
static inline bool bb_lane_is_chosen(uint32_t lane, uint32_t index) {
    return lane == BB_CENTER || bb_side_index(lane) == index;
}

#endif
