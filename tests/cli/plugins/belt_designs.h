/* The state of the belt simulator in belt_designs.c, and the switches that make it many designs. */
#ifndef TESTS_CLI_PLUGINS_BELT_DESIGNS_H
#define TESTS_CLI_PLUGINS_BELT_DESIGNS_H

#include "internal/belt_layout.h"

#include <beltbench/plugin.h>

typedef enum flaw {
    NO_FLAW,
    SHOWS_NOTHING,
    STANDS_STILL,
    MOVES_REAR_FIRST,
    FREEZES_FULL_LOOPS,
    SLOWS_ON_CURVES,
    DEAD_SOURCE,
    DEAD_SINK,
    DEAD_SIDE_LOAD,
    DEAD_SPLITTER,
    DEAD_BUILDING,
    EAGER_SOURCE,
    EAGER_SINK,
    INSTANT_RECIPE,
    FREE_RECIPE,
    IGNORES_FILTERS,
    IGNORES_SOURCE_KIND,
    WRONG_PRODUCT,
    SLOW_SOURCE,
    SLOW_SINK,
    UNFAIR_MERGE,
    COPYING_SPLITTER,
    LEAKING_SIDE_LOAD,
    PACKS_TOO_TIGHT,
    TOO_FAST,
    FORGETS_LEAVERS,
    DEAD_ARM,
    STUCK_ARM,
    SLOW_ARM,
    EAGER_ARM,
    LONG_ARM,
    DIGGING_ARM,
    DROPPING_ARM,
    COPYING_ARM,
    CARELESS_ARM,
} flaw;

typedef struct design {
    bool splits_steps; /* a step across a change of speed uses each speed for part of the tick */
    bool hands_over_first; /* and in the opposite order, and then moves */
    bool inserts_plainly;  /* at exactly the start or the landing point, and never pushes */
    bool takes_at_end; /* an item must stop at the end to leave, and is not taken a step before */
    bool swings_back;  /* an arm puts halfway through its `every`, and then needs the rest */
    double end_margin; /* in spacings; with 0, items stop at the offset just past the tile */
    flaw flaw;
} design;

typedef struct item {
    double position;
    uint16_t kind;
} item;

typedef struct lane {
    bb_chain_info info;
    bb_piece *pieces; /* NULL for a number that no chain has */
    size_t piece_count;
    item *items; /* from the front */
    size_t count;
    double leaver;  /* where the last item to leave would be by now */
    uint32_t turn;  /* the output that a splitter tries first; kept on its left way out */
    uint64_t moved; /* the tick on which an item last left */
} lane;

typedef struct workshop {
    uint32_t ingredients[BB_MAX_RECIPE_KINDS], products[BB_MAX_RECIPE_KINDS];
    uint64_t done_at; /* 0 while it is idle */
} workshop;

typedef struct hand {
    uint64_t due; /* for its next take or put */
    uint16_t kind;
    bool full;
} hand;

typedef struct belts {
    design design;
    bb_transport_input input;
    double spacing;
    uint64_t tick;
    bb_layout *layout;
    lane *lanes;
    uint32_t lane_count;
    uint64_t *source_due, *sink_due; /* two for each */
    workshop *workshops;
    hand *hands;
} belts;

#endif
