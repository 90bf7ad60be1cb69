/* Which of several arms goes first, and which lane one puts on. Both follow from the arms' own
 * fields, so that the order in which they were built does not matter. */
#ifndef BB_INTERNAL_ARM_ORDER_H
#define BB_INTERNAL_ARM_ORDER_H

#include "internal/belt_measures.h"
#include "internal/geometry.h"

/* The two ends of an arm, in the order in which they act within a tick. */
typedef enum bb_arm_role {
    BB_ARM_PUTS = 0,
    BB_ARM_TAKES = 1,
} bb_arm_role;

typedef struct bb_arm_cell {
    int32_t x, y;
} bb_arm_cell;

static inline bb_arm_cell bb_arm_cell_of(const bb_arm *arm, bb_arm_role role) {
    return role == BB_ARM_PUTS && arm->has_to ? (bb_arm_cell){arm->to_x, arm->to_y}
                                              : (bb_arm_cell){arm->from_x, arm->from_y};
}

static inline int64_t bb_distance_toward(bb_arm_cell cell, bb_facing facing) {
    return (int64_t)cell.x * bb_facing_dx(facing) + (int64_t)cell.y * bb_facing_dy(facing);
}

/* Returns the index of the lane that an arm puts on, on a belt with this facing. */
static inline uint32_t bb_arm_put_lane(const bb_arm *arm, uint32_t lanes, bb_facing facing) {
    if (lanes == 1 || arm->to_lane != BB_CENTER) {
        return bb_side_index(arm->to_lane);
    }
    const bb_facing right = bb_turn_right(facing);
    return bb_distance_toward(bb_arm_cell_of(arm, BB_ARM_TAKES), right) <=
           bb_distance_toward(bb_arm_cell_of(arm, BB_ARM_PUTS), right);
}

enum {
    BB_ARM_RANK_KEYS = 7
};

/* Lower keys go first, and the first key that differs decides. */
typedef struct bb_arm_rank {
    int64_t keys[BB_ARM_RANK_KEYS];
} bb_arm_rank;

/* `place` rises from the front of a chain to its back. A building's `facing` is north. */
static inline bb_arm_rank bb_rank_arm(const bb_arm *arm, uint32_t number, bb_arm_role role,
                                      int64_t place, bb_facing facing) {
    const int64_t filter = arm->has_kind ? arm->kind : UINT16_MAX + 1;
    const int64_t settings = filter << 37 | (int64_t)!arm->has_to << 36 | (int64_t)arm->every << 4 |
                             arm->from_lane << 2 | (arm->has_to ? arm->to_lane : 0);
    const bb_arm_cell own = bb_arm_cell_of(arm, role);
    const bb_arm_cell other = bb_arm_cell_of(arm, role == BB_ARM_PUTS ? BB_ARM_TAKES : BB_ARM_PUTS);
    return (bb_arm_rank){{place, settings, -bb_distance_toward(other, facing),
                          bb_distance_toward(other, bb_turn_right(facing)), own.y, own.x, number}};
}

/* For qsort, on any struct that starts with a bb_arm_rank. */
static inline int bb_compare_arm_ranks(const void *left, const void *right) {
    const int64_t *a = ((const bb_arm_rank *)left)->keys;
    const int64_t *b = ((const bb_arm_rank *)right)->keys;
    size_t i = 0;
    while (i + 1 < BB_ARM_RANK_KEYS && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

#endif
