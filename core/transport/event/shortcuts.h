/* The commonest look, written out: catching up, the rule and the forecast in one straight line, for
 * sources at the start of a chain without joints that is flowing freely. */
#ifndef BB_TRANSPORT_EVENT_SHORTCUTS_H
#define BB_TRANSPORT_EVENT_SHORTCUTS_H

#include "transport/event/wakes.h"

#define BB_APART static __attribute__((noinline)) /* to leave a loop its registers */
#define BB_SELDOM(condition) __builtin_expect(!!(condition), 0)

BB_APART void catch_up_apart(bb_work *work, uint32_t chain) {
    catch_up(work, chain);
}

/* Has the first tap that is not resting make an item, and returns the ticks until any may again. It
 * has no branch on which that is. BB_NEVER, with nothing changed, if all are resting. */
BB_HOT uint64_t draw_from_taps(const bb_lane *lane, uint64_t tick, uint16_t *kind) {
    bb_tap *const first = bb_lane_taps(lane);
    bb_tap *const end = first + lane->tap_count;
    uint64_t resting = 0;
    uint64_t all_so_far = 1;
    for (const bb_tap *tap = first; tap != end; tap++) {
        all_so_far &= tap->next_tick > tick;
        resting += all_so_far;
    }
    if (BB_SELDOM(all_so_far)) {
        return BB_NEVER;
    }
    first[resting].next_tick = tick + first[resting].every;
    *kind = first[resting].kind;
    uint64_t next = BB_NEVER;
    for (const bb_tap *tap = first; tap != end; tap++) {
        next = sooner(next, tap->next_tick);
    }
    return later(next, tick) - tick;
}

/* A source adds an item behind others, which are nearer than any ghost. Returns the ticks until the
 * next look, or 0 if anything is out of the ordinary and the general rule must run. */
BB_HOT uint64_t make_at_start(bb_work *work, bb_lane *lane, uint32_t chain) {
    bb_queue *queue = &lane->front;
    const int32_t spacing = work->spacing;
    const uint32_t flags = lane->flags;
    if (BB_SELDOM((flags & BB_LANE_TAPS) == 0)) {
        return 0;
    }
    const int64_t distance = (int64_t)ticks_behind(work, lane) * queue->speed;
    /* Chains differ in their overhang, so that lines in step do not all count theirs in one tick.
     */
    const int32_t overhang =
        (flags & BB_LANE_DRAINED) != 0 ? (BB_MOST_OVERHANG - (int32_t)(chain % 4)) * spacing : 0;
    if (BB_SELDOM(distance == 0 || queue->head + distance >= queue->length + overhang)) {
        catch_up_apart(work, chain);
    } else {
        lane->clock = work->tick;
        lane->standing = 0;
        ride(queue, (int32_t)distance);
    }
    const int32_t room = queue->count > 0 ? queue_last(queue, spacing) - spacing : -1;
    if (BB_SELDOM(room < 0)) {
        return 0;
    }
    uint16_t kind = lane->steady_kind;
    const uint64_t resting =
        (flags & BB_LANE_STEADY) != 0 ? 0 : draw_from_taps(lane, work->tick, &kind);
    if (BB_SELDOM(resting == BB_NEVER)) {
        return 0;
    }
    const int32_t position = room < spacing ? room : spacing - 1;
    if (queue->packed == queue->count && position == room) {
        queue->packed++;
    }
    bb_ring_append(queue, position - queue->mark, kind);
    return later(bb_whole_ticks_in(queue, (uint32_t)(spacing - 1 - position)) + 1, resting);
}

#endif
