/* What any move phase needs at the ends of segments, over any storage. */
#ifndef BB_TRANSPORT_ENGINE_JOINTS_H
#define BB_TRANSPORT_ENGINE_JOINTS_H

#include "transport/engine/belts.h"
#include "transport/engine/storage.h"

enum {
    BB_FAR = 1 << 17 /* past the end of any segment */
};

BB_HOT int32_t distance_in(const bb_queue *queue, uint64_t ticks) {
    return ticks < BB_FAR ? (int32_t)bb_min((int64_t)ticks * queue->speed, BB_FAR) : BB_FAR;
}

/* Returns how far the first item of a track may get, on the front segment. In a loop that is a
 * spacing behind where the last item will be. To find that place, the loop is moved on paper with
 * no limit on the first item. An item cannot hold itself up all the way round. */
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

#endif
