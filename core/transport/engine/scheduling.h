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
/* The rules call these after they take a chain's first item, and after they add an item. */
BB_HOT void after_take(bb_work *work, const bb_lane *lane);
BB_HOT void after_insert(bb_work *work, uint32_t chain, int64_t position, bool may_have_pushed);
/* A change between ticks, such as a put or a take, uses the bb_work that owns the chain, and is
 * made between the other two calls. */
static inline bb_work *work_for(bb_belts *belts, uint32_t chain);
static inline void before_change(bb_work *work, uint32_t chain);
static inline bb_status after_change(bb_work *work, uint32_t chain);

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
