/* Decides whether one tick could have turned a chain's items into those seen after it. Items have
 * no identity, so it looks for a pairing of old with new that keeps their order and kinds. */
#ifndef BENCH_PROBLEMS_TRANSPORT_LAWS_MOTION_LAW_H
#define BENCH_PROBLEMS_TRANSPORT_LAWS_MOTION_LAW_H

#include "problems/transport/chain_table.h"
#include "problems/transport/items_by_chain.h"

typedef struct chain_tick {
    const bb_transport_input *input;
    const chain_path *chain;
    item_slice before, after;
} chain_tick;

typedef struct motion {
    bool first_left;       /* the first item is known to have left */
    const char *violation; /* NULL, or what the item at `position` did */
    int64_t position;
    size_t paired; /* items paired before the violation */
} motion;

/* Tells whether anything takes items off the chain's end. */
bool has_exit(const bb_chain_info *chain);

/* Tells whether the first item was near enough to an exit to leave in this tick. */
bool first_could_leave(const chain_tick *tick);

/* The items must be properly spaced both before and after the tick. */
motion explain_motion(const chain_tick *tick);

#endif
