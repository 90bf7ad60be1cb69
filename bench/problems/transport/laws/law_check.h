/* What the files of the belt laws share.
 *
 * The laws see only the items after each tick, and items have no identity. So each tick goes in two
 * steps. pairing.c finds every way in which a chain's old items could have become its new ones,
 * and from those, the fewest and the most items that passed each entry, each pickup of an arm, and
 * the chain's end. The other laws then judge those bounds. They blame a hand-over only for what it
 * surely did, and for what it cannot have done, so that doubt never fails a sound design.
 *
 * A new way onto a belt needs an entry_type, a line in watch_chains, and cases in could_give and
 * check_entry. */
#ifndef BENCH_PROBLEMS_TRANSPORT_LAWS_LAW_CHECK_H
#define BENCH_PROBLEMS_TRANSPORT_LAWS_LAW_CHECK_H

#include "problems/transport/chain_table.h"
#include "problems/transport/items_by_chain.h"
#include "problems/transport/transport.h"

enum {
    NO_CHAIN = -1,
    MOST_PUSHES = 8,       /* that one item can feel in a tick */
    NO_OFFSET = INT32_MIN, /* in the place of a breach that concerns a whole tile */
};

/* Bounds on the items that passed one point in this tick. */
typedef struct passage {
    int32_t least, most;
    int32_t kind; /* of them all, or ANY_KIND if that is not known */
} passage;

typedef enum entry_type {
    ENTRY_SOURCE,
    ENTRY_BUILDING,
    ENTRY_SIDE_LOAD,
    ENTRY_SPLITTER,
    ENTRY_ARM,
} entry_type;

/* A point at which items come onto a chain. */
typedef struct entry {
    bb_place place;
    entry_type type;
    uint32_t index; /* of the source, building or arm; for a splitter, 0 is left and 1 is right */
    int64_t feeders[2]; /* the chains whose items it passes on, or NO_CHAIN */
    bool mid_belt;
    bool hides; /* it is so near an exit that an item can come and go within one tick, unseen */
    bool feeds_pickup; /* likewise near a pickup */
    passage given;
} entry;

/* The positions of one lane from which an arm takes items. */
typedef struct pickup {
    uint32_t chain, arm;
    int64_t low, high;
    bool hides; /* it is so near an entry that an item can come and go within one tick, unseen */
    passage taken;
} pickup;

/* What is kept about a chain's end from tick to tick, and through edits that leave the end alone.
 */
typedef struct chain_end {
    bb_item place;
    int64_t credit;     /* grows by the belt's speed each tick, and an item costs a spacing */
    int32_t reported;   /* hand-overs that the algorithm told of in this tick */
    int64_t last_left;  /* the last tick on which an item may have left */
    int64_t idle_ticks; /* for which the first item has waited, although it could have been taken */
} chain_end;

typedef struct watched_chain {
    const chain_path *path; /* NULL for a number that no chain has */
    entry *entries;         /* from the chain's start to its end */
    size_t entry_count;
    pickup *pickups;
    size_t pickup_count;
    int32_t hiding_pickups;
    entry *targets[2]; /* where its side-load or splitter puts items, or NULL */
    int32_t slowest, fastest;
    int32_t most_arrivals; /* in one tick */
    int32_t pushers;       /* entries that may push items back */
    bool hides;            /* one of its entries does */
    /* An unseen item can hold up one at `held_to` or behind, and is itself at `unseen_from` or
     * beyond. */
    int64_t unseen_from, held_to;
    chain_end end;

    /* These describe the current tick. */
    item_slice before, after;
    bool unknown;    /* an edit has returned some of its items, so nothing can be told */
    passage offered; /* what was near enough to the end to leave */
    passage left;
    passage arrived; /* through all its entries together */
} watched_chain;

/* One lane of a source or a sink, or the takes of an arm. */
typedef struct endpoint_timer {
    int64_t earliest; /* it must not act before this tick, given when it last surely did */
    int64_t due;      /* it can act from this tick, given when it last may have */
    int64_t idle_ticks;
} endpoint_timer;

typedef struct arm_watch {
    uint32_t from_building, to_building; /* each may be BB_NO_INDEX */
    /* One for each lane that it may use, and then NULL. */
    const pickup *pickups[2];
    const entry *drops[2];
    passage held;
    passage moved; /* in this tick: what it took or, if that cannot be seen, what it put */
    endpoint_timer timer;
    int64_t earliest_take;     /* of the next item that it puts */
    int32_t surely_taken_kind; /* of the last item that it surely took, or ANY_KIND */
} arm_watch;

typedef struct law_check {
    const scenario *scenario;
    const bb_transport_input *input;
    tolerance tolerance;
    int64_t slack; /* the tolerance, in positions */
    findings *findings;
    uint32_t tick;
    int64_t patience; /* the ticks for which anything may be idle */
    chain_table table;
    watched_chain *chains; /* by number */
    uint32_t chain_count;
    entry *entries; /* by chain */
    size_t entry_count;
    endpoint_timer *sources, *sinks; /* by lane_slot */
    struct building_watch *buildings;
    arm_watch *arms;
    pickup *pickups;                /* by chain, with room for two an arm */
    struct handover_list *inferred; /* optional: gets what passed each source, sink and arm */
    struct pairing_step *steps;     /* scratch space for pairing.c */
    struct item_fate *fates;
    size_t step_capacity, fate_capacity;
} law_check;

