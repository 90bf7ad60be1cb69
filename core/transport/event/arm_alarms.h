/* Setting the alarms of arms, and waking those that wait.
 *
 * Each end of an arm has an alarm, and its station's is the soonest of them. An end that cannot
 * tell when it may act has none. It notes what it waits for, and so does its lane, so that a
 * hand-over on a lane where no arm waits for it pays only for the test of a flag. */
#ifndef BB_TRANSPORT_EVENT_ARM_ALARMS_H
#define BB_TRANSPORT_EVENT_ARM_ALARMS_H

#include "transport/engine/arms.h"
#include "transport/event/catch_up.h"
#include "transport/event/waits.h"

/* A set of kinds, in which kinds that are 16 apart share a bit. */
typedef uint16_t bb_kinds;

enum {
    BB_ALL_KINDS = UINT16_MAX
};

BB_HOT bb_kinds kind_bit(uint16_t kind) {
    return (bb_kinds)(1U << kind % 16U);
}

/* What `event` keeps in bb_arm_end.schedule. */
typedef struct bb_end_schedule {
    bb_kinds awaited; /* by an end that found nothing to take from a belt */
    uint8_t alarm;
    uint8_t unsupplied : 2; /* a bit for each lane on which no such item is coming */
    uint8_t blocked : 1;    /* it waits until an item leaves its chain, or its building works */
} bb_end_schedule;

/* What it keeps in bb_lane_extra.schedule. Each set holds at least the kinds that it should. */
typedef struct bb_lane_awaits {
    bb_kinds anywhere; /* awaited by some end */
    bb_kinds at_start; /* awaited by an end for which this lane is unsupplied */
} bb_lane_awaits;

BB_HOT bb_end_schedule *end_schedule(bb_arm_end *end) {
    _Static_assert(sizeof(bb_end_schedule) <= sizeof end->schedule, "it fits");
    return (void *)end->schedule;
}

BB_HOT bb_lane_awaits *lane_awaits(const bb_work *work, uint32_t chain) {
    return (void *)work->belts->extras[chain].schedule;
}

BB_HOT bb_phase phase_of(bb_arm_role role) {
    return role == BB_ARM_PUTS ? BB_PHASE_ARM_PUTS : BB_PHASE_ARM_TAKES;
}

BB_HOT void schedule_station(bb_worker *worker, uint32_t station, bb_arm_role role, uint64_t wait) {
    bb_schedule(worker, phase_of(role), station,
                &worker->work.belts->topology.stations[station].schedule[role], wait);
}

BB_HOT void schedule_end(bb_worker *worker, uint32_t station, bb_arm_role role, bb_arm_end *end,
                         uint64_t wait) {
    if (bb_bring_forward(worker, phase_of(role), &end_schedule(end)->alarm, &wait)) {
        schedule_station(worker, station, role, wait);
    }
}

/* Schedules the end at which an arm acts next, for when its swing is over. The two ends may be on
 * the chains of different threads, so this runs only while no other thread does. */
BB_HOT void schedule_arm(bb_worker *worker, uint32_t number) {
    const bb_arm_state *arm = &worker->work.belts->arms[number];
    const bb_arm_link *link = &worker->work.belts->topology.arm_links[number];
    const bb_arm_role role = arm->holds_item ? BB_ARM_PUTS : BB_ARM_TAKES;
    if (link->end[role] != NULL) {
        schedule_end(worker, link->station[role], role, link->end[role],
                     wait_for_tick(&worker->work, arm->ready_tick));
    }
}

/* Wakes the blocked ends of a station. On a belt, `lanes` has a bit for the lane that changed. */
BB_NOINLINE void wake_blocked_ends(bb_worker *worker, uint32_t number, uint32_t lanes) {
    const bb_station *station = &worker->work.belts->topology.stations[number];
    for (uint32_t i = 0; i < station->count; i++) {
        bb_arm_end *end = &station->ends[i];
        if (end_schedule(end)->blocked && (station->is_building || (end->lanes & lanes) != 0)) {
            end_schedule(end)->blocked = false;
            schedule_end(worker, number, i < station->putters ? BB_ARM_PUTS : BB_ARM_TAKES, end,
                         station->is_building ? 0 : 1);
        }
    }
}

/* New or pushed items, of which none is outside the positions from `low` to `high`. */
typedef struct bb_arrival {
    int64_t low, high;
    bb_kinds kinds;
    bool at_start; /* they are behind all other items */
} bb_arrival;

