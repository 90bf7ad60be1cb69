/* The commonest look, written out: catching up, the rule and the forecast in one straight line, for
 * sources at the start of a chain without joints that is flowing freely. */
#ifndef BB_TRANSPORT_EVENT_SHORTCUTS_H
#define BB_TRANSPORT_EVENT_SHORTCUTS_H

#include "transport/event/wakes.h"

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

    const int64_t distance = (int64_t)ticks_behind(work, lane) * queue->speed;
    /* Short of that reach, the first item has met nothing and the ring has room. */
    if (BB_SELDOM(distance == 0 || queue->head + distance >= queue->shortcut_reach)) {
        if (!may_take_shortcut(work, lane)) {
            return 0;
        }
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
        (lane->flags & BB_LANE_STEADY) != 0 ? 0 : draw_from_taps(lane, work->tick, &kind);
    if (BB_SELDOM(resting == BB_NEVER)) {
        return 0;
    }
    const int32_t position = room < spacing ? room : spacing - 1;
    if (queue->packed == queue->count && position == room) {
        queue->packed++;
    }
    bb_ring_append(queue, position - queue->mark, kind);
    return later(ticks_to_go(work, queue, spacing - position), resting);
}

#endif
