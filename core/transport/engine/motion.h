/* The move phase for one chain, over any storage.
 *
 * While no item passes a joint, k ticks take item i to min(p[i] + k * speed, new p[i-1] - spacing).
 * So one pass from the front does one tick or many. */
#ifndef BB_TRANSPORT_ENGINE_MOTION_H
#define BB_TRANSPORT_ENGINE_MOTION_H

#include "transport/engine/joints.h"

/* The algorithm defines this. It moves each item `distance` on, but the first no further than
 * `limit`, which may be behind it, and each other no nearer than a spacing to the one ahead. It
 * returns how many stood still. */
BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing);

/* Moves a chain by `ticks`, and returns how many items stood still throughout. No item may pass a
 * joint before the last of the ticks. move_alone below and move_track_freely (event/catch_up.h)
 * repeat this as fast paths. */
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

/* A fast path for move_track, for a chain without joints. */
BB_HOT uint32_t move_alone(bb_queue *queue, int32_t distance, int32_t spacing) {
    return BB_SELDOM(queue->count == 0) ? 0
                                        : queue_move(queue, distance, queue->length - 1, spacing);
}

#endif
