/* unordered (flawed): moves items in the order of storage, which here is from a chain's start to
 * its end. Each is held back by where the item ahead was, not by where it is going. So a full belt
 * starts off one item at a time and wiggles, a lane falls short of its rate, and a full loop
 * freezes.
 *
 * Cost: that of `segment`, so the flaw buys nothing. */
#include "transport/algorithms.h"
#include "transport/engine/distances.h"
#include "transport/engine/every_tick.h"

/* Returns how far a segment's first item may go: to a spacing behind the nearest item ahead. */
static int32_t limit_ahead(const bb_track *track, uint32_t segment) {
    int32_t end = bb_track_queue(track, segment)->length;
    const int32_t reach = end + BB_MAX_BELT_SPEED + track->spacing;
    while (end < reach && (segment > 0 || track->loop)) {
        segment = (segment > 0 ? segment : track->count) - 1;
        const bb_queue *ahead = bb_track_queue(track, segment);
        if (ahead->count > 0) {
            return end + queue_last(ahead, track->spacing) - track->spacing;
        }
        end += ahead->length;
    }
    return end - 1;
}

BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain) {
    const bb_track track = bb_track_of(work, chain);
    uint32_t standing = 0;
    for (uint32_t segment = track.count; segment-- > 0;) {
        bb_queue *queue = bb_track_queue(&track, segment);
        work->checks += queue->count;
        for (uint32_t item = queue->count; item-- > 0;) {
            const int32_t limit = item > 0 ? distance_of(queue, item - 1) - track.spacing
                                           : limit_ahead(&track, segment);
            const int32_t from = distance_of(queue, item);
            set_distance(queue, item, (int32_t)bb_min(from + queue->speed, limit));
            standing += from == limit;
        }
    }
    for (uint32_t segment = track.loop ? 0 : 1; segment < track.count; segment++) {
        cross_joint(bb_track_queue(&track, segment),
                    bb_track_queue(&track, (segment > 0 ? segment : track.count) - 1),
                    track.spacing);
    }
    return standing;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {.cut = BB_CUT_SPEEDS, BB_EVERY_TICK_METHOD};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_unordered = {
    .promise = BB_FLAWED,
    .name = "unordered",
    .summary = "moves items in storage order, so a full belt wiggles",
    .create = create,
    BB_EVERY_TICK_CALLS,
};
