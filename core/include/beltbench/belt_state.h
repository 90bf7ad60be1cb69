/* transport: what an algorithm is told of a change of fixtures, and what it gives and is given when
 * a game is saved and loaded. A game does not need this header. */
#ifndef BELTBENCH_BELT_STATE_H
#define BELTBENCH_BELT_STATE_H

#include "factory.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One fixture was placed, or is about to be removed. */
typedef struct bb_fixture_change {
    /* All the fixtures, in arrays that replace the world's. They hold this one during the call. The
     * entry of one that is removed becomes all zeros afterwards. */
    const bb_transport_input *input;
    bb_fixture_type type;
    uint32_t number;
    bool removes;
} bb_fixture_change;

typedef enum bb_tile_state_type {
    /* The last item to leave the chain that ends at this tile is `past_end` positions past its end,
     * which is at least minus the tile's speed. It is listed only while that is below spacing - 1.
     */
    BB_STATE_DEPARTED = 0,
    /* Each of these is listed only while the turn is the right side's. */
    BB_STATE_SIDE_TURN = 1,   /* of side-loads, in a world of one lane */
    BB_STATE_INPUT_TURN = 2,  /* of a splitter, at its left half */
    BB_STATE_OUTPUT_TURN = 3, /* likewise */
    /* The same as BB_STATE_DEPARTED, which on a splitter's tile is for the way out. */
    BB_STATE_DEPARTED_WAY_IN = 4,
} bb_tile_state_type;

typedef struct bb_tile_state {
    int32_t x, y;
    int16_t past_end; /* 0 for a turn */
    uint8_t type;     /* a bb_tile_state_type */
    uint8_t lane;     /* 0 for the left or only lane, 1 for the right */
} bb_tile_state;

/* What bb_algorithm.get_timers fills in. The two arrays start as zeros, and are indexed by
 * 2 * number + lane. Each entry is the first tick at which that lane may be served again. */
typedef struct bb_belt_timers {
    uint64_t *source_ticks, *sink_ticks;
    uint64_t standing;       /* items that stood still in the last move phase */
    bb_answers *tile_states; /* receives bb_tile_state records, in any order */
} bb_belt_timers;

/* With this as its `resume`, a world starts after `tick`, and needs BB_FEATURE_SAVES. Its fixtures
 * may then be idle or unused, and its edits are those that are still due. */
typedef struct bb_belt_state {
    uint64_t tick;
    bb_totals totals;
    uint64_t handovers, standing;
    const uint64_t *source_ticks, *sink_ticks; /* as in bb_belt_timers */
    const bb_building_status *buildings;       /* by number */
    const bb_arm_status *arms;                 /* likewise */
    const bb_tile_state *tile_states;          /* sorted by y, x, type and lane */
    size_t tile_state_count;
} bb_belt_state;

#ifdef __cplusplus
}
#endif

#endif
