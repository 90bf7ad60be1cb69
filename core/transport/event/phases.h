/* Running the list of one phase. Each look runs a rule and then sets its own next alarm. A list
 * says what is coming, so what a look will read is fetched a few looks early, a pointer at a time.
 */
#ifndef BB_TRANSPORT_EVENT_PHASES_H
#define BB_TRANSPORT_EVENT_PHASES_H

#include "transport/event/shortcuts.h"

enum {
    BB_BATCH = 128 /* entries whose next alarms are filed together */
};

/* True, and the alarm is off, unless the entry is stale. Another thread's alarm is not even read.
 */
BB_HOT bool rings(bb_share *share, uint8_t owner, uint8_t *alarm) {
    if (BB_SELDOM(owner != share->number || *alarm != (uint8_t)(BB_ALARM_SET | share->work.tick))) {
        return false;
    }
    *alarm = 0;
    return true;
}

/* An entry to come may be stale, and name a chain that has gone, or gone to another thread. */
BB_HOT bool is_mine(const bb_lane *lane, uint8_t number) {
    return lane->owner == number && lane->front.slots != NULL;
}

BB_HOT void fetch_front(const bb_lane *lane, uint8_t number) {
    if (is_mine(lane, number)) {
        __builtin_prefetch(lane->front.slots + lane->front.first);
    }
}

BB_HOT void fetch_back(const bb_lane *lane, uint8_t number) {
    if (is_mine(lane, number)) {
        __builtin_prefetch(bb_ring_at(&lane->front, lane->front.count));
    }
}

BB_APART void run_joint_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    bb_work *work = &share->work;
    bb_lane_rest *rests = work->belts->rests;
    for (; entry < end; entry++) {
        __builtin_prefetch(&work->lanes[entry[BB_LOOK_FAR]]);
        __builtin_prefetch(&rests[entry[BB_LOOK_FAR]]);
        if (rests[entry[BB_LOOK_NEAR]].segment_count > 1) {
            __builtin_prefetch(&rests[entry[BB_LOOK_NEAR]].segments[1]);
        }
        fetch_front(&work->lanes[entry[BB_LOOK_NEAR]], share->number);
        fetch_back(&work->lanes[entry[BB_LOOK_NEAR]], share->number);
        const bb_lane *lane = &work->lanes[*entry];
        if (rings(share, lane->owner, &rests[*entry].joint_alarm)) {
            const bool front_was_empty = lane->front.count == 0;
            work->checks += rests[*entry].segment_count;
            catch_up(work, *entry);
            wake_joints(share, *entry);
            if (front_was_empty) {
                wake_outlets(share, *entry);
            }
        }
    }
}

BB_APART void run_sink_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    bb_work *work = &share->work;
    for (; entry < end; entry++) {
        __builtin_prefetch(&work->lanes[entry[BB_LOOK_FAR]]);
        fetch_front(&work->lanes[entry[BB_LOOK_NEAR]], share->number);
        bb_lane *lane = &work->lanes[*entry];
        if (rings(share, lane->owner, &lane->alarms[BB_ALARM_SINK])) {
            run_sink(work, *entry);
            wake_sink(share, *entry, wait_for_ready(work, lane));
        }
    }
}

BB_HOT void fetch_docks(const bb_share *share, const uint32_t *entry) {
    const bb_topology *topology = &share->work.belts->topology;
    if (topology->docks == NULL) {
        return;
    }
    __builtin_prefetch(&topology->docks[topology->dock_ranges[entry[BB_LOOK_NEAR]].first]);
    const bb_dock_range next = topology->dock_ranges[entry[1]];
    for (uint32_t i = 0; i < (uint32_t)next.inputs + next.outputs; i++) {
        const uint32_t chain = topology->docks[next.first + i].chain;
        if (chain != BB_NO_INDEX) {
            __builtin_prefetch(&share->work.lanes[chain]);
        }
    }
}

BB_APART void run_building_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    const bb_belts *belts = share->work.belts;
    for (; entry < end; entry++) {
        __builtin_prefetch(&belts->workshops[entry[BB_LOOK_NEAR]]);
        __builtin_prefetch(belts->workshops[entry[BB_LOOK_NEXT]].stocks);
        fetch_docks(share, entry);
        bb_alarm *alarm = &belts->plan->building_alarms[*entry];
        if (rings(share, alarm->owner, &alarm->due)) {
            run_building(&share->work, *entry);
            wake_building(share, *entry, wait_for_building(&share->work, *entry));
        }
    }
}

BB_HOT bb_splitter *splitter_of(const bb_topology *topology, uint32_t entry) {
    return &topology->splitters[entry >> (topology->input.lanes - 1)];
}

BB_HOT void fetch_splitter(const bb_share *share, uint32_t entry, bool slots) {
    const bb_topology *topology = &share->work.belts->topology;
    const bb_splitter *splitter = splitter_of(topology, entry);
    const uint32_t lanes = topology->input.lanes;
    const bb_lane *first = &share->work.lanes[bb_lane_of(topology, entry)];
    for (uint32_t side = 0; side < 2 && splitter->used; side++) {
        const bb_lane *in = first + (size_t)splitter->in_paths[side] * lanes;
        const bb_lane *out = first + (size_t)splitter->out_paths[side] * lanes;
        if (slots) {
            fetch_front(in, share->number);
            fetch_back(out, share->number);
        } else {
            __builtin_prefetch(in);
            __builtin_prefetch(out);
        }
    }
}

