/* The transport rule, written as plainly as C allows. Items hold world positions, and every
 * question about their surroundings goes to a finder: `naive` answers by scanning, `keyed-grid` by
 * key.
 *
 * The other algorithms share only the order of arms with it, so that agreeing with them means
 * something. The layout that it gives out for drawing has no part in a tick. */
#ifndef BB_TRANSPORT_PLAIN_PLAIN_H
#define BB_TRANSPORT_PLAIN_PLAIN_H

#include "internal/arm_order.h"
#include "internal/belt_measures.h"
#include "internal/cell_map.h"

#include <beltbench/algorithm.h>
#include <beltbench/belt_state.h>

enum {
    BB_MOST_ON_A_TILE = BB_LONGEST_UNDERGROUND * BB_TILE_LENGTH / BB_MIN_SPACING /* on one lane */
};

/* The last item to leave the end of a chain. */
typedef struct bb_departure {
    uint64_t tick;    /* when it left */
    int32_t was_from; /* its distance from the end then */
    bool exists;
} bb_departure;

/* The lanes of one tile. A splitter's tile has two strips: the way in and the way out. */
typedef struct bb_strip {
    int32_t x, y;
    bb_tile tile; /* as it was placed: for a splitter, with the place of its left half */
    int32_t first_offset;
    /* Sides and lanes are indexed left, right. */
    uint8_t side_turn;
    uint8_t input_turn[2], output_turn[2]; /* by lane, on a splitter's first strip */
    bool ready[2];                         /* by lane, at the start of this kind of hand-over */
    bb_departure departed[2];
    /* bb_plain_link_strips sets these. Strips are named by index, or BB_NO_INDEX for none. */
    bool rear_supply, loop;
    int32_t length[2];
    uint32_t next, previous;
    uint32_t side_feeders[2];
    uint32_t rank;       /* rises from the front of a chain to its back */
    uint32_t first_item; /* for the finder's own use */
} bb_strip;

typedef struct bb_plain_item {
    bb_item at;
    uint32_t next_item; /* for the finder's own use */
    /* These are scratch space for one phase. */
    uint32_t strip, behind;
    int32_t room, step;
} bb_plain_item;

typedef struct bb_plain_source {
    uint32_t index, strip, rank;
    int32_t offset;
} bb_plain_source;

typedef struct bb_plain_arm {
    bb_arm_status status;
    uint32_t to_building; /* BB_NO_INDEX if it puts into none */
} bb_plain_arm;

/* Where an arm takes or puts. Either `strip` or `building` is BB_NO_INDEX. */
typedef struct bb_plain_arm_end {
    bb_arm_rank rank;
    uint32_t arm, strip, building;
} bb_plain_arm_end;

typedef struct bb_plain bb_plain;

typedef struct bb_finder {
    /* Returns the tile's first strip. A splitter's way out is the strip after it. */
    uint32_t (*strip_at)(bb_plain *plain, int32_t x, int32_t y);
    /* Lists the items on one lane of a strip, in any order, and returns how many. */
    size_t (*items_on)(bb_plain *plain, uint32_t strip, uint32_t lane, uint32_t *found);
    /* These keep an index up to date, and may be NULL. `index_strips` empties it of items. */
    bool (*index_strips)(bb_plain *plain);
    void (*add_item)(bb_plain *plain, uint32_t item);
    void (*drop_item)(bb_plain *plain, uint32_t item);
} bb_finder;

struct bb_plain {
    const bb_finder *finder;
    bb_options options;
    bb_transport_input input;
    uint64_t tick;
    bb_counters counters;
    uint64_t standing; /* items that did not move on the last tick */

    bb_strip *strips; /* a splitter's four are in a row: left in, left out, right in, right out */
    size_t strip_count, strip_capacity;
    uint32_t *front_to_back; /* every strip, by rank */
    uint32_t *ends;          /* the last strips of chains */
    size_t end_count;
    bb_plain_item *items;
    size_t item_count, item_capacity;
    bb_plain_source *sources; /* in the order in which they go */
    uint64_t *source_ticks;   /* by source and lane: the first tick at which it may act again */
    uint64_t *sink_ticks;
    bb_building_status *buildings; /* their turns count both lanes of every port */
    bb_plain_arm *arms;
    size_t source_capacity, source_tick_capacity, sink_capacity, building_capacity, arm_capacity;
    bb_plain_arm_end *arm_ends[2]; /* by bb_arm_role, in the order in which they go */
    size_t arm_end_counts[2], arm_end_capacities[2];
    const bb_fixture_change *removal; /* the one in progress, or NULL */
    struct bb_layout *layout;         /* NULL until it is asked for */
    bb_cell_map index;                /* for the finder's own use */
    bool out_of_memory;
};

/* A point of a lane. `along` is counted from the start of the strip. */
typedef struct bb_point {
    uint32_t strip, lane;
    int32_t along;
} bb_point;

static inline bool bb_strip_holds(const bb_strip *strip, uint32_t lane, const bb_item *item) {
    return item->x == strip->x && item->y == strip->y && bb_side_index(item->lane) == lane &&
           item->offset >= strip->first_offset &&
           item->offset < strip->first_offset + strip->length[lane];
}

