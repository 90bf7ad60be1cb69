/* Bringing a chain that has been left alone up to the present.
 *
 * A chain without joints whose only outlet is a sink that never rests cannot back up, so its items
 * need no watching: they ride on past the end, and are counted off together at the next catch-up.
 * Such a chain is marked BB_EVENT_DRAINED. */
#ifndef BB_TRANSPORT_EVENT_CATCH_UP_H
#define BB_TRANSPORT_EVENT_CATCH_UP_H

#include "transport/engine/motion.h"
#include "transport/engine/scheduling.h"
#include "transport/event/lane.h"
#include "transport/event/offsets.h"

enum {
    BB_MOST_OVERHANG = 12 /* items that may be stored past the end of a drained chain */
};

BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane) {
    return work->tick - ((const bb_event_lane *)lane)->clock;
}

/* Moves a drained queue on, less the items that the sink has taken. Returns their number, and where
 * the last of them was before the move. */
BB_HOT bb_spot drain(bb_queue *queue, uint64_t ticks, int32_t spacing) {
    const int32_t distance = distance_in(queue, ticks);
    const int32_t limit = queue->length - queue->speed - distance;
    const bb_spot kept = queue_seek(queue, limit, BB_NO_GUESS, spacing);
    bb_spot taken = {kept.index, 0};
    if (kept.index > 0) {
        taken.position = position_of(queue, kept.index - 1, spacing);
        queue_drop_until(queue, kept);
    }
    queue_advance(queue, queue->count > 0 ? distance : 0);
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

BB_NOINLINE void catch_up_drained(bb_work *work, bb_lane *lane) {
    const uint64_t ticks = ticks_behind(work, lane);
    const bb_spot taken = drain(&lane->front, ticks, work->spacing);
    if (taken.index > 0) {
        lane->departed = taken.position - (int64_t)event_lane(lane)->clock * lane->front.speed;
        work->totals.consumed += taken.index;
        work->handovers += taken.index;
        work->checks++;
    }
    lane->standing = ticks > 0 ? 0 : lane->standing;
    event_lane(lane)->clock = work->tick;
}

/* A chain without joints that is empty, or whose first item has reached the end. */
BB_NOINLINE void catch_up_held(const bb_work *work, bb_lane *lane) {
    bb_queue *queue = &lane->front;
    const int32_t distance = distance_in(queue, ticks_behind(work, lane));
    event_lane(lane)->clock = work->tick;
    lane->standing = queue->count > 0 ? queue_run_into(queue, distance, queue->speed,
                                                       queue->length - 1, work->spacing)
                                      : 0;
}

/* Whether the queues alone show that nothing on a chain with joints is held up: the first item does
 * not reach the end, and each segment's first is no faster than the items ahead, or far from them.
 */
BB_HOT bool moves_freely(const bb_track *track, uint64_t ticks) {
    const bb_queue *front = track->front;
    bool unhindered = !track->loop && (front->count == 0 ||
                                       front->head + distance_in(front, ticks) < front->length);
    int32_t slowest = front->speed;
    for (uint32_t segment = 1; segment < track->count; segment++) {
        const bb_queue *queue = &track->segments[segment].queue;
        unhindered = unhindered &&
                     (queue->speed <= slowest || queue->count == 0 ||
                      queue->head + distance_in(queue, ticks) <= queue->length - track->spacing);
        slowest = queue->speed < slowest ? queue->speed : slowest;
    }
    return unhindered;
}

/* On a loop of one segment nothing is ever held up, so it needs no look until something meets it.
 */
BB_HOT bool is_single_segment_loop(const bb_track *track) {
    return track->loop && track->count == 1;
}

/* Whole turns are left out. The items that are then past the end belong at the start. */
BB_HOT void rotate_loop(bb_queue *queue, uint64_t ticks) {
    queue_advance(queue, queue->count > 0
                             ? (int32_t)(ticks % queue->length * queue->speed % queue->length)
                             : 0);
}

BB_HOT void move_track_freely(const bb_track *track, uint64_t ticks) {
    for (uint32_t segment = 0; segment < track->count; segment++) {
        bb_queue *queue = bb_track_queue(track, segment);
        queue_advance(queue, queue->count > 0 ? distance_in(queue, ticks) : 0);
        if (segment > 0) {
            cross_joint(queue, bb_track_queue(track, segment - 1), track->spacing);
        }
    }
}

BB_NOINLINE void catch_up_jointed(bb_work *work, bb_lane *lane) {
    const bb_track track = bb_track_of(work, (uint32_t)(lane - work->lanes));
    const uint64_t ticks = ticks_behind(work, lane);
    event_lane(lane)->clock = work->tick;
    lane->standing = 0;
    if (moves_freely(&track, ticks)) {
        move_track_freely(&track, ticks);
    } else if (is_single_segment_loop(&track)) {
        rotate_loop(track.front, ticks);
        while (track.front->count > 0 && track.front->head >= track.front->length) {
            cross_joint(track.front, track.front, track.spacing);
        }
    } else {
        lane->standing = move_late(&track, ticks);
    }
}

BB_HOT void catch_up_slowly(bb_work *work, bb_lane *lane) {
    if (has_flag(lane, BB_EVENT_DRAINED)) {
        catch_up_drained(work, lane);
    } else if (event_lane(lane)->clock != work->tick && (lane->flags & BB_LANE_JOINTED) != 0) {
        catch_up_jointed(work, lane);
    } else if (event_lane(lane)->clock != work->tick) {
        catch_up_held(work, lane);
    }
}

/* Short of its `free_reach`, the first item has met nothing and the buffer has room for another. */
BB_HOT void catch_up_start(bb_work *work, bb_lane *lane) {
    bb_queue *front = &lane->front;
    const int64_t distance = (int64_t)ticks_behind(work, lane) * front->speed;
    if (BB_SELDOM(front->head + distance >= front->free_reach)) {
        catch_up_slowly(work, lane);
        return;
    }
    event_lane(lane)->clock = work->tick;
    lane->standing &= -(uint32_t)(distance == 0);
    queue_advance(front, (int32_t)distance);
}

BB_HOT void catch_up(bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    if (BB_SELDOM(has_flag(lane, BB_EVENT_DRAINED))) {
        catch_up_drained(work, lane);
    } else {
        catch_up_start(work, lane);
    }
}

#endif