/* Returns the least time in which any of the items could be within reach. */
BB_HOT uint64_t wait_for_arrival(const bb_work *work, const bb_track *track, bb_stretch reach,
                                 const bb_arrival *arrival) {
    const bool has_passed = arrival->low > reach.high;
    if (has_passed && !track->loop) {
        return BB_NEVER;
    }
    const int64_t lap = bb_track_length(track);
    if (track->loop && arrival->low + lap <= reach.high) {
        return 0; /* A push went back round the loop. */
    }
    const int64_t distance =
        bb_min(bb_max(reach.low - arrival->high + (has_passed ? lap : 0), 0), BB_FAR);
    return track->count == 1 ? ticks_to_go(work, track->front, distance)
                             : (uint32_t)distance / BB_MAX_BELT_SPEED;
}

/* Brings forward the alarms of the ends that await such items. It works out anew what the lane
 * awaits, since an end that stops waiting does not tell it. */
BB_NOINLINE void wake_takers(bb_worker *worker, uint32_t chain, bb_arrival arrival) {
    const bb_work *work = &worker->work;
    const bb_topology *topology = &work->belts->topology;
    const uint32_t number = bb_path_of(topology, chain)->station;
    const bb_station *station = &topology->stations[number];
    const uint32_t lane = bb_lane_of(topology, chain);
    const bb_track track = bb_track_of(work, chain);
    bb_lane_awaits awaits = {0, 0};
    for (uint32_t i = station->putters; i < station->count; i++) {
        bb_arm_end *end = &station->ends[i];
        bb_end_schedule *own = end_schedule(end);
        if (own->awaited == 0 || (end->lanes >> lane & 1U) == 0) {
            continue;
        }
        const bool unsupplied = (own->unsupplied >> lane & 1U) != 0;
        const uint64_t wait =
            (own->awaited & arrival.kinds) != 0 && (unsupplied || !arrival.at_start)
                ? wait_for_arrival(work, &track, reach_of(station, end, lane), &arrival)
                : BB_NEVER;
        if (wait != BB_NEVER) {
            own->unsupplied &= (lane == 0 ? 2U : 1U) & 3U;
            schedule_end(worker, number, BB_ARM_TAKES, end, wait);
        } else if (unsupplied) {
            awaits.at_start |= own->awaited;
        }
        awaits.anywhere |= own->awaited;
    }
    *lane_awaits(work, chain) = awaits;
    set_lane_flag(&work->lanes[chain], BB_LANE_AWAITS_ITEM, awaits.anywhere != 0);
    set_lane_flag(&work->lanes[chain], BB_LANE_AWAITS_SUPPLY, awaits.at_start != 0);
}

BB_HOT void wake_for_supply(bb_work *work, const bb_lane *lane, bb_kinds kinds) {
    const uint32_t chain = (uint32_t)(lane - work->lanes);
    if ((lane_awaits(work, chain)->at_start & kinds) != 0) {
        wake_takers(worker_of(work), chain, (bb_arrival){0, work->spacing - 1, kinds, true});
    }
}

/* Runs after an item has entered at the start of a chain. */
BB_HOT void note_supply(bb_work *work, const bb_lane *lane, uint16_t kind) {
    if (BB_SELDOM(lane->flags & BB_LANE_AWAITS_SUPPLY)) {
        wake_for_supply(work, lane, kind_bit(kind));
    }
}

/* An arm may be waiting for an item at the start that is now gone. One that takes its place can be
 * further forward. */
static inline void note_start_cleared(bb_work *work, uint32_t chain) {
    if ((work->lanes[chain].flags & BB_LANE_AWAITS_ITEM) != 0) {
        wake_takers(worker_of(work), chain,
                    (bb_arrival){0, work->spacing - 1, BB_ALL_KINDS, false});
    }
}

/* A push can bring an item back within reach. All that were pushed follow the new one a spacing
 * apart, so they count as new too. */
BB_NOINLINE void wake_for_insert(bb_work *work, bb_place place, uint16_t kind,
                                 bool may_have_pushed) {
    bb_arrival arrival = {place.position, place.position, kind_bit(kind), false};
    if (may_have_pushed) {
        const bb_track track = bb_track_of(work, place.chain);
        const int64_t floor = track.loop ? place.position - bb_track_length(&track) : 0;
        for (bb_cursor cursor = cursor_below(&track, place.position, floor);
             cursor.queue != NULL && cursor_position(&cursor) == arrival.low - track.spacing;
             cursor_step(&track, &cursor)) {
            arrival.low -= track.spacing;
            arrival.kinds |= kind_bit(cursor_kind(&cursor));
        }
    }
    if ((lane_awaits(work, place.chain)->anywhere & arrival.kinds) != 0) {
        wake_takers(worker_of(work), place.chain, arrival);
    }
}

/* Runs after an item has gone in anywhere else. */
BB_HOT void note_insert(bb_work *work, bb_place place, uint16_t kind, bool may_have_pushed) {
    if (BB_SELDOM(work->lanes[place.chain].flags & BB_LANE_AWAITS_ITEM)) {
        wake_for_insert(work, place, kind, may_have_pushed);
    }
}

#endif
