/* Setting alarms, and bringing them forward when a hand-over lets something act sooner than was
 * predicted. */
#ifndef BB_TRANSPORT_EVENT_RESCHEDULING_H
#define BB_TRANSPORT_EVENT_RESCHEDULING_H

#include "transport/event/arm_alarms.h"

BB_HOT void schedule_building(bb_worker *worker, uint32_t building, uint64_t wait) {
    bb_schedule(worker, BB_PHASE_BUILDINGS, building,
                &timetable_of(worker->work.belts)->building_alarms[building].due, wait);
}

BB_HOT void schedule_splitter(bb_worker *worker, uint32_t entry, uint64_t wait) {
    bb_schedule(
        worker, BB_PHASE_SPLITTERS, entry,
        &bb_splitter_alarm(&worker->work.belts->topology.splitters[entry / 2], entry % 2)->due,
        wait);
}

BB_HOT void schedule_side_loads(bb_worker *worker, uint32_t chain, uint64_t wait) {
    bb_schedule(worker, BB_PHASE_SIDE_LOADS, chain,
                &event_lane(&worker->work.lanes[chain])->alarms[BB_ALARM_SIDE_LOADS], wait);
}

BB_HOT void schedule_sources(bb_worker *worker, uint32_t chain, uint64_t wait) {
    bb_schedule(worker, BB_PHASE_SOURCES, chain,
                &event_lane(&worker->work.lanes[chain])->alarms[BB_ALARM_SOURCES], wait);
}

static void schedule_joints(bb_worker *worker, uint32_t chain) {
    const bb_work *work = &worker->work;
    const bb_track track = bb_track_of(work, chain);
    if (is_single_segment_loop(&track)) {
        return;
    }
    bb_lane *lane = &work->lanes[chain];
    set_flag(lane, BB_EVENT_JOINT_JAMMED, false);
    uint64_t wait = wait_for_joint(work, lane, &track);
    /* A chain of many segments is moved every tick, so that a read need not copy them all. */
    if (track.count > BB_MOST_LAZY_SEGMENTS) {
        set_flag(lane, BB_EVENT_JOINT_JAMMED, true);
        const bool at_rest = lane->standing == bb_track_items(&track, 0, track.count) &&
                             worker->phase == BB_PHASE_JOINTS;
        wait = at_rest ? BB_NEVER : 1;
    }
    bb_schedule(worker, BB_PHASE_JOINTS, chain, &event_lane(lane)->alarms[BB_ALARM_JOINTS], wait);
}

static void schedule_targets(bb_worker *worker, uint32_t number, uint64_t wait) {
    const bb_topology *topology = &worker->work.belts->topology;
    const bb_chain *chain = &topology->chains[number];
    if (chain->input != BB_NO_INDEX) {
        schedule_building(worker, topology->lane_ports[chain->input].building, wait);
    }
    if (chain->end == BB_END_SPLITTER) {
        schedule_splitter(worker, bb_splitter_entry(chain->target, bb_lane_of(topology, number)),
                          wait);
    } else if (chain->end == BB_END_SIDE_LOAD) {
        set_flag(&worker->work.lanes[chain->target], BB_EVENT_RECHECK_LANDINGS, true);
        schedule_side_loads(worker, chain->target, wait);
    }
}

/* Whether a chain is so short that an item can be ready as soon as it enters at the start. */
BB_HOT bool is_ready_on_entry(const bb_work *work, const bb_queue *queue) {
    return work->spacing + queue->speed > queue->length;
}

/* Sets how far the first item may go before catch_up_start has to do more than add. On a drained
 * chain that is past the end, by an amount that varies so that identical lines do not all count
 * their items in one tick. A chain on which a new item can be ready at once gets no such overhang:
 * the items ahead may all have left, and the sink must then learn of the new one. */
BB_HOT void set_free_reach(const bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    bb_queue *front = &lane->front;
    if (!has_flag(lane, BB_EVENT_DRAINED)) {
        front->free_reach = (lane->flags & BB_LANE_JOINTED) == 0 ? front->length : INT32_MIN;
    } else if (!is_ready_on_entry(work, front)) {
        front->free_reach =
            front->length + (BB_MOST_OVERHANG - (int32_t)(chain % 4)) * work->spacing;
    } else {
        front->free_reach = INT32_MIN;
    }
}

