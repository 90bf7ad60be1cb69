/* The usual insertion mid-belt, with the rule and its forecast in one straight line.
 *
 * A window that is narrower than the spacing has room in one gap at most. If it is also clear of
 * the chain's joints, its ready item and its ghost, only one queue matters. Such a window is plain.
 */
#ifndef BB_TRANSPORT_EVENT_PLAIN_WINDOW_H
#define BB_TRANSPORT_EVENT_PLAIN_WINDOW_H

#include "transport/event/wakes.h"

#define BB_UNSURE (BB_NEVER - 1) /* in place of a wait: the general rule must decide */

typedef struct bb_plain_window {
    bb_queue *queue;   /* NULL if the window is not plain */
    int32_t low, high; /* on that queue */
    int32_t clear;     /* how far ahead of the item behind a new one must land */
    uint32_t segment;
    bool rearmost; /* the segment is at the chain's start */
} bb_plain_window;

BB_HOT bb_plain_window plain_window(const bb_work *work, uint32_t chain, bb_window window) {
    bb_lane *lane = &work->lanes[chain];
    const int32_t spacing = work->spacing;
    bb_plain_window plain = {&lane->front, .clear = window.may_push ? 1 : spacing,
                             .rearmost = true};
    int64_t start = 0;
    bool is_plain = window.high - window.low < spacing;
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        const bb_track track = bb_track_of(work, chain);
        plain.segment = bb_track_segment_at(&track, window.low);
        plain.queue = bb_track_queue(&track, plain.segment);
        plain.rearmost = plain.segment + 1 == track.count;
        start = bb_track_start(&track, plain.segment);
        is_plain &= !track.loop && track.count <= BB_MOST_LAZY_SEGMENTS;
    }
    plain.low = (int32_t)(window.low - start);
    plain.high = (int32_t)(window.high - start);
    const int32_t margin = plain.segment == 0 ? plain.queue->speed : spacing + 1;
    is_plain &= (plain.low >= (plain.rearmost ? 0 : spacing)) &
                (plain.high + spacing + margin <= plain.queue->length);
    plain.queue = is_plain ? plain.queue : NULL;
    return plain;
}

/* wait_for_leader, given the first item that has yet to get a spacing past the window's start. */
BB_HOT uint64_t wait_for_gap(const bb_work *work, uint32_t chain, const bb_plain_window *window,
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
    const int64_t rest = rest_position(&track, bb_track_items(&track, 0, window->segment) + leader);
    const int32_t goal = window->low + spacing;
    if (rest < bb_track_start(&track, window->segment) + goal &&
        (lane->flags & BB_LANE_DRAINED) == 0) {
        return await_take(lane);
    }
    return ticks_to_go(work, queue, goal - position);
}

/* Offers an item to a mid-belt window. Returns 0 if it went in, or else the ticks until one could,
 * or BB_UNSURE. */
BB_HOT uint64_t offer_or_wait(bb_work *work, uint32_t chain, bb_window mid_belt, uint16_t kind) {
    const bb_plain_window window = plain_window(work, chain, mid_belt);
    bb_queue *queue = window.queue;
    if (BB_SELDOM(queue == NULL)) {
        return BB_UNSURE;
    }
    const int32_t spacing = work->spacing;
    catch_up_start(work, &work->lanes[chain]);
    work->checks++;
    const bb_spot behind = queue_seek(queue, window.low + spacing, *mid_belt.guess, spacing);
    *mid_belt.guess = (uint16_t)behind.index;
    const int32_t ahead = behind.index > 0 ? position_of(queue, behind.index - 1, spacing) : BB_FAR;
    const int32_t position = (int32_t)bb_min(window.high, ahead - spacing);
    const int32_t packed_last = position - (int32_t)(queue->count - behind.index) * spacing;
    if (behind.index == queue->count) {
        queue_append(queue, position, kind, spacing);
    } else if (position - behind.position < window.clear) {
        return wait_for_gap(work, chain, &window, behind.index);
    } else if (BB_SELDOM(packed_last < (window.rearmost ? 0 : spacing))) {
        return BB_UNSURE; /* a push could reach the segment's start */
    } else {
        queue_insert(queue, behind, position, kind, spacing);
    }
    if (BB_SELDOM(behind.index == 0 || (work->lanes[chain].flags & BB_LANE_WARY) != 0)) {
        after_any_insert(share_of(work), chain, mid_belt.may_push);
    }
    return 0;
}

#endif
