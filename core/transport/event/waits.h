/* Predicting how long it is until a rule can next act. A wait is in ticks from now, and may be too
 * short but never too long.
 *
 * A wait stays valid when items are added, with two exceptions that rescheduling.h handles: an item
 * added ahead of a segment's first, and a push on a chain marked BB_EVENT_RECHECK_ON_PUSH. If a jam
 * is in the way, the wait is BB_NEVER and the chain is marked BB_EVENT_AWAITS_TAKE. */
#ifndef BB_TRANSPORT_EVENT_WAITS_H
#define BB_TRANSPORT_EVENT_WAITS_H

#include "transport/engine/buildings.h"
#include "transport/event/timetable.h"

enum {
    BB_MOST_GAPS_SCANNED = 16
};

BB_HOT uint64_t sooner(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

BB_HOT uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

BB_HOT uint64_t wait_for_tick(const bb_work *work, uint64_t tick) {
    return tick > work->tick ? tick - work->tick : 0;
}

/* Returns the ticks that a free item takes to go at least `distance`, which is 0 to 2^17. */
BB_HOT uint64_t ticks_to_go(const bb_work *work, const bb_queue *queue, int64_t distance) {
    const uint32_t reciprocal = ((const bb_worker *)work)->reciprocals[queue->speed];
    return (uint64_t)(distance + queue->speed - 1) * reciprocal >> BB_RECIPROCAL_BITS;
}

/* Returns the wait until the chain's first item is ready to leave. With an empty front segment that
 * is BB_NEVER, and schedule_outlets runs when an item arrives there. */
BB_HOT uint64_t wait_for_ready(const bb_work *work, const bb_lane *lane) {
    return lane->front.count > 0
               ? ticks_to_go(work, &lane->front, bb_max(short_of_ready(work, lane), 0))
               : BB_NEVER;
}

/* Returns where an item stops if `ahead` items are ahead of it and none leaves the chain. */
BB_HOT int64_t jam_position(const bb_track *track, int64_t ahead) {
    return bb_track_length(track) - 1 - ahead * track->spacing;
}

/* Returns the wait until an item passes a joint, and marks the chain if a jam blocks a joint. */
static inline uint64_t wait_for_joint(const bb_work *work, bb_lane *lane, const bb_track *track) {
    uint64_t wait = BB_NEVER;
    int64_t ahead = 0;
    for (uint32_t segment = 0; segment < track->count; segment++) {
        const bb_queue *queue = bb_track_queue(track, segment);
        const int64_t joint = bb_track_start(track, segment) + queue->length;
        if (queue->count > 0 && (track->loop || jam_position(track, ahead) >= joint)) {
            wait = sooner(wait, ticks_to_go(work, queue, queue->length - queue_first(queue)));
        } else if (queue->count > 0 && segment > 0) {
            set_flag(lane, BB_EVENT_JOINT_JAMMED, true);
        }
        ahead += queue->count;
    }
    return wait;
}

BB_HOT uint64_t await_take(bb_lane *lane) {
    set_flag(lane, BB_EVENT_AWAITS_TAKE, true);
    return BB_NEVER;
}

/* Whether a chain without joints takes no more items until one leaves. */
BB_HOT bool is_full(const bb_lane *lane, int32_t spacing) {
    return lane->front.count * spacing >= lane->front.length && !has_flag(lane, BB_EVENT_DRAINED);
}

/* Returns the wait for room at the start of a chain without joints. */
BB_HOT uint64_t wait_at_start(const bb_work *work, bb_lane *lane) {
    if (is_full(lane, work->spacing)) {
        return await_take(lane);
    }
    return ticks_to_go(work, &lane->front, bb_max(work->spacing - rearmost(work, lane), 0));
}

/* Whether two items keep their distance until the second has passed `high`. */
BB_HOT bool keep_distance(const bb_track *track, const bb_cursor *a, const bb_cursor *b,
                          int64_t high) {
    const bool one_speed = track->count == 1;
    return one_speed || (a->start == b->start &&
                         (a->start + a->queue->length > high + 2 * (int64_t)track->spacing ||
                          (a->segment == 0 && !track->loop)));
}

/* Returns the wait until a free item reaches `goal`, or the end of its segment if that is nearer.
 */
BB_HOT uint64_t wait_to_reach(const bb_work *work, const bb_track *track, const bb_cursor *item,
                              int64_t goal) {
    const int64_t goal_on_segment =
        track->count == 1 ? goal - item->start : bb_min(goal - item->start, item->queue->length);
    return ticks_to_go(work, item->queue, bb_max(goal_on_segment - item->spot.position, 0));
}

/* A new item goes between a leader that is a spacing past the window's start and a follower that
 * leaves it room. Returns the wait until the first possible leader gets there. wait_for_gap
 * (simple_window.h) repeats this as a fast path. */
BB_HOT uint64_t wait_for_leader(const bb_work *work, bb_lane *lane, const bb_track *track,
                                bb_chain_window window) {
    const int32_t clear = window.may_push ? 1 : track->spacing;
    const int64_t goal = window.low + track->spacing;
    const int64_t floor = window.low - track->spacing;
    bb_cursor leader = cursor_near(track, window.high + track->spacing, floor, window.guess);
    if (leader.queue == NULL || cursor_position(&leader) <= window.high - clear) {
        return 1;
    }
    const bool never_jams = track->loop || has_flag(lane, BB_EVENT_DRAINED);
    int64_t jam =
        never_jams
            ? INT64_MAX / 2
            : jam_position(track, bb_track_items(track, 0, leader.segment) + leader.spot.index);
    for (uint32_t gaps = 0; gaps < BB_MOST_GAPS_SCANNED && jam >= goal; gaps++) {
        bb_cursor follower = leader;
        cursor_step(track, &follower);
        if (follower.queue == NULL) {
            break;
        }
        const bool is_past = cursor_position(&follower) > window.high - clear;
        const bool is_close =
            cursor_position(&leader) - cursor_position(&follower) < track->spacing + clear;
        if (!is_past && is_close && cursor_position(&leader) == jam) {
            await_take(lane);
        } else if (!is_past &&
                   !(is_close && keep_distance(track, &leader, &follower, window.high))) {
            break;
        }
        leader = follower;
        jam -= track->spacing;
    }
    if (jam < goal) {
        return await_take(lane);
    }
    return wait_to_reach(work, track, &leader, goal);
}

/* Returns the wait for room in any window. */
BB_NOINLINE uint64_t wait_for_room(bb_work *work, uint32_t chain, bb_chain_window window) {
    catch_up(work, chain);
    bb_lane *lane = &work->lanes[chain];
    const bb_track track = bb_track_of(work, chain);
    if (track.segments != NULL) {
        set_flag(lane, BB_EVENT_RECHECK_ON_PUSH, true);
    }
    if (track.loop) {
        return bb_track_is_full(&track) ? BB_NEVER : wait_for_leader(work, lane, &track, window);
    }
    window.low = bb_max(window.low, 0);
    window.high = bb_min(window.high, bb_track_length(&track) - 1);
    const int64_t departed = bb_track_start(&track, 0) + departed_position(work, lane);
    const int64_t departed_short_by = bb_max(window.low + track.spacing - departed, 0);
    return later(wait_for_leader(work, lane, &track, window),
                 ticks_to_go(work, track.front, departed_short_by));
}

BB_HOT uint64_t wait_at_entry(bb_work *work, uint32_t chain, int64_t position) {
    if (!is_plain_start(work, chain, position)) {
        return wait_for_room(work, chain, entry_window(work, position));
    }
    catch_up_start(work, &work->lanes[chain]);
    return wait_at_start(work, &work->lanes[chain]);
}

BB_HOT uint64_t wait_for_source(bb_work *work, uint32_t chain, uint32_t number) {
    const uint64_t resting =
        wait_for_tick(work, bb_lane_timers(&work->lanes[chain])[number].next_tick);
    if (resting > 1) {
        return resting;
    }
    bb_lane_source *source = &work->belts->topology.chains[chain].sources[number];
    return source->mid_belt
               ? wait_for_room(work, chain, mid_belt_window(work, source->position, &source->guess))
               : wait_at_entry(work, chain, source->position);
}

BB_HOT uint64_t wait_for_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    uint64_t wait = BB_NEVER;
    for (uint32_t i = 0; i < feeder_count(landing); i++) {
        wait = sooner(wait,
                      wait_for_ready(work, &work->lanes[landing->feeders[fed_side(landing) + i]]));
    }
    return wait > 0 ? wait
                    : wait_for_room(work, chain,
                                    mid_belt_window(work, landing->position, &landing->guess));
}

