/* The move phase for one chain, over any storage.
 *
 * While no item passes a joint, k ticks take item i to min(p[i] + k * speed, new p[i-1] - spacing).
 * So one pass from the front does one tick or many. */
#ifndef BB_TRANSPORT_ENGINE_MOTION_H
#define BB_TRANSPORT_ENGINE_MOTION_H

#include "transport/engine/storage.h"

enum {
    BB_FAR = 1 << 17 /* past the end of any segment */
};

BB_HOT int32_t distance_in(const bb_queue *queue, uint64_t ticks) {
    return ticks < BB_FAR ? (int32_t)bb_min((int64_t)ticks * queue->speed, BB_FAR) : BB_FAR;
}

/* How far the first item of a track may get, on the front segment. In a loop that is a spacing
 * behind where the last item will be. The first cannot hold itself back by way of all the others,
 * so a pass that gives it no limit finds that place. */
static inline int32_t front_limit(const bb_track *track, uint64_t ticks) {
    if (!track->loop) {
        return track->front->length - 1;
    }
    int64_t limit = INT64_MAX / 2;
    for (uint32_t segment = 0; segment < track->count; segment++) {
        const bb_queue *queue = bb_track_queue(track, segment);
        if (queue->count > 0) {
            const int64_t unhindered = bb_track_start(track, segment) +
                                       queue_last(queue, track->spacing) +
                                       distance_in(queue, ticks);
            limit =
                bb_min(unhindered - track->spacing, limit - (int64_t)queue->count * track->spacing);
        }
    }
    return (int32_t)bb_min(limit + track->front->length, BB_FAR);
}

/* Hands a segment's first item to the segment ahead, if it has passed the joint. */
BB_HOT void cross_joint(bb_queue *from, bb_queue *to, int32_t spacing) {
    if (from->count > 0 && queue_first(from) >= from->length) {
        const int32_t position = queue_first(from) - from->length;
        const uint16_t kind = from->items[0].kind;
        queue_drop_first(from, spacing);
        queue_append(to, position, kind, spacing);
    }
}

/* No item may pass a joint before the last of the ticks. Returns how many stood still throughout.
 */
static inline uint32_t move_track(const bb_track *track, uint64_t ticks) {
    int32_t limit = front_limit(track, ticks);
    uint32_t standing = 0;
    bb_queue *ahead = NULL;
    for (uint32_t segment = 0; segment < track->count; segment++) {
        bb_queue *queue = bb_track_queue(track, segment);
        if (ahead != NULL) {
            limit = (int32_t)bb_min(limit + queue->length, BB_FAR);
        }
        if (queue->count > 0) {
            standing += queue_move(queue, distance_in(queue, ticks), limit, track->spacing);
            limit = queue_last(queue, track->spacing) - track->spacing;
        }
        if (ahead != NULL) {
            cross_joint(queue, ahead, track->spacing);
        }
        ahead = queue;
    }
    if (track->loop && ahead != NULL) {
        cross_joint(track->front, ahead, track->spacing);
    }
    return standing;
}

/* The same for a chain without joints. */
BB_HOT uint32_t move_alone(bb_queue *queue, int32_t distance, int32_t spacing) {
    return BB_SELDOM(queue->count == 0) ? 0
                                        : queue_move(queue, distance, queue->length - 1, spacing);
}

#endif
