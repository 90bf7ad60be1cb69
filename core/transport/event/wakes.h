/* Telling whatever waits on a chain when a hand-over has made its forecast too late. */
#ifndef BB_TRANSPORT_EVENT_WAKES_H
#define BB_TRANSPORT_EVENT_WAKES_H

#include "transport/event/catch_up.h"
#include "transport/event/forecast.h"

BB_HOT void wake_building(bb_share *share, uint32_t building, uint64_t wait) {
    bb_wake(share, BB_PHASE_BUILDINGS, building,
            &share->work.belts->plan->building_alarms[building].due, wait);
}

BB_HOT void wake_splitter(bb_share *share, uint32_t entry, uint64_t wait) {
    bb_wake(share, BB_PHASE_SPLITTERS, entry,
            &bb_splitter_alarm(&share->work.belts->topology, entry)->due, wait);
}

BB_HOT void wake_side_loads(bb_share *share, uint32_t chain, uint64_t wait) {
    bb_wake(share, BB_PHASE_SIDE_LOADS, chain,
            &share->work.lanes[chain].alarms[BB_ALARM_SIDE_LOADS], wait);
}

BB_HOT void wake_sources(bb_share *share, uint32_t chain, uint64_t wait) {
    bb_wake(share, BB_PHASE_SOURCES, chain, &share->work.lanes[chain].alarms[BB_ALARM_SOURCES],
            wait);
}

static void wake_joints(bb_share *share, uint32_t chain) {
    const bb_work *work = &share->work;
    const bb_track track = bb_track_of(work, chain);
    if (only_turns(&track)) {
        return;
    }
    bb_lane *lane = &work->lanes[chain];
    lane->flags &= ~(uint32_t)BB_LANE_JOINT_JAMMED;
    uint64_t wait = wait_for_joint(work, lane, &track);
    /* So that a read need not catch up all those segments. */
    if (track.count > BB_MOST_LAZY_SEGMENTS) {
        lane->flags |= BB_LANE_JOINT_JAMMED;
        const bool at_rest = lane->standing == bb_track_items(&track, 0, track.count) &&
                             share->phase == BB_PHASE_JOINTS;
        wait = at_rest ? BB_NEVER : 1;
    }
    bb_wake(share, BB_PHASE_JOINTS, chain, &work->belts->rests[chain].joint_alarm, wait);
}

static void wake_what_it_leads_to(bb_share *share, uint32_t number, uint64_t wait) {
    const bb_topology *topology = &share->work.belts->topology;
    const bb_chain *chain = &topology->chains[number];
    if (chain->input != BB_NO_INDEX) {
        wake_building(share, topology->docks[chain->input].building, wait);
    }
    if (chain->end == BB_END_SPLITTER) {
        wake_splitter(share, bb_splitter_entry(chain->target, bb_lane_of(topology, number)), wait);
    } else if (chain->end == BB_END_SIDE_LOAD) {
        share->work.lanes[chain->target].flags |= BB_LANE_RECHECK;
        wake_side_loads(share, chain->target, wait);
    }
}

/* Whether a chain is so short that an item can be ready as soon as it enters at the start. */
BB_HOT bool is_ready_on_entry(const bb_work *work, const bb_queue *queue) {
    return work->spacing + queue->speed > queue->length;
}

/* A drained chain's items may overhang its end. Chains differ in how far, so that lines in step do
 * not all count theirs in one tick. There is none on a chain so short that a new item can be ready
 * at once: the items ahead may all have ridden off, and it would have to be announced as the first.
 */
BB_HOT void set_free_reach(const bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    bb_queue *front = &lane->front;
    if ((lane->flags & BB_LANE_DRAINED) == 0) {
        front->free_reach = (lane->flags & BB_LANE_JOINTED) == 0 ? front->length : INT32_MIN;
    } else if (!is_ready_on_entry(work, front)) {
        front->free_reach =
            front->length + (BB_MOST_OVERHANG - (int32_t)(chain % 4)) * work->spacing;
    } else {
        front->free_reach = INT32_MIN;
    }
}

/* An item that is ready already will be held at the end for a tick, so it has to be watched. */
BB_HOT void wake_sink(bb_share *share, uint32_t chain, uint64_t wait) {
    bb_lane *lane = &share->work.lanes[chain];
    const uint32_t watched = BB_LANE_JOINTED | BB_LANE_SLOW_SINK | BB_LANE_RIVALS;
    if (wait > 0 && (lane->flags & watched) == 0 && !share->work.reports) {
        lane->flags |= BB_LANE_DRAINED;
        set_free_reach(&share->work, chain);
        lane->alarms[BB_ALARM_SINK] = 0;
        return;
    }
    lane->flags &= ~(uint32_t)BB_LANE_DRAINED;
    set_free_reach(&share->work, chain);
    if ((lane->flags & BB_LANE_SLOW_SINK) != 0) {
        wait = later(wait, wait_for_tick(&share->work, *sink_tick(&share->work, chain)));
    }
    bb_wake(share, BB_PHASE_SINKS, chain, &lane->alarms[BB_ALARM_SINK], wait);
}