BB_APART void run_splitter_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    const bb_topology *topology = &share->work.belts->topology;
    bb_alarm *alarms = share->work.belts->plan->splitter_alarms;
    for (; entry < end; entry++) {
        __builtin_prefetch(splitter_of(topology, entry[BB_LOOK_NEAR]));
        fetch_splitter(share, entry[BB_LOOK_NEAR / 2], false);
        fetch_splitter(share, entry[BB_LOOK_NEXT], true);
        bb_splitter *splitter = splitter_of(topology, *entry);
        const uint32_t lane = bb_lane_of(topology, *entry);
        if (rings(share, alarms[*entry].owner, &alarms[*entry].due) && splitter->used) {
            run_splitter(&share->work, splitter, lane);
            wake_splitter(share, *entry, wait_for_splitter(&share->work, splitter, lane));
        }
    }
}

/* Only the landings that are due, unless something has happened that they did not foresee. */
BB_HOT void look_at_side_loads(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    const bb_chain *ports = &work->belts->topology.chains[chain];
    const bool recheck = (work->lanes[chain].flags & BB_LANE_RECHECK) != 0;
    work->lanes[chain].flags &= (uint16_t)~BB_LANE_RECHECK;
    uint64_t next = BB_NEVER;
    for (uint32_t i = 0; i < ports->landing_count; i++) {
        bb_landing *landing = &ports->landings[i];
        if (recheck || landing->next_look <= work->tick) {
            run_landing(work, chain, landing);
            const uint64_t wait = wait_for_landing(work, chain, landing);
            landing->next_look = wait == BB_NEVER ? BB_NEVER : work->tick + wait;
        }
        next = sooner(next, landing->next_look);
    }
    wake_side_loads(share, chain, next == BB_NEVER ? BB_NEVER : next - work->tick);
}

BB_HOT void fetch_feeders(const bb_share *share, uint32_t chain) {
    const bb_chain *ports = &share->work.belts->topology.chains[chain];
    for (uint32_t i = 0; i < ports->landing_count; i++) {
        const uint32_t *feeders = ports->landings[i].feeders;
        __builtin_prefetch(&share->work.lanes[feeders[0] < feeders[1] ? feeders[0] : feeders[1]]);
    }
}

BB_APART void run_side_load_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    const bb_chain *chains = share->work.belts->topology.chains;
    for (; entry < end; entry++) {
        __builtin_prefetch(&chains[entry[BB_LOOK_NEAR]]);
        __builtin_prefetch(&share->work.lanes[entry[BB_LOOK_NEAR]]);
        __builtin_prefetch(chains[entry[BB_LOOK_NEXT]].landings);
        fetch_feeders(share, entry[1]);
        bb_lane *lane = &share->work.lanes[*entry];
        if (rings(share, lane->owner, &lane->alarms[BB_ALARM_SIDE_LOADS])) {
            look_at_side_loads(share, *entry);
        }
    }
}

BB_APART void look_at_sources(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    run_sources(work, chain);
    wake_sources(share, chain, wait_for_sources(work, chain));
}

/* Which list an alarm joins is known only at the end of a look, and the next look's would have to
 * wait for that. So they are filed afterwards, and the looks can overlap in the processor. */
BB_APART void run_source_batch(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    bb_work *work = &share->work;
    bb_lane *const lanes = work->lanes;
    uint32_t chains[BB_BATCH];
    uint16_t alarms[BB_BATCH];
    size_t made = 0;
    for (; entry < end; entry++) {
        __builtin_prefetch(&lanes[entry[BB_LOOK_FAR]]);
        const bb_lane *soon = &lanes[entry[BB_LOOK_NEAR]];
        if (soon->owner == share->number &&
            (soon->flags & (BB_LANE_SOURCES | BB_LANE_STEADY)) == BB_LANE_SOURCES) {
            __builtin_prefetch(bb_ring_at(&soon->front, soon->front.count));
            __builtin_prefetch(bb_lane_taps(soon));
            __builtin_prefetch((const char *)soon->front.slots - 1);
        }
        bb_lane *lane = &lanes[*entry];
        if (!rings(share, lane->owner, &lane->alarms[BB_ALARM_SOURCES])) {
            continue;
        }
        const uint64_t wait = make_at_start(work, lane, *entry);
        if (BB_SELDOM(wait == 0)) {
            look_at_sources(share, *entry);
            continue;
        }
        const uint8_t alarm =
            (uint8_t)(BB_ALARM_SET | (work->tick + sooner(wait, BB_WHEEL_TICKS - 1)));
        lane->alarms[BB_ALARM_SOURCES] = alarm;
        alarms[made] = alarm;
        chains[made++] = *entry;
    }
    bb_file_all(share, BB_PHASE_SOURCES, chains, alarms, made);
    work->totals.made += made;
    work->handovers += made;
    work->checks += made;
}

static void run_source_list(bb_share *share, const uint32_t *entry, const uint32_t *end) {
    for (; end - entry > BB_BATCH; entry += BB_BATCH) {
        run_source_batch(share, entry, entry + BB_BATCH);
    }
    run_source_batch(share, entry, end);
}

/* Nothing is added to a list while it runs: within its own phase a wait is at least a tick. */
BB_HOT void run_phase(bb_share *share, bb_phase phase,
                      void (*run_list)(bb_share *, const uint32_t *, const uint32_t *)) {
    bb_due_list *list = &share->wheel[phase][share->work.tick % BB_WHEEL_TICKS];
    if (list->next != NULL) {
        share->phase = phase;
        run_list(share, list->entries, list->next);
        bb_retire_list(share, phase, list);
    }
}

#endif
