/* segment: items are kept in arrays along the belt, not on tiles. All the tiles of a chain that
 * share a speed make one segment, and each item holds its distance along it (engine/distances.h). A
 * tick is one tight loop down an array: add the speed, and stay a spacing behind the item ahead.
 *
 * Cost: every item each tick, but no tile. It wins over `chain` everywhere, and over `gap` only
 * where segments hold an item or two. */
#include "transport/algorithms.h"
#include "transport/engine/distances.h"
#include "transport/engine/every_tick.h"
#include "transport/engine/motion.h"

/* Moves one segment. The first loop skips the items that are already queued at `limit`. The second
 * moves each other item as far as the one ahead of it allows. */
BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing) {
    uint32_t standing = 0;
    for (; standing < queue->count && distance_of(queue, standing) == limit; standing++) {
        limit -= spacing;
    }
    limit += BB_DISTANCE_BIAS;
    const bb_slot *end = queue->items + queue->count;
    for (bb_slot *slot = queue->items + standing; slot < end; slot++) {
        const int32_t wanted = slot->place + distance;
        const int32_t place = wanted < limit ? wanted : limit;
        slot->place = (uint16_t)place;
        limit = place - spacing;
    }
    return standing;
}

BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain) {
    const bb_track track = bb_track_of(work, chain);
    work->checks += (uint64_t)bb_track_items(&track, 0, track.count);
    return track.segments != NULL ? move_track(&track, 1)
                                  : move_alone(track.front, track.front->speed, track.spacing);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {.cut = BB_CUT_SPEEDS, BB_EVERY_TICK_METHOD};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_segment = {
    .promise = BB_EXACT,
    .name = "segment",
    .summary = "a path apart from the tiles; each item holds its distance along it",
    .create = create,
    BB_EVERY_TICK_CALLS,
};
