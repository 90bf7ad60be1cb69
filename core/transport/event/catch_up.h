/* Bringing a chain that has been left alone up to the present.
 *
 * A chain cannot back up if it has no joints and its only outlet is a sink with an `every` of 1.
 * Such a chain is marked BB_EVENT_DRAINED, and its sink is never visited: the items move on past
 * the end, and are counted as consumed at the next catch-up. */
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

/* A fast path for run_sink (engine/handovers.h) over many ticks. It moves a drained queue on and
 * drops the items that the sink has taken. Returns their number, and where the last of them was
 * before the move. */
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

/* Moves a track on and returns how many items stood still in the last tick. If any could have, that
 * tick is run separately to count them. */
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

/* Catches up a chain without joints that is empty, or whose first item has reached the end. */
BB_NOINLINE void catch_up_held(const bb_work *work, bb_lane *lane) {
    bb_queue *queue = &lane->front;
    const int32_t distance = distance_in(queue, ticks_behind(work, lane));
    event_lane(lane)->clock = work->tick;
    lane->standing = queue->count > 0 ? queue_run_into(queue, distance, queue->speed,
                                                       queue->length - 1, work->spacing)
                                      : 0;
}

/* Whether the queues alone show that nothing on a chain with joints is held up. The first item must
 * not reach the end, and no segment's first may be closing on slower items just ahead. */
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

/* Nothing is ever held up on such a loop, so its joint needs no visits. */
BB_HOT bool is_single_segment_loop(const bb_track *track) {
    return track->loop && track->count == 1;
}

/* Moves such a loop on, leaving out whole laps. Items that end up past its end belong at its start,
 * and the caller deals with them. */
BB_HOT void rotate_loop(bb_queue *queue, uint64_t ticks) {
    queue_advance(queue, queue->count > 0
                             ? (int32_t)(ticks % queue->length * queue->speed % queue->length)
                             : 0);
}

/* A fast path for move_track (engine/motion.h), for when moves_freely holds. */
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

/* While the first item stays below `free_reach`, nothing is held up and the buffer has room for
 * another item, so catching up is one addition. */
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