/* Whether it is a tile's only strip, or the first of a splitter's four. */
static inline bool bb_strip_starts_its_tile(const bb_strip *strip) {
    return strip->first_offset == 0 && strip->x == strip->tile.x && strip->y == strip->tile.y;
}

static inline bool bb_plain_has(const bb_plain *plain, bb_fixture_type type, size_t number) {
    const bb_fixture_change *removal = plain->removal;
    return bb_fixture_exists(&plain->input, type, number) &&
           (removal == NULL || removal->type != type || removal->number != number);
}

/* The calls of a bb_algorithm. */
bb_status bb_plain_create(const bb_finder *finder, const bb_world *world, const bb_options *options,
                          void **state);
bb_status bb_plain_step(void *state, uint32_t ticks);
bb_status bb_plain_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_plain_counters(const void *state, bb_counters *counters);
void bb_plain_destroy(void *state);
bb_status bb_plain_edit(void *state, const bb_tile *tiles, size_t count);
bb_status bb_plain_put(void *state, const bb_item *item);
bb_status bb_plain_take(void *state, bb_item *item);
bb_status bb_plain_insert_near(void *state, bb_item *item);
bb_status bb_plain_pick(void *state, const bb_reach *reach, bool removes, bb_item *item);
void bb_plain_get_arm(const void *state, uint32_t number, bb_arm_status *arm);
void bb_plain_get_building(const void *state, uint32_t number, bb_building_status *building);
bb_status bb_plain_get_layout(void *state, const struct bb_layout **layout);
bb_status bb_plain_change_fixture(void *state, const bb_fixture_change *change);
bb_status bb_plain_get_timers(void *state, bb_belt_timers *timers);

#define BB_PLAIN_CALLS                                                                             \
    .step = bb_plain_step, .counters = bb_plain_counters, .destroy = bb_plain_destroy,             \
    .edit = bb_plain_edit, .put = bb_plain_put, .take = bb_plain_take,                             \
    .insert = bb_plain_insert_near, .pick = bb_plain_pick, .get_arm = bb_plain_get_arm,            \
    .get_building = bb_plain_get_building, .get_layout = bb_plain_get_layout,                      \
    .change_fixture = bb_plain_change_fixture, .get_timers = bb_plain_get_timers

/* plain.c. It grows the arrays to hold the input's fixtures, and returns false if memory ran out.
 */
bool bb_plain_fit_fixtures(bb_plain *plain);

/* track.c. Those that return a bool return false if memory ran out. */
bool bb_plain_add_tile(bb_plain *plain, const bb_tile *tile);
bool bb_plain_link_strips(bb_plain *plain);

/* items.c */
uint32_t bb_plain_strip_of(bb_plain *plain, int32_t x, int32_t y, int32_t offset);
bool bb_plain_locate(bb_plain *plain, const bb_item *item, bb_point *point);
bb_point bb_plain_shift(const bb_plain *plain, bb_point point, int32_t distance);
int32_t bb_plain_along(const bb_plain *plain, uint32_t strip, uint32_t item);
size_t bb_plain_front_to_back(bb_plain *plain, uint32_t strip, uint32_t lane, uint32_t *found);
bb_item bb_plain_add_item(bb_plain *plain, bb_point point, uint16_t kind);
bb_item bb_plain_remove_item(bb_plain *plain, uint32_t item);
void bb_plain_move_item(bb_plain *plain, uint32_t item, bb_point to);
void bb_plain_report(const bb_plain *plain, bb_handover_type type, uint32_t index, bb_item item);

/* motion.c */
void bb_plain_move(bb_plain *plain);

/* windows.c */
typedef struct bb_strip_window {
    bb_point point;
    int32_t low, high; /* from the point */
    bool may_push;
    bool ignores_departed;
    bool yields_to_ready; /* stays behind an item that is about to side-load */
} bb_strip_window;
/* Returns how far past the strip's end its departed item is, or a great distance if it has none. */
int32_t bb_plain_departed_past_end(const bb_plain *plain, const bb_strip *strip, uint32_t lane);
/* Returns true, with the item in `placed`, if there was room. */
bool bb_plain_insert(bb_plain *plain, bb_strip_window window, uint16_t kind, bb_item *placed);

/* handovers.c */
void bb_plain_hand_over(bb_plain *plain);
bb_strip_window bb_plain_entry_window(const bb_plain *plain, uint32_t strip, uint32_t lane);
bb_strip_window bb_plain_mid_belt_window(const bb_plain *plain, bb_point point);
uint32_t bb_plain_first_item(bb_plain *plain, uint32_t strip, uint32_t lane);
bb_item bb_plain_take_first(bb_plain *plain, uint32_t strip, uint32_t lane);
bool bb_plain_side_loads(bb_plain *plain, uint32_t strip, uint32_t lane);

/* buildings.c */
void bb_plain_run_building(bb_plain *plain, uint32_t index);
/* Returns the count of an ingredient that the building has room for, or NULL. */
uint32_t *bb_plain_room_for(const bb_plain *plain, uint32_t index, uint16_t kind);

/* arms.c */
bool bb_plain_link_arms(bb_plain *plain);
void bb_plain_run_arms(bb_plain *plain);

/* state.c */
void bb_plain_resume(bb_plain *plain, const bb_belt_state *state);

#endif
