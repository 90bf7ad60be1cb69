/* Whether one tick could have turned a chain's items into those seen after it. Items have no
 * identity, so this looks for a pairing of the old with the new that keeps their order and kinds.
 */
#ifndef BENCH_PROBLEMS_TRANSPORT_MOTION_LAW_H
#define BENCH_PROBLEMS_TRANSPORT_MOTION_LAW_H

#include "problems/transport/entries.h"
#include "problems/transport/items_by_chain.h"

typedef struct chain_tick {
    const bb_transport_input *input;
    const track_chain *chain;
    entry_list entries;
    convoy before, after;
} chain_tick;

typedef struct motion {
    bool first_left;    /* certainly; in a queue of one kind, it may have left unseen */
    const char *breach; /* NULL, or what the item at `position` did */
    int64_t position;
    size_t paired; /* before the breach */
} motion;

/* Whether anything takes items off the chain's end. */
bool has_exit(const bb_chain_info *chain);

/* Whether the first item was near enough to an exit to leave in this tick. */
bool first_could_leave(const chain_tick *tick);

/* Both convoys keep their spacing. */
motion explain_motion(const chain_tick *tick);

#endif
