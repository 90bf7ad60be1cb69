/* What an algorithm supplies. The headers beside this one are written over these calls and compiled
 * into each algorithm's file, so that the rules exist once and yet cost no call through a pointer.
 */
#ifndef BB_TRANSPORT_ENGINE_STORAGE_H
#define BB_TRANSPORT_ENGINE_STORAGE_H

#include "transport/engine/belts.h"

enum {
    BB_NO_GUESS = UINT16_MAX
};

/* How a queue stores positions. Those that name an item need it to exist. */

BB_HOT int32_t queue_first(const bb_queue *queue);
BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing);
/* The position of the item behind the one at `spot`. */
BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing);
/* The first item whose position is below `limit`. `guess` is any index, or BB_NO_GUESS. */
BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing);
BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing);
static inline void queue_drop_last(bb_queue *queue, int32_t spacing);
BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing);
/* Inserts ahead of the item at `spot`, pushing it and those behind it back as far as needed. */
static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing);
/* Moves each item `distance` on, but the first no further than `limit`, which may be behind it, and
 * each other no nearer than a spacing to the one ahead. Returns how many stood still. */
BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing);
/* See bb_method.adopt. */
static void queue_adopt(bb_queue *queue, int32_t spacing);

/* When chains are moved. every_tick.h supplies these for algorithms that move them all each tick.
 */

/* Brings a chain's positions up to work->tick. The rules call it before they change a chain. */
BB_HOT void catch_up(bb_work *work, uint32_t chain);
/* The same, but items that a sink has taken may stay stored, which only the far end would notice.
 */
BB_HOT void catch_up_start(bb_work *work, bb_lane *lane);
BB_HOT void after_take(bb_work *work, const bb_lane *lane);
BB_HOT void after_insert(bb_work *work, uint32_t chain, int64_t position, bool may_have_pushed);
/* For calls between ticks: the work that the chain belongs to, and the start and end of a put or a
 * take. */
static inline bb_work *work_for(bb_belts *belts, uint32_t chain);
static inline void before_call(bb_work *work, uint32_t chain);
static inline bb_status after_call(bb_work *work, uint32_t chain);
/* The ticks by which a chain's positions are behind work->tick. */
BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane);

enum {
    BB_MOST_LAZY_SEGMENTS = 8 /* a chain with more is behind only while nothing on it moves */
};

/* A chain as it is now, for a call that may not change the state. */
typedef struct bb_view {
    bb_track track;
    uint32_t standing;
    uint32_t booked; /* items that are stored and counted, but have yet to be made */
    bb_segment copies[BB_MOST_LAZY_SEGMENTS]; /* for `track` to point at, if need be */
} bb_view;

static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view);

#endif
