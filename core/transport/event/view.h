/* Showing a chain as it is now, without changing the state. Moving writes to no slot, so a read
 * catches up copies of the queues in place of the real ones. */
#ifndef BB_TRANSPORT_EVENT_VIEW_H
#define BB_TRANSPORT_EVENT_VIEW_H

#include "transport/event/made_ahead.h"

/* Shows a loop of one segment as two, so that the items that have come round can stay in their
 * slots. */
static inline void view_rotated(bb_view *view, uint64_t ticks) {
    bb_queue *front = &view->copies[0].queue;
    rotate_loop(front, ticks);
    const bb_spot still_to_come =
        queue_seek(front, front->length, BB_NO_GUESS, view->track.spacing);
    if (still_to_come.index == 0) {
        return;
    }
    bb_queue rear = *front;
    queue_keep_first(&rear, still_to_come.index);
    queue_advance(&rear, -front->length);
    rear.length = (uint16_t)(rear.head + 1);
    queue_drop_until(front, still_to_come);
    queue_advance(front, -rear.length);
    front->length = (uint16_t)(front->length - rear.length);
    view->copies[0].start = rear.length;
    view->copies[1] = (bb_segment){rear, 0};
    view->track.count = 2;
}

static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view) {
    const bb_lane *lane = &belts->work.lanes[chain];
    const uint64_t ticks = ticks_behind(&belts->work, lane);
    const bb_track real = bb_track_of(&belts->work, chain);
    view->track = real;
    view->standing = lane->standing;
    view->made_ahead = count_made_ahead(lane, belts->work.tick);
    if (real.count > BB_MOST_LAZY_SEGMENTS) {
        return;
    }
    for (uint32_t segment = 0; segment < real.count; segment++) {
        view->copies[segment] =
            (bb_segment){*bb_track_queue(&real, segment), bb_track_start(&real, segment)};
    }
    bb_queue *front = &view->copies[0].queue;
    view->track.front = front;
    view->track.segments = view->copies;
    view->standing = ticks > 0 ? 0 : lane->standing;
    if (has_flag(lane, BB_EVENT_DRAINED)) {
        drain(front, ticks, real.spacing);
    } else if (is_single_segment_loop(&real)) {
        view_rotated(view, ticks);
    } else if (ticks > 0) {
        view->standing = move_late(&view->track, ticks);
    }
    queue_keep_first(front, front->count - view->made_ahead);
}

#endif