/* Numbers the lanes of all the sources, or of all the sinks. */
static inline size_t lane_slot(uint32_t index, uint32_t lane) {
    return (size_t)index * 2 + (lane == BB_RIGHT);
}

static inline bool has_sink(const watched_chain *chain) {
    return chain->path->info.sink != UINT32_MAX;
}

static inline bool feeds_building(const watched_chain *chain) {
    return chain->path->info.building != UINT32_MAX;
}

static inline bool has_exit(const watched_chain *chain) {
    return has_sink(chain) || feeds_building(chain) || chain->targets[0] != NULL;
}

/* A design may stop its items anywhere from this position to the chain's end. */
static inline int64_t end_zone(const law_check *check, const watched_chain *chain) {
    return chain->path->info.length - check->input->spacing - check->slack;
}

static inline bool lists_kind(const bb_amount *amounts, size_t count, int32_t kind) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= amounts[i].kind == kind;
    }
    return found;
}

static inline bool can_push(const law_check *check, const entry *entry) {
    return entry->mid_belt && check->input->insertion == BB_INSERT_PUSH;
}

/* A run of a chain's items, which on a loop may wrap round. */
typedef struct item_run {
    size_t first, count;
} item_run;

static inline size_t index_in_run(item_slice items, item_run run, size_t index) {
    return run.first + index - (run.first + index < items.count ? 0 : items.count);
}

/* laws.c. The description reads "tick 7, the SUBJECT at [2, 0], lane left, offset 40, WHAT". */
void add_belt_breach(const law_check *check, belt_law law, const char *subject, bb_item at,
                     const char *what);

/* entries.c. watch_chains lists the chains and their entries, at the start and after each edit. */
void watch_chains(law_check *check);
int64_t furthest_landing(const law_check *check, const entry *entry);
/* Both ends are included. On a loop they may lie past the chain's own. */
item_run items_between(const watched_chain *chain, item_slice items, int64_t low, int64_t high);
bool passes_splitter_filter(const law_check *check, const entry *entry, uint16_t kind);
/* Tells whether the entry had an item to give in this tick, of the kind or else of ANY_KIND. */
bool could_give(const law_check *check, const entry *entry, int32_t kind);
/* Tells whether the belt at the entry is so empty after this tick that any design finds room. */
bool has_clear_tile(const law_check *check, const entry *entry);

/* arm_ends.c. `lane` is 0 for the left or only one. attach_arms needs the chains and entries. */
bool find_drop(const law_check *check, const bb_arm *arm, uint32_t lane, bb_place *place);
void attach_arms(const law_check *check);
bool meets_pickup(const watched_chain *chain, const pickup *pickup, int64_t low, int64_t high);

/* motion_law.c. Every chain needs its offer before any is followed. follow_items checks `spacing`,
 * `motion`, `stalled` and the kinds, and sets the chain's `left`, its entries' `given` and its
 * pickups' `taken`. */
void find_offer(const law_check *check, watched_chain *chain);
void follow_items(law_check *check, watched_chain *chain);
/* Returns the first item that is too near the one ahead, or NULL. */
const chain_item *crowded_item(const law_check *check, const watched_chain *chain, item_slice items,
                               int64_t slack);

/* handover_laws.c. Call it once every chain has been followed. */
void check_handovers(law_check *check);
void run_timer(const law_check *check, endpoint_timer *timer, passage passed, const char *subject,
               bb_item at, uint32_t every);
void add_idle_breach(const law_check *check, const char *subject, bb_item at, int64_t *idle_ticks);
/* Tells whether an arm may have taken an item from between two positions in this tick. */
bool may_have_been_taken(const watched_chain *chain, int64_t low, int64_t high);

/* arm_laws.c. Arms are followed before the buildings are checked, and found idle afterwards. */
arm_watch *watch_arms(const bb_transport_input *input);
bool suits_arm(const law_check *check, uint32_t index, uint16_t kind);
bool arm_could_hold(const law_check *check, uint32_t index, uint16_t kind);
void follow_arms(const law_check *check);
void check_idle_arms(const law_check *check);

/* building_laws.c. check_handovers notes what passed each port, and then checks the buildings. */
struct building_watch *watch_buildings(const bb_transport_input *input);
void note_building_input(const law_check *check, const watched_chain *chain, bool surely_taken);
/* Returns false if the kind is no ingredient. */
bool note_ingredients(const law_check *check, uint32_t index, passage taken);
/* `clear`, unless NULL, is an entry with room for any product, which can be `delay` ticks away. */
void note_products(const law_check *check, uint32_t index, passage given, const entry *clear,
                   int64_t delay);
/* With ANY_KIND, it must have room for every ingredient. */
bool building_has_room(const law_check *check, uint32_t index, int32_t kind);
void check_buildings(const law_check *check);

/* rate_law.c checks `under-rate`, for a run of `ticks` ticks. */
typedef struct rate_check rate_check;
rate_check *open_rate_check(const law_check *check, uint32_t ticks);
void note_edit_for_rates(rate_check *rates);
void count_rates(rate_check *rates);
void close_rate_check(rate_check *rates);

#endif
