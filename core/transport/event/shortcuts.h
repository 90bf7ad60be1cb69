/* The two commonest looks, written out: catching up, the rule and the forecast in one straight
 * line, for a chain without joints that is flowing freely. Each returns false, having changed
 * nothing, if anything is out of the ordinary, and the general rule then runs. */
#ifndef BB_TRANSPORT_EVENT_SHORTCUTS_H
#define BB_TRANSPORT_EVENT_SHORTCUTS_H

#include "transport/event/wakes.h"

#define BB_SELDOM(condition) __builtin_expect(!!(condition), 0)

/* What stays the same throughout a phase, in registers. */
typedef struct bb_moment {
    bb_share *share;
    uint64_t tick;
    int32_t spacing;
} bb_moment;

BB_HOT uint64_t within_wheel(uint64_t wait) {
    return sooner(wait, BB_WHEEL_TICKS - 1);
}

/* A sink that never rests takes the first item, and others follow it. */
BB_HOT bool take_at_sink(bb_moment now, bb_lane *lane, uint32_t chain) {
    bb_queue *queue = &lane->front;
    const uint32_t flags = lane->flags;
    const int64_t speed = queue->speed;
    const int64_t distance = (int64_t)(now.tick - lane->clock) * speed;
    const int64_t to_end = queue->length - 1 - (queue->head + distance);
    if (BB_SELDOM((flags & (BB_LANE_JOINTED | BB_LANE_SLOW_SINK | BB_LANE_RIVALS)) != 0 ||
                  (uint64_t)to_end >= (uint64_t)speed || queue->count < 2)) {
        return false;
    }
    lane->clock = now.tick;
    lane->standing = 0;
    ride(queue, (int32_t)distance);
    lane->ghost = queue->head - (int64_t)now.tick * speed;
    queue_drop_first(queue, now.spacing);
    const uint64_t wait = bb_whole_ticks_in(queue, (uint32_t)(queue->length - 1 - queue->head));
    bb_set_alarm(now.share, BB_PHASE_SINKS, chain, &lane->alarms[BB_ALARM_SINK],
                 now.tick + within_wheel(wait));
    if ((flags & BB_LANE_AWAITED) == 0) {
        return true;
    }
    if (BB_SELDOM((flags & BB_LANE_FED) != 0 || lane->alarms[BB_ALARM_SOURCES] != 0)) {
        wake_inlets(now.share, chain);
        return true;
    }
    lane->flags = (uint16_t)(flags & ~(uint32_t)BB_LANE_AWAITED);
    bb_set_alarm(now.share, BB_PHASE_SOURCES, chain, &lane->alarms[BB_ALARM_SOURCES], now.tick + 1);
    return true;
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

/* A source at the chain's start adds an item behind others. Those are nearer than any ghost. */
BB_HOT bool make_at_start(bb_moment now, bb_lane *lane, uint32_t chain) {
    bb_queue *queue = &lane->front;
    const uint32_t flags = lane->flags;
    const int64_t distance = (int64_t)(now.tick - lane->clock) * queue->speed;
    if (BB_SELDOM((flags & BB_LANE_TAPS) == 0 || queue->count == 0 ||
                  queue->head + distance >= queue->length)) {
        return false;
    }
    const int32_t room = queue_last(queue, now.spacing) + (int32_t)distance - now.spacing;
    if (BB_SELDOM(room < 0)) {
        return false;
    }
    uint16_t kind = lane->steady_kind;
    uint64_t resting = 0;
    if ((flags & BB_LANE_STEADY) == 0) {
        resting = draw_from_taps(lane, now.tick, &kind);
        if (BB_SELDOM(resting == BB_NEVER)) {
            return false;
        }
    }
    lane->clock = now.tick;
    lane->standing = distance == 0 ? lane->standing : 0;
    ride(queue, (int32_t)distance);
    const int32_t position = room < now.spacing ? room : now.spacing - 1;
    queue_append(queue, position, kind, now.spacing);
    if (queue->count * now.spacing >= queue->length) {
        lane->flags = (uint16_t)(flags | BB_LANE_AWAITED);
        lane->alarms[BB_ALARM_SOURCES] = 0;
        return true;
    }
    const uint64_t clear = bb_whole_ticks_in(queue, (uint32_t)(now.spacing - 1 - position)) + 1;
    bb_set_alarm(now.share, BB_PHASE_SOURCES, chain, &lane->alarms[BB_ALARM_SOURCES],
                 now.tick + within_wheel(later(clear, resting)));
    return true;
}

#endif