static inline uint64_t wait_for_splitter(bb_work *work, const bb_splitter *splitter,
                                         uint32_t lane) {
    uint64_t wait = BB_NEVER;
    uint32_t wanted_outputs = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t from = splitter->inputs[side] + lane;
        const uint64_t ready = wait_for_ready(work, &work->lanes[from]);
        if (ready > 0) {
            wait = sooner(wait, ready);
        } else {
            wanted_outputs |=
                splitter->has_filter ? 1U << filtered_side(splitter, first_kind(work, from)) : 3U;
        }
    }
    for (uint32_t side = 0; side < 2; side++) {
        if ((wanted_outputs >> side & 1U) != 0) {
            const uint32_t to = splitter->outputs[side] + lane;
            wait = sooner(wait, wait_at_entry(work, to, 0));
        }
    }
    return wait;
}

/* A building's inputs are listed first, and can be skipped while its buffers are full. */
BB_HOT uint32_t first_port_in_use(const bb_building_state *state, bb_port_range range) {
    return wants_anything(state) ? 0 : range.inputs;
}

static inline uint64_t wait_for_building(bb_work *work, uint32_t building) {
    const bb_topology *topology = &work->belts->topology;
    const bb_building_state *state = &work->belts->buildings[building];
    if (can_begin_batch(state)) {
        return 1;
    }
    const bb_port_range range = topology->port_ranges[building];
    const uint32_t lane_ports = range.inputs + (buffer_to_give(state) != NULL ? range.outputs : 0U);
    uint64_t wait = state->finish_tick != 0 ? state->finish_tick - work->tick : BB_NEVER;
    for (uint32_t i = first_port_in_use(state, range); i < lane_ports && wait > 1; i++) {
        const bb_lane_port *lane_port = &topology->lane_ports[range.first + i];
        if (lane_port->chain == BB_NO_INDEX) {
            continue;
        }
        const bb_lane *lane = &work->lanes[lane_port->chain];
        if (i >= range.inputs) {
            wait = sooner(wait, wait_at_entry(work, lane_port->chain, lane_port->position));
        } else if (lane->front.count > 0 &&
                   buffer_wanting(state, first_kind(work, lane_port->chain)) != NULL) {
            wait = sooner(wait, wait_for_ready(work, lane));
        }
    }
    return wait;
}

#endif
