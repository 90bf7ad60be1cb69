/* Finds the ways in which one tick could have turned a chain's old items into its new ones. Items
 * have no identity, so it pairs old with new, keeping their order. */
#ifndef BENCH_PROBLEMS_TRANSPORT_LAWS_PAIRING_H
#define BENCH_PROBLEMS_TRANSPORT_LAWS_PAIRING_H

#include "problems/transport/laws/law_check.h"

/* What a pairing must keep besides the order of the items and the belt's top speed. */
typedef struct pairing_rules {
    bool pace;  /* each item goes as far as it has room to */
    bool kinds; /* each keeps its kind, and a new one has a kind that its entry could give */
} pairing_rules;

typedef struct pairing_result {
    bool found;
    /* If any pairing was found, these say what may have happened. */
    bool first_stayed, first_left;
    int32_t fewest_arrivals, most_arrivals;
    /* If none was, these tell of the item at which the best try stopped. */
    int64_t position;
    const char *what;
} pairing_result;

/* If a pairing is found, this sets `given` for each of the chain's entries, from the items that are
 * new in some pairing and those that are new in all. It sets `taken` for its pickups likewise. */
pairing_result pair_items(law_check *check, const watched_chain *chain, pairing_rules rules);

static inline void add_possible_item(passage *passage, uint16_t kind) {
    passage->kind = passage->most++ == 0 || passage->kind == kind ? kind : ANY_KIND;
}

/* One for each old item of a chain that has pickups. */
typedef struct item_fate {
    bool takeable;
    bool may_be_taken, may_stay; /* over all the pairings */
    int64_t gone_ahead; /* the least distance ahead of it at which an arm may have taken an item */
    uint32_t takers;    /* the pickups that may have taken it */
    pickup *taker;      /* the last of those */
} item_fate;

typedef struct pickup_search {
    const law_check *check;
    const watched_chain *chain;
    bool kinds;   /* an arm takes only what suits it */
    int64_t push; /* how far an item can go back in a tick */
} pickup_search;

/* pickups.c. find_fates starts the check's `fates`, and returns how many are takeable. Once the
 * pairings are marked in them, credit_pickups shares out what was taken from the whole chain. */
size_t find_fates(const pickup_search *self);
void credit_pickups(const pickup_search *self, passage taken);

typedef struct step_range {
    int64_t shortest, longest;
} step_range;

/* Returns the step that the belt gives an item at this position. It is a range where speeds change,
 * since a design may use either tile's. */
step_range steps_from(const watched_chain *chain, int64_t position);

/* Tells whether the first old item was near enough to an exit to leave in this tick. A design may
 * move it, and then take it because one more step would reach the end. */
static inline bool first_could_leave(const law_check *check, const watched_chain *chain) {
    const chain_item *first = chain->before.items;
    return chain->before.count > 0 && has_exit(chain) &&
           first->position + 2 * (int64_t)chain->fastest >= end_zone(check, chain);
}

#endif