/* Sets the sink's alarm, or marks the chain as drained if it needs none. An item that is already
 * ready is held at the end for a tick, so then the sink does need a visit. */
BB_HOT void schedule_sink(bb_worker *worker, uint32_t chain, uint64_t wait) {
    bb_lane *lane = &worker->work.lanes[chain];
    const uint32_t needs_visits = BB_LANE_JOINTED | BB_LANE_SLOW_SINK | BB_LANE_SHARED_END;
    if (wait > 0 && (lane->flags & needs_visits) == 0 && !worker->work.reports) {
        set_flag(lane, BB_EVENT_DRAINED, true);
        set_free_reach(&worker->work, chain);
        event_lane(lane)->alarms[BB_ALARM_SINK] = 0;
        return;
    }
    set_flag(lane, BB_EVENT_DRAINED, false);
    set_free_reach(&worker->work, chain);
    if ((lane->flags & BB_LANE_SLOW_SINK) != 0) {
        wait = later(wait, wait_for_tick(&worker->work, *sink_tick(&worker->work, chain)));
    }
    bb_schedule(worker, BB_PHASE_SINKS, chain, &event_lane(lane)->alarms[BB_ALARM_SINK], wait);
}

/* Schedules all that takes from a chain, after the chain gets a new first item. */
static void schedule_outlets(bb_worker *worker, uint32_t chain) {
    const bb_lane *lane = &worker->work.lanes[chain];
    const uint32_t flags = lane->flags;
    const uint64_t wait = wait_for_ready(&worker->work, lane);
    if ((flags & BB_LANE_SINK) != 0) {
        schedule_sink(worker, chain, wait);
    }
    if ((flags & BB_LANE_LEADS_ON) != 0) {
        schedule_targets(worker, chain, wait);
    }
}

static void schedule_feeders(bb_worker *worker, uint32_t number, uint64_t wait_at_start) {
    const bb_topology *topology = &worker->work.belts->topology;
    const bb_chain *chain = &topology->chains[number];
    if (chain->landing_count > 0) {
        set_flag(&worker->work.lanes[number], BB_EVENT_RECHECK_LANDINGS, true);
        schedule_side_loads(worker, number, 1);
    }
    if (chain->from_splitter != BB_NO_INDEX) {
        schedule_splitter(worker,
                          bb_splitter_entry(chain->from_splitter, bb_lane_of(topology, number)),
                          wait_at_start);
    }
    for (uint32_t i = 0; i < chain->output_count; i++) {
        schedule_building(worker, topology->lane_ports[chain->outputs[i]].building, 1);
    }
}

/* Schedules all that adds to a chain. There is no room before the next tick, since a departed item
 * fills its place until then. */
BB_HOT void schedule_inlets(bb_worker *worker, uint32_t chain) {
    bb_lane *lane = &worker->work.lanes[chain];
    const uint32_t flags = lane->flags;
    set_flag(lane, BB_EVENT_AWAITS_TAKE, false);
    const uint64_t at_start =
        (flags & BB_LANE_JOINTED) == 0 ? later(wait_at_start(&worker->work, lane), 1) : 1;
    if ((flags & BB_LANE_SOURCES) != 0) {
        schedule_sources(worker, chain, (flags & BB_LANE_SOURCES_AT_START) != 0 ? at_start : 1);
    }
    if ((flags & BB_LANE_FED) != 0) {
        schedule_feeders(worker, chain, at_start);
    }
    if (BB_SELDOM(flags & BB_LANE_BLOCKS_ARM)) {
        const bb_topology *topology = &worker->work.belts->topology;
        set_lane_flag(lane, BB_LANE_BLOCKS_ARM, false);
        wake_blocked_ends(worker, bb_path_of(topology, chain)->station,
                          1U << bb_lane_of(topology, chain));
    }
}

static void after_unusual_take(bb_worker *worker, uint32_t chain) {
    const bb_lane *lane = &worker->work.lanes[chain];
    if ((lane->flags & BB_LANE_SHARED_END) != 0) {
        schedule_outlets(worker, chain);
    }
    if (has_flag(lane, BB_EVENT_AWAITS_TAKE)) {
        schedule_inlets(worker, chain);
    }
    if (has_flag(lane, BB_EVENT_JOINT_JAMMED)) {
        schedule_joints(worker, chain);
    }
}

