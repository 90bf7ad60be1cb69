/* The scheduling interface, which decides when a chain is moved. The rules call these functions
 * around every change to a chain. every_tick.h defines them to do nothing, since it moves all
 * chains on every tick. `event` moves a chain only when it is needed, and uses them to find out
 * when that is. Like storage.h, they are compiled into each algorithm's file. */
#ifndef BB_TRANSPORT_ENGINE_SCHEDULING_H
#define BB_TRANSPORT_ENGINE_SCHEDULING_H

#include "transport/engine/belts.h"

/* Brings a chain's positions up to work->tick. The rules call it before they change a chain. */
BB_HOT void catch_up(bb_work *work, uint32_t chain);
/* Does the same for a change away from the chain's end: items that a sink took may stay stored. */
BB_HOT void catch_up_start(bb_work *work, bb_lane *lane);
/* Returns the ticks by which a chain's positions are behind work->tick. */
BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane);
/* The rules call these after they take a chain's first item, after they add an item at the start
 * of a chain without joints, and after they add one in any other way. */
BB_HOT void after_take(bb_work *work, const bb_lane *lane);
BB_HOT void after_append(bb_work *work, uint32_t chain, int64_t position, uint16_t kind);
BB_HOT void after_insert(bb_work *work, bb_place place, uint16_t kind, bool may_have_pushed);

/* The rest is for arms and for a game's own calls, which may act anywhere on a chain. They use the
 * bb_work that owns the chain; BB_NO_INDEX stands for no chain. */
static inline bb_work *work_for(bb_belts *belts, uint32_t chain);
BB_HOT void before_insert(bb_work *work, uint32_t chain);
/* Does what `offer` (handovers.h) does with a mid-belt window, by any fast path that there is. */
BB_HOT int64_t offer_between_ticks(bb_work *work, uint32_t chain, int64_t point, uint16_t kind);
/* Brings the items from `low` to `high` up to date. */
BB_HOT void before_pick(bb_work *work, uint32_t chain, int64_t low, int64_t high);
BB_HOT void after_remove(bb_work *work, bb_place place, bool was_first_on_segment);
/* Returns BB_OUT_OF_MEMORY if any of these calls has failed. */
BB_HOT bb_status scheduling_status(bb_work *work);

enum {
    BB_MOST_LAZY_SEGMENTS = 8 /* a chain with more is moved on every tick, unless it is still */
};

/* A chain as it is now, for a call that may not change the state. */
typedef struct bb_view {
    bb_track track;
    uint32_t standing;
    uint32_t made_ahead; /* items that are stored and counted, but are not yet due */
    bb_segment copies[BB_MOST_LAZY_SEGMENTS]; /* `track` may point at these */
} bb_view;

static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view);

#endif
