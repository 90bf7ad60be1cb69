/* The phases of a tick. Each look runs a rule and then sets its own next alarm. */
#ifndef BB_TRANSPORT_EVENT_PHASES_H
#define BB_TRANSPORT_EVENT_PHASES_H

#include "transport/event/side_loads.h"
#include "transport/event/sources.h"
#include "transport/event/splitters.h"

enum {
    BB_MOST_DOCKS_FETCHED = 8 /* of one building */
};

BB_APART void run_joint_batch(bb_share *share, const bb_batch *batch) {
    bb_work *work = &share->work;
    bb_lane_rest *rests = work->belts->rests;
    bool front_was_empty[BB_BATCH];
    bb_jointed due;
    due.count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t chain = batch->entries[i];
        if (rings(share, work->lanes[chain].owner, &rests[chain].joint_alarm)) {
            front_was_empty[due.count] = work->lanes[chain].front.count == 0;
            due.chains[due.count++] = chain;
        }
    }
    const size_t count = due.count;
    catch_up_together(work, &due);
    for (size_t i = 0; i < count; i++) {
        work->checks += rests[due.chains[i]].segment_count;
        wake_joints(share, due.chains[i]);
        if (front_was_empty[i]) {
            wake_outlets(share, due.chains[i]);
        }
    }
}

BB_APART void run_sink_batch(bb_share *share, const bb_batch *batch) {
    bb_work *work = &share->work;
    uint32_t due[BB_BATCH];
    const size_t count = list_due_chains(share, batch, BB_ALARM_SINK, due);
    bb_jointed jointed;
    jointed.count = 0;
    for (size_t i = 0; i < count; i++) {
        bb_fetch_front(&work->lanes[due[i]].front);
        __builtin_prefetch(&work->belts->topology.chains[due[i]]);
        note_if_jointed(work, &jointed, due[i]);
    }
    catch_up_together(work, &jointed);
    for (size_t i = 0; i < count; i++) {
        run_sink(work, due[i]);
        wake_sink(share, due[i], wait_for_ready(work, &work->lanes[due[i]]));
    }
}

BB_HOT void fetch_docked_chains(const bb_work *work, const uint32_t *buildings, size_t count) {
    const bb_topology *topology = &work->belts->topology;
    const bb_lane *lanes[BB_MOST_DOCKS_FETCHED * BB_BATCH];
    size_t lane_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bb_dock_range range = topology->dock_ranges[buildings[i]];
        const int64_t end = bb_min(range.inputs + range.outputs, BB_MOST_DOCKS_FETCHED);
        for (uint32_t dock = first_dock_in_use(&work->belts->workshops[buildings[i]], range);
             dock < end; dock++) {
            const uint32_t chain = topology->docks[range.first + dock].chain;
            if (chain != BB_NO_INDEX) {
                __builtin_prefetch(&work->lanes[chain]);
                lanes[lane_count++] = &work->lanes[chain];
            }
        }
    }
    for (size_t i = 0; i < lane_count; i++) {
        bb_fetch_front(&lanes[i]->front);
    }
}

BB_APART void run_building_batch(bb_share *share, const bb_batch *batch) {
    bb_work *work = &share->work;
    const bb_belts *belts = work->belts;
    uint32_t due[BB_BATCH];
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t building = batch->entries[i];
        bb_alarm *alarm = &belts->plan->building_alarms[building];
        if (rings(share, alarm->owner, &alarm->due)) {
            __builtin_prefetch(belts->workshops[building].stocks);
            due[count++] = building;
        }
    }
    fetch_docked_chains(work, due, count);
    for (size_t i = 0; i < count; i++) {
        run_building(work, due[i]);
        wake_building(share, due[i], wait_for_building(work, due[i]));
    }
}

/* What the look at each entry of a batch reads first. */
BB_HOT void fetch_entries(const bb_work *work, bb_phase phase, const bb_batch *batch) {
    const bb_belts *belts = work->belts;
    __builtin_prefetch(batch->next);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t entry = batch->entries[i];
        if (phase == BB_PHASE_SPLITTERS) {
            __builtin_prefetch(&belts->topology.splitters[entry / 2]);
        } else if (phase == BB_PHASE_BUILDINGS) {
            __builtin_prefetch(&belts->workshops[entry]);
        } else {
            __builtin_prefetch(&work->lanes[entry]);
        }
        if (phase == BB_PHASE_SIDE_LOADS) {
            __builtin_prefetch(&belts->topology.chains[entry]);
        } else if (phase == BB_PHASE_JOINTS) {
            __builtin_prefetch(&belts->rests[entry]);
        }
    }
}

/* Nothing is added to a list while it runs: within its own phase a wait is at least a tick. */
BB_HOT void run_phase(bb_share *share, bb_phase phase,
                      void (*run_batch)(bb_share *, const bb_batch *)) {
    bb_batch **list = &share->wheel[phase][share->work.tick % BB_WHEEL_TICKS];
    share->phase = phase;
    while (*list != NULL) {
        bb_batch *batch = *list;
        *list = batch->next;
        if (batch->next != NULL) {
            fetch_entries(&share->work, phase, batch->next);
        }
        run_batch(share, batch);
        batch->next = share->spares;
        share->spares = batch;
    }
}

#endif
