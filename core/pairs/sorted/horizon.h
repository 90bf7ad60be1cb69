/* How many ticks one search should cover. Looking further ahead makes searches rarer but the near
 * lists longer. The best length is found by trial, from counted work and never from a clock, so
 * that every machine takes the same path. */
#ifndef BB_PAIRS_SORTED_HORIZON_H
#define BB_PAIRS_SORTED_HORIZON_H

#include <stdbool.h>
#include <stdint.h>

typedef struct bb_horizon {
    uint32_t ticks; /* for the next search */
    uint32_t most_ticks;
    uint32_t settled_ticks; /* the best known; differs from `ticks` during a trial */
    uint64_t settled_cost;
    uint32_t searches_until_trial;
    bool try_shorter;
} bb_horizon;

/* `guess` is brought within 1..most_ticks. */
bb_horizon bb_start_horizon(int64_t guess, uint32_t most_ticks);

/* Takes the cost a tick of the search just made, and sets `ticks` for the next. */
void bb_adapt_horizon(bb_horizon *horizon, uint64_t cost);

/* For a search that ran away: drops to one tick, and stays there for a while. */
void bb_collapse_horizon(bb_horizon *horizon);

#endif
