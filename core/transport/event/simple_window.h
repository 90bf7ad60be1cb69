/* A fast path for the usual insertion mid-belt. It repeats `offer` (engine/handovers.h),
 * insert_in_window (engine/windows.h) and wait_for_room (waits.h), and must agree with them.
 *
 * A window that is narrower than the spacing has room in one gap at most. If it is also clear of
 * the chain's joints, its ready item and its departed item, only one queue matters. Such a window
 * is called simple. */
#ifndef BB_TRANSPORT_EVENT_SIMPLE_WINDOW_H
#define BB_TRANSPORT_EVENT_SIMPLE_WINDOW_H

#include "transport/event/rescheduling.h"

#define BB_UNSURE (BB_NEVER - 1) /* in place of a wait: the general rule must decide */

typedef struct bb_simple_window {
    bb_queue *queue;   /* NULL if the window is not simple */
    int32_t low, high; /* on that queue */
    int32_t clear;     /* how far ahead of the item behind a new one must land */
    uint32_t segment;
    bool rearmost; /* the segment is at the chain's start */
} bb_simple_window;

BB_HOT bb_simple_window simple_window(const bb_work *work, uint32_t chain, bb_chain_window window) {
    bb_lane *lane = &work->lanes[chain];
    const int32_t spacing = work->spacing;
    bb_simple_window simple = {&lane->front, .clear = window.may_push ? 1 : spacing,
                               .rearmost = true};
    int64_t start = 0;
    bool is_simple = window.high - window.low < spacing;
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        const bb_track track = bb_track_of(work, chain);
        simple.segment = bb_track_segment_at(&track, window.low);
        simple.queue = bb_track_queue(&track, simple.segment);
        simple.rearmost = simple.segment + 1 == track.count;
        start = bb_track_start(&track, simple.segment);
        is_simple &= !track.loop && track.count <= BB_MOST_LAZY_SEGMENTS;
    }
    simple.low = (int32_t)(window.low - start);
    simple.high = (int32_t)(window.high - start);
    const int32_t margin = simple.segment == 0 ? simple.queue->speed : spacing + 1;
    is_simple &= (simple.low >= (simple.rearmost ? 0 : spacing)) &
                 (simple.high + spacing + margin <= simple.queue->length);
    simple.queue = is_simple ? simple.queue : NULL;
    return simple;
}

/* A fast path for wait_for_leader. `leader` is the first item that has yet to get a spacing past
 * the window's start. */
BB_HOT uint64_t wait_for_gap(const bb_work *work, uint32_t chain, const bb_simple_window *window,
                             uint32_t leader) {
    bb_lane *lane = &work->lanes[chain];
    const bb_queue *queue = window->queue;
    const int32_t spacing = work->spacing;
    leader = leader + 1 < queue->packed ? queue->packed - 1U : leader;
    int32_t position = position_of(queue, leader, spacing);
    const uint32_t last = (uint32_t)bb_min(leader + BB_MOST_GAPS_SCANNED, queue->count - 1);
    for (; leader < last && position - loose_position(queue, leader + 1) < spacing + window->clear;
         leader++) {
        position = loose_position(queue, leader + 1);
    }
    const bb_track track = bb_track_of(work, chain);
    const int64_t jam = jam_position(&track, bb_track_items(&track, 0, window->segment) + leader);
    const int32_t goal = window->low + spacing;
    if (jam < bb_track_start(&track, window->segment) + goal && !has_flag(lane, BB_EVENT_DRAINED)) {
        return await_take(lane);
    }
    return ticks_to_go(work, queue, goal - position);
}

enum {
    BB_NO_ROOM = -1,
    BB_ASK_RULE = -2 /* the general rule must decide */
};

/* Offers an item to a mid-belt window that may be simple. Returns its position on the chain, or one
 * of the two values above. The window's guess becomes the index of the item that is in the way. */
BB_HOT int64_t offer_simply(bb_work *work, uint32_t chain, const bb_simple_window *window,
                            bb_chain_window mid_belt, uint16_t kind) {
    bb_queue *queue = window->queue;
    if (BB_SELDOM(queue == NULL)) {
        return BB_ASK_RULE;
    }
    const int32_t spacing = work->spacing;
    catch_up_start(work, &work->lanes[chain]);
    work->checks++;
    const bb_spot behind = queue_seek(queue, window->low + spacing, *mid_belt.guess, spacing);
    *mid_belt.guess = (uint16_t)behind.index;
    const int32_t ahead = behind.index > 0 ? position_of(queue, behind.index - 1, spacing) : BB_FAR;
    const int32_t position = (int32_t)bb_min(window->high, ahead - spacing);
    const int32_t packed_last = position - (int32_t)(queue->count - behind.index) * spacing;
    if (behind.index == queue->count) {
        queue_append(queue, position, kind, spacing);
    } else if (position - behind.position < window->clear) {
        return BB_NO_ROOM;
    } else if (BB_SELDOM(packed_last < (window->rearmost ? 0 : spacing))) {
        return BB_ASK_RULE; /* a push could reach the segment's start */
    } else {
        queue_insert(queue, behind, position, kind, spacing);
    }
    if (BB_SELDOM(behind.index == 0 || has_flag(&work->lanes[chain], BB_EVENT_RECHECK_ON_PUSH))) {
        after_any_insert(worker_of(work), chain, mid_belt.may_push);
    }
    const bb_place place = {chain, mid_belt.low - window->low + position};
    note_insert(work, place, kind, mid_belt.may_push && behind.position > position - spacing);
    return place.position;
}

/* Returns 0 if the item went in, or else the ticks until one could, or BB_UNSURE. */
BB_HOT uint64_t offer_or_wait(bb_work *work, uint32_t chain, bb_chain_window mid_belt,
                              uint16_t kind) {
    const bb_simple_window window = simple_window(work, chain, mid_belt);
    const int64_t position = offer_simply(work, chain, &window, mid_belt, kind);
    if (position == BB_NO_ROOM) {
        return wait_for_gap(work, chain, &window, *mid_belt.guess);
    }
    return position == BB_ASK_RULE ? BB_UNSURE : 0;
}

BB_HOT int64_t offer_between_ticks(bb_work *work, uint32_t chain, int64_t point, uint16_t kind) {
    uint16_t guess = BB_NO_GUESS;
    const bb_chain_window mid_belt = mid_belt_window(work, point, &guess);
    const bb_simple_window window = simple_window(work, chain, mid_belt);
    const int64_t position = offer_simply(work, chain, &window, mid_belt, kind);
    return position != BB_ASK_RULE ? position : offer(work, chain, mid_belt, kind);
}

#endif