/* Whatever took the item sets its own alarm, so usually there is nothing to do. */
BB_HOT void after_take(bb_work *work, const bb_lane *lane) {
    if (BB_SELDOM((lane->flags & BB_LANE_SHARED_END) != 0 ||
                  has_flag(lane, BB_EVENT_AWAITS_TAKE | BB_EVENT_JOINT_JAMMED))) {
        after_unusual_take(worker_of(work), (uint32_t)(lane - work->lanes));
    }
}

/* A push can put an item back before a window that it had passed. The gap ahead of it is closed,
 * but may open again at a change of speed, sooner than was predicted for that window. */
static void after_any_insert(bb_worker *worker, uint32_t chain, bool may_have_pushed) {
    bb_lane *lane = &worker->work.lanes[chain];
    schedule_outlets(worker, chain);
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        schedule_joints(worker, chain);
    }
    if (may_have_pushed && has_flag(lane, BB_EVENT_RECHECK_ON_PUSH)) {
        set_flag(lane, BB_EVENT_RECHECK_ON_PUSH, false);
        schedule_inlets(worker, chain);
    }
}

BB_HOT void after_append(bb_work *work, uint32_t chain, int64_t position, uint16_t kind) {
    const bb_lane *lane = &work->lanes[chain];
    if (position == queue_first(&lane->front)) {
        schedule_outlets(worker_of(work), chain);
    }
    note_supply(work, lane, kind);
}

BB_HOT void after_insert(bb_work *work, bb_place place, uint16_t kind, bool may_have_pushed) {
    const bb_lane *lane = &work->lanes[place.chain];
    if ((lane->flags & BB_LANE_JOINTED) != 0) {
        after_any_insert(worker_of(work), place.chain, may_have_pushed);
    } else if (place.position == queue_first(&lane->front)) {
        schedule_outlets(worker_of(work), place.chain);
    }
    note_insert(work, place, kind, may_have_pushed);
}

/* Whether an item here can be in the way of one that enters at the chain's start. */
BB_HOT bool is_near_start(const bb_work *work, int64_t position) {
    return position < 2 * (int64_t)work->spacing;
}

/* The gap that the item leaves may end a jam, or reach a window sooner than was predicted. */
BB_HOT void after_remove(bb_work *work, bb_place place, bool was_first_on_segment) {
    const bb_lane *lane = &work->lanes[place.chain];
    if (was_first_on_segment) {
        schedule_outlets(worker_of(work), place.chain);
    }
    if ((lane->flags & (BB_LANE_FED_MIDWAY | BB_LANE_BLOCKS_ARM)) != 0 ||
        has_flag(lane, BB_EVENT_AWAITS_TAKE) || is_near_start(work, place.position)) {
        schedule_inlets(worker_of(work), place.chain);
    }
    if (has_flag(lane, BB_EVENT_JOINT_JAMMED)) {
        schedule_joints(worker_of(work), place.chain);
    }
    if (place.position < work->spacing) {
        note_start_cleared(work, place.chain);
    }
}

static inline bb_work *work_for(bb_belts *belts, uint32_t chain) {
    const uint8_t owner = chain != BB_NO_INDEX ? event_lane(&belts->work.lanes[chain])->owner : 0;
    return &timetable_of(belts)->workers[owner].work;
}

BB_HOT bb_status scheduling_status(bb_work *work) {
    return worker_of(work)->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

/* Sets all the alarms of a chain that is new or has changed threads. It is up to date, and must not
 * be caught up again: a sink would take a new item early. */
static inline void schedule_chain(bb_work *work, uint32_t chain) {
    bb_worker *worker = worker_of(work);
    set_free_reach(work, chain);
    schedule_outlets(worker, chain);
    schedule_inlets(worker, chain);
    if ((work->lanes[chain].flags & BB_LANE_JOINTED) != 0) {
        schedule_joints(worker, chain);
    }
    /* A building that has changed threads must not lose the end of its batch. */
    if ((work->lanes[chain].flags & BB_LANE_LEADS_ON) != 0) {
        schedule_targets(worker, chain, 1);
    }
}

#endif
