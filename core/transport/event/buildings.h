/* The buildings' phase. An entry is a building. */
#ifndef BB_TRANSPORT_EVENT_BUILDINGS_H
#define BB_TRANSPORT_EVENT_BUILDINGS_H

#include "transport/event/batch.h"

enum {
    BB_MOST_PORTS_FETCHED = 8 /* of one building */
};

BB_HOT void fetch_port_chains(const bb_work *work, const uint32_t *buildings, size_t count) {
    const bb_topology *topology = &work->belts->topology;
    const bb_lane *lanes[BB_MOST_PORTS_FETCHED * BB_BATCH];
    size_t lane_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bb_port_range range = topology->port_ranges[buildings[i]];
        const int64_t end = bb_min(range.inputs + range.outputs, BB_MOST_PORTS_FETCHED);
        for (uint32_t lane_port = first_port_in_use(&work->belts->buildings[buildings[i]], range);
             lane_port < end; lane_port++) {
            const uint32_t chain = topology->lane_ports[range.first + lane_port].chain;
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

BB_NOINLINE void run_building_batch(bb_worker *worker, const bb_batch *batch) {
    bb_work *work = &worker->work;
    bb_belts *belts = work->belts;
    uint32_t due[BB_BATCH];
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t building = batch->entries[i];
        bb_alarm *alarm = &timetable_of(belts)->building_alarms[building];
        if (clear_if_due(worker, alarm->owner, &alarm->due)) {
            __builtin_prefetch(belts->buildings[building].buffers);
            due[count++] = building;
        }
    }
    fetch_port_chains(work, due, count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t finish_tick = belts->buildings[due[i]].finish_tick;
        run_building(work, due[i]);
        /* A batch that ends gives arms products, and one that begins gives them room. */
        const uint32_t station = belts->topology.port_ranges[due[i]].station;
        if (station != BB_NO_INDEX && belts->buildings[due[i]].finish_tick != finish_tick) {
            wake_blocked_ends(worker, station, 0);
        }
        schedule_building(worker, due[i], wait_for_building(work, due[i]));
    }
}

#endif