/* The chain has a new first item. */
static void wake_outlets(bb_share *share, uint32_t chain) {
    const bb_lane *lane = &share->work.lanes[chain];
    const uint32_t flags = lane->flags;
    const uint64_t wait = wait_for_ready(&share->work, lane);
    if ((flags & BB_LANE_SINK) != 0) {
        wake_sink(share, chain, wait);
    }
    if ((flags & BB_LANE_LEADS_ON) != 0) {
        wake_what_it_leads_to(share, chain, wait);
    }
}

static void wake_what_feeds_it(bb_share *share, uint32_t number, uint64_t wait_at_start) {
    const bb_topology *topology = &share->work.belts->topology;
    const bb_chain *chain = &topology->chains[number];
    if (chain->landing_count > 0) {
        share->work.lanes[number].flags |= BB_LANE_RECHECK;
        wake_side_loads(share, number, 1);
    }
    if (chain->from_splitter != BB_NO_INDEX) {
        wake_splitter(share, bb_splitter_entry(chain->from_splitter, bb_lane_of(topology, number)),
                      wait_at_start);
    }
    for (uint32_t i = 0; i < chain->output_count; i++) {
        wake_building(share, topology->docks[chain->outputs[i]].building, 1);
    }
}

/* Room comes no sooner than the next tick: an item that has left fills its place until then. */
BB_HOT void wake_inlets(bb_share *share, uint32_t chain) {
    bb_lane *lane = &share->work.lanes[chain];
    const uint32_t flags = lane->flags;
    lane->flags = flags & ~(uint32_t)BB_LANE_AWAITED;
    const uint64_t at_start =
        (flags & BB_LANE_JOINTED) == 0 ? later(wait_at_start(&share->work, lane), 1) : 1;
    if ((flags & BB_LANE_SOURCES) != 0) {
        wake_sources(share, chain, (flags & BB_LANE_TAPS) != 0 ? at_start : 1);
    }
    if ((flags & BB_LANE_FED) != 0) {
        wake_what_feeds_it(share, chain, at_start);
    }
}

static void after_unusual_take(bb_share *share, uint32_t chain) {
    const uint32_t flags = share->work.lanes[chain].flags;
    if ((flags & BB_LANE_RIVALS) != 0) {
        wake_outlets(share, chain);
    }
    if ((flags & BB_LANE_AWAITED) != 0) {
        wake_inlets(share, chain);
    }
    if ((flags & BB_LANE_JOINT_JAMMED) != 0) {
        wake_joints(share, chain);
    }
}

/* The taker makes its own forecast. */
BB_HOT void after_take(bb_work *work, const bb_lane *lane) {
    if (BB_SELDOM(lane->flags & (BB_LANE_RIVALS | BB_LANE_AWAITED | BB_LANE_JOINT_JAMMED))) {
        after_unusual_take(share_of(work), (uint32_t)(lane - work->lanes));
    }
}

/* A push can put an item back before a window that it had passed. The gap ahead of it is closed,
 * but may open again at a change of speed, sooner than that window was told. */
static void after_any_insert(bb_share *share, uint32_t chain, bool may_have_pushed) {
    bb_lane *lane = &share->work.lanes[chain];
    wake_outlets(share, chain);
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        wake_joints(share, chain);
    }
    if (may_have_pushed && (lane->flags & BB_LANE_WARY) != 0) {
        lane->flags &= ~(uint32_t)BB_LANE_WARY;
        wake_inlets(share, chain);
    }
}

BB_HOT void after_insert(bb_work *work, uint32_t chain, int64_t position, bool may_have_pushed) {
    const bb_lane *lane = &work->lanes[chain];
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        after_any_insert(share_of(work), chain, may_have_pushed);
    } else if (position == queue_first(&lane->front)) {
        wake_outlets(share_of(work), chain);
    }
}

static inline bb_work *work_for(bb_belts *belts, uint32_t chain) {
    return &belts->plan->shares[belts->work.lanes[chain].owner].work;
}

/* After an edit, a put or a take, anything about the chain may have changed. It is up to date, and
 * must not be caught up again: a sink would take a new item early. */
static inline bb_status after_call(bb_work *work, uint32_t chain) {
    bb_share *share = share_of(work);
    set_free_reach(work, chain);
    wake_outlets(share, chain);
    wake_inlets(share, chain);
    if ((work->lanes[chain].flags & BB_LANE_JOINTED) != 0) {
        wake_joints(share, chain);
    }
    /* A building that has changed threads must not lose the end of its batch. */
    if ((work->lanes[chain].flags & BB_LANE_LEADS_ON) != 0) {
        wake_what_it_leads_to(share, chain, 1);
    }
    return share->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

#endif
