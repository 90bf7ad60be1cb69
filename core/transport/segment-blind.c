/* segment-blind (flawed): each straight run, curve and underground is a segment, and an item looks
 * at the next segment only when it is about to leave its own. Until then it runs on to the very
 * end, whatever stands just past the joint, so items overlap wherever a queue backs up across one.
 *
 * Cost: that of `segment`. */
#include "transport/algorithms.h"
#include "transport/engine/distances.h"
#include "transport/engine/every_tick.h"

/* Returns how far a segment's first item may go. `next` is NULL at the end of the chain. */
static int32_t blind_limit(const bb_queue *queue, const bb_queue *next, int32_t spacing) {
    const int32_t first = queue_first(queue);
    if (next == NULL || first + queue->speed < queue->length) {
        return queue->length - 1;
    }
    return next->count > 0
               ? (int32_t)bb_max(first, queue->length + queue_last(next, spacing) - spacing)
               : BB_FAR;
}

BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain) {
    const bb_track track = bb_track_of(work, chain);
    bb_queue *rear = track.loop ? bb_track_queue(&track, track.count - 1) : NULL;
    bb_queue *next = rear;
    uint32_t standing = 0;
    for (uint32_t segment = 0; segment < track.count; segment++) {
        bb_queue *queue = bb_track_queue(&track, segment);
        work->checks += queue->count;
        int32_t limit = queue->count > 0 ? blind_limit(queue, next, track.spacing) : 0;
        bool held = true;
        for (uint32_t item = 0; item < queue->count; item++) {
            held = held && distance_of(queue, item) == limit;
            standing += held;
            limit = (int32_t)bb_min(distance_of(queue, item) + queue->speed, limit);
            set_distance(queue, item, limit);
            limit -= track.spacing;
        }
        if (segment > 0) {
            cross_joint(queue, next, track.spacing);
        }
        next = queue;
    }
    if (rear != NULL) {
        cross_joint(track.front, rear, track.spacing);
    }
    return standing;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {
        .cut = BB_CUT_RUNS, .pushes_stop_at_joints = true, BB_EVERY_TICK_METHOD};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_segment_blind = {
    .promise = BB_FLAWED,
    .name = "segment-blind",
    .summary = "looks at the next segment only from the very end of its own, so items overlap",
    .create = create,
    BB_EVERY_TICK_CALLS,
};
