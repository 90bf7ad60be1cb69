/* Bringing a chain that has been left alone up to the present.
 *
 * A chain without joints whose only outlet is a sink that never rests cannot back up, so its items
 * need no watching: they ride on past the end, and are counted off together at the next catch-up.
 * Such a chain is marked BB_LANE_DRAINED. */
#ifndef BB_TRANSPORT_EVENT_CATCH_UP_H
#define BB_TRANSPORT_EVENT_CATCH_UP_H

#include "transport/engine/motion.h"
#include "transport/event/odometer.h"

BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane) {
    return work->tick - lane->clock;
}

/* Moves a drained queue on, less the items that the sink has taken. Returns their number, and where
 * the last of them was before the move. */
BB_HOT bb_spot drain(bb_queue *queue, uint64_t ticks, int32_t spacing) {
    const int32_t distance = distance_in(queue, ticks);
    const int32_t limit = (int32_t)bb_max(queue->length - queue->speed - distance, 0);
    const bb_spot kept = queue_seek(queue, limit, spacing);
    bb_spot taken = {kept.index, 0};
    if (kept.index > 0) {
        taken.position = position_of(queue, kept.index - 1, spacing);
        queue_drop_until(queue, kept);
    }
    ride(queue, queue->count > 0 ? distance : 0);
    return taken;
}

/* Returns how many items stood still in the last tick, which is why that one is taken apart. */
static uint32_t move_late(const bb_track *track, uint64_t ticks) {
    const bb_queue *front = track->front;
    if (ticks > 1 && !track->loop &&
        (front->count == 0 || front->head + distance_in(front, ticks) >= front->length)) {
        move_track(track, ticks - 1);
        ticks = 1;
    }
    return move_track(track, ticks);
}

/* The same for a chain without joints whose first item reaches the end. */
BB_HOT uint32_t move_late_alone(bb_queue *queue, uint64_t ticks, int32_t spacing) {
    const int32_t end = queue->length - 1;
    if (queue->packed == queue->count && queue->head == end) {
        return queue->count;
    }
    queue_move(queue, distance_in(queue, ticks - 1), end, spacing);
    return queue_move(queue, queue->speed, end, spacing);
}

static void catch_up_slowly(bb_work *work, uint32_t chain, uint64_t ticks) {
    bb_lane *lane = &work->lanes[chain];
    if ((lane->flags & BB_LANE_DRAINED) != 0) {
        const bb_spot taken = drain(&lane->front, ticks, work->spacing);
        if (taken.index > 0) {
            lane->ghost = taken.position - (int64_t)(work->tick - ticks) * lane->front.speed;
            work->totals.consumed += taken.index;
            work->handovers += taken.index;
            work->checks++;
        }
    } else if (ticks > 0 && (lane->flags & BB_LANE_JOINTED) != 0) {
        const bb_track track = bb_track_of(work, chain);
        lane->standing = move_late(&track, ticks);
    } else if (ticks > 0) {
        lane->standing = move_late_alone(&lane->front, ticks, work->spacing);
    }
}

BB_HOT void catch_up(bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    bb_queue *front = &lane->front;
    const uint64_t ticks = ticks_behind(work, lane);
    const int64_t distance = (int64_t)ticks * front->speed;
    const int32_t free_until =
        front->length - ((lane->flags & BB_LANE_DRAINED) != 0 ? front->speed : 0);
    lane->clock = work->tick;
    lane->standing = ticks > 0 ? 0 : lane->standing;
    if ((lane->flags & BB_LANE_JOINTED) != 0 ||
        (front->count > 0 && front->head + distance >= free_until)) {
        catch_up_slowly(work, chain, ticks);
    } else if (front->count > 0) {
        ride(front, (int32_t)distance);
    }
}

/* Moving writes to no slot, so copies of the queues can be caught up in place of the real ones. */
static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view) {
    const bb_lane *lane = &belts->work.lanes[chain];
    const uint64_t ticks = ticks_behind(&belts->work, lane);
    const bb_track real = bb_track_of(&belts->work, chain);
    view->track = real;
    view->standing = lane->standing;
    if (real.count > BB_MOST_LAZY_SEGMENTS) {
        return;
    }
    for (uint32_t segment = 0; segment < real.count; segment++) {
        view->copies[segment] =
            (bb_segment){*bb_track_queue(&real, segment), bb_track_start(&real, segment)};
    }
    view->track.front = &view->copies[0].queue;
    view->track.segments = view->copies;
    if ((lane->flags & BB_LANE_DRAINED) != 0) {
        drain(view->track.front, ticks, real.spacing);
        view->standing = ticks > 0 ? 0 : lane->standing;
    } else if (ticks > 0) {
        view->standing = move_late(&view->track, ticks);
    }
}

#endif
