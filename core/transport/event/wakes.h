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
    bb_wake(share, BB_PHASE_SPLITTERS, entry, &share->work.belts->plan->splitter_alarms[entry].due,
            wait);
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
    uint64_t wait = wait_for_joint(work, &track);
    /* So that a read need not catch up all those segments. */
    if (track.count > BB_MOST_LAZY_SEGMENTS) {
        const bb_lane *lane = &work->lanes[chain];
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
        wake_splitter(
            share, bb_splitter_entry(topology, chain->target, bb_lane_of(topology, number)), wait);
    } else if (chain->end == BB_END_SIDE_LOAD) {
        share->work.lanes[chain->target].flags |= BB_LANE_RECHECK;
        wake_side_loads(share, chain->target, wait);
    }
}

/* Not on a chain so short that a new item can be ready at once. The items ahead of it may all have
 * ridden off unwatched, and it would have to be announced as the first. */
BB_HOT bool may_take_shortcut(const bb_work *work, const bb_lane *lane) {
    return (lane->flags & BB_LANE_TAPS) != 0 && !work->reports &&
           work->spacing + lane->front.speed <= lane->front.length;
}

/* Chains differ in their overhang, so that lines in step do not all count theirs in one tick. */
BB_HOT void set_shortcut_reach(const bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    const int32_t overhang = (lane->flags & BB_LANE_DRAINED) != 0
                                 ? (BB_MOST_OVERHANG - (int32_t)(chain % 4)) * work->spacing
                                 : 0;
    lane->front.shortcut_reach =
        may_take_shortcut(work, lane) ? lane->front.length + overhang : INT32_MIN;
}

/* An item that is ready already will be held at the end for a tick, so it has to be watched. */
BB_HOT void wake_sink(bb_share *share, uint32_t chain, uint64_t wait) {
    bb_lane *lane = &share->work.lanes[chain];
    const uint32_t watched = BB_LANE_JOINTED | BB_LANE_SLOW_SINK | BB_LANE_RIVALS;
    if (wait > 0 && (lane->flags & watched) == 0 && !share->work.reports) {
        lane->flags |= BB_LANE_DRAINED;
        set_shortcut_reach(&share->work, chain);
        lane->alarms[BB_ALARM_SINK] = 0;
        return;
    }
    lane->flags &= (uint16_t)~BB_LANE_DRAINED;
    set_shortcut_reach(&share->work, chain);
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

static void wake_what_feeds_it(bb_share *share, uint32_t number) {
    const bb_topology *topology = &share->work.belts->topology;
    const bb_chain *chain = &topology->chains[number];
    if (chain->landing_count > 0) {
        share->work.lanes[number].flags |= BB_LANE_RECHECK;
        wake_side_loads(share, number, 1);
    }
    if (chain->from_splitter != BB_NO_INDEX) {
        wake_splitter(
            share, bb_splitter_entry(topology, chain->from_splitter, bb_lane_of(topology, number)),
            1);
    }
    for (uint32_t i = 0; i < chain->output_count; i++) {
        wake_building(share, topology->docks[chain->outputs[i]].building, 1);
    }
}

/* Room comes no sooner than the next tick: an item that has left fills its place until then. */
BB_HOT void wake_inlets(bb_share *share, uint32_t chain) {
    bb_lane *lane = &share->work.lanes[chain];
    const uint32_t flags = lane->flags;
    lane->flags = (uint16_t)(flags & ~(uint32_t)BB_LANE_AWAITED);
    if ((flags & BB_LANE_SOURCES) != 0) {
        wake_sources(share, chain, 1);
    }
    if ((flags & BB_LANE_FED) != 0) {
        wake_what_feeds_it(share, chain);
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
    if ((flags & BB_LANE_JOINTED) != 0) {
        wake_joints(share, chain);
    }
}

/* The taker makes its own forecast. */
BB_HOT void after_take(bb_work *work, uint32_t chain) {
    if ((work->lanes[chain].flags & (BB_LANE_RIVALS | BB_LANE_AWAITED | BB_LANE_JOINTED)) != 0) {
        after_unusual_take(share_of(work), chain);
    }
}

/* A push can put an item back before a window that it had passed. The gap ahead of it is closed,
 * but may open again at a change of speed, sooner than that window was told. */
static void after_jointed_insert(bb_share *share, uint32_t chain, bool may_have_pushed) {
    wake_outlets(share, chain);
    wake_joints(share, chain);
    if (may_have_pushed) {
        wake_inlets(share, chain);
    }
}

BB_HOT void after_insert(bb_work *work, uint32_t chain, int64_t position, bool may_have_pushed) {
    const bb_lane *lane = &work->lanes[chain];
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        after_jointed_insert(share_of(work), chain, may_have_pushed);
    } else if (position == queue_first(&lane->front)) {
        wake_outlets(share_of(work), chain);
    }
}

static inline bb_work *work_for(bb_belts *belts, uint32_t chain) {
    return &belts->plan->shares[belts->work.lanes[chain].owner].work;
}

/* After an edit, a put or a take, anything about the chain may have changed. */
static inline bb_status after_call(bb_work *work, uint32_t chain) {
    bb_share *share = share_of(work);
    set_shortcut_reach(work, chain);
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
