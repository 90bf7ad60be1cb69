/* The arms' two phases. An entry is a station, since its ends must go in order. An arm can join the
 * chains of two threads, so these phases run on the calling thread, once the others are over. */
#ifndef BB_TRANSPORT_EVENT_ARMS_H
#define BB_TRANSPORT_EVENT_ARMS_H

#include "transport/event/batch.h"
#include "transport/event/made_ahead.h"
#include "transport/event/simple_window.h"

BB_HOT bb_work *work_at(bb_belts *belts, const bb_station *station) {
    return work_for(belts, station->is_building ? BB_NO_INDEX : station->owner);
}

BB_HOT void block_on_chain(bb_work *work, bb_arm_end *end, uint32_t chain) {
    end_schedule(end)->blocked = true;
    set_lane_flag(&work->lanes[chain], BB_LANE_BLOCKS_ARM, true);
}

/* An arm gives a building no more room for ingredients, so it can only let a batch begin. */
BB_HOT void after_arm_at_building(bb_belts *belts, uint32_t building) {
    if (can_begin_batch(&belts->buildings[building])) {
        bb_timetable *timetable = timetable_of(belts);
        schedule_building(&timetable->workers[timetable->building_alarms[building].owner], building,
                          1);
    }
}

/* Returns 0 if the arm put its item on the belt, and otherwise the ticks until it could. It takes a
 * fast path that repeats put_on_belt (engine/arms.h). */
BB_HOT uint64_t put_or_wait(bb_work *work, const bb_station *station, bb_arm_end *end) {
    bb_arm_state *arm = &work->belts->arms[end->arm];
    const uint32_t chain = station->owner + put_lane(end);
    before_insert(work, chain);
    uint64_t wait =
        work->reports ? BB_UNSURE : offer_or_wait(work, chain, put_window(work, end), arm->kind);
    if (wait == 0) {
        work->totals.in_buildings--;
        let_go(work, arm);
    } else if (wait == BB_UNSURE) {
        wait = put_on_belt(work, station, end)
                   ? 0
                   : later(wait_for_room(work, chain, put_window(work, end)), 1);
    }
    if (wait > 0) {
        block_on_chain(work, end, chain);
    }
    return wait;
}

/* Each visit returns 0 if the arm acted, and otherwise the ticks until it could. */
BB_HOT uint64_t visit_putter(bb_work *work, const bb_station *station, bb_arm_end *end) {
    if (!station->is_building) {
        return put_or_wait(work, station, end);
    }
    if (!put_in_building(work, station, end)) {
        end_schedule(end)->blocked = true;
        return BB_NEVER;
    }
    after_arm_at_building(work->belts, station->owner);
    return 0;
}

BB_HOT bb_kinds kinds_that_suit(const bb_wanted *wanted) {
    const bb_building_state *building = wanted->building;
    if (building == NULL) {
        return wanted->has_kind ? kind_bit(wanted->kind) : BB_ALL_KINDS;
    }
    bb_kinds kinds = 0;
    for (uint32_t i = 0; i < building->ingredients; i++) {
        const uint16_t kind = building->buffers[i].kind;
        kinds |= suits(wanted, kind) ? kind_bit(kind) : 0;
    }
    return kinds;
}

/* Returns the wait until the nearest item that suits gets within reach on one lane, which is up to
 * date. The lane is told what else could bring one sooner. */
BB_HOT uint64_t wait_for_item(bb_work *work, bb_stretch reach, bb_arm_end *end,
                              const bb_wanted *wanted) {
    bb_lane *lane = &work->lanes[reach.chain];
    const uint32_t side = bb_lane_of(&work->belts->topology, reach.chain);
    const bb_track track = bb_track_of(work, reach.chain);
    const int64_t floor = track.loop ? reach.low - bb_track_length(&track) : 0;
    bb_cursor cursor = cursor_near(&track, reach.high + 1, floor, &end->guess[side]);
    while (cursor.queue != NULL && !suits(wanted, cursor_kind(&cursor))) {
        cursor_step(&track, &cursor);
    }
    bb_lane_awaits *awaits = lane_awaits(work, reach.chain);
    awaits->anywhere |= end_schedule(end)->awaited;
    set_lane_flag(lane, BB_LANE_AWAITS_ITEM, true);
    if (cursor.queue == NULL) {
        end_schedule(end)->unsupplied |= (1U << side) & 3U;
        awaits->at_start |= end_schedule(end)->awaited;
        set_lane_flag(lane, BB_LANE_AWAITS_SUPPLY, true);
        return BB_NEVER;
    }
    const int64_t ahead = bb_track_items(&track, 0, cursor.segment) + cursor.spot.index;
    if (!track.loop && !has_flag(lane, BB_EVENT_DRAINED) &&
        jam_position(&track, ahead) < reach.low) {
        block_on_chain(work, end, reach.chain);
        return await_take(lane);
    }
    return wait_to_reach(work, &track, &cursor, reach.low);
}

BB_NOINLINE uint64_t wait_to_take(bb_work *work, const bb_station *station, bb_arm_end *end,
                                  bb_wanted wanted) {
    if (wanted.building != NULL) {
        /* Marks the arm's end at that building, so that the arm is woken when a batch begins. */
        end_schedule(work->belts->topology.arm_links[end->arm].end[BB_ARM_PUTS])->blocked = true;
    }
    if (station->is_building) {
        end_schedule(end)->blocked = true;
        return BB_NEVER;
    }
    end_schedule(end)->awaited = kinds_that_suit(&wanted);
    uint64_t wait = BB_NEVER;
    for (uint32_t lane = 0; lane < 2 && end_schedule(end)->awaited != 0; lane++) {
        if ((end->lanes >> lane & 1U) != 0) {
            wait = sooner(wait, wait_for_item(work, reach_of(station, end, lane), end, &wanted));
        }
    }
    return wait;
}

BB_HOT uint64_t visit_taker(bb_work *work, const bb_station *station, bb_arm_end *end) {
    const bb_wanted wanted = wanted_by(work->belts, end);
    if (!take_for_arm(work, station, end, &wanted)) {
        return wait_to_take(work, station, end, wanted);
    }
    if (station->is_building) {
        after_arm_at_building(work->belts, station->owner);
    }
    return 0;
}

typedef struct bb_end_visit {
    bb_arm_end *end;
    uint32_t station;
} bb_end_visit;

typedef struct bb_end_visits {
    size_t count;
    bb_end_visit all[BB_MOST_VISITS];
} bb_end_visits;

BB_HOT void fetch_items_at(const bb_belts *belts, const bb_station *station,
                           const bb_arm_end *end) {
    if (station->is_building) {
        __builtin_prefetch(belts->buildings[station->owner].buffers);
        return;
    }
    for (uint32_t lane = 0; lane < 2; lane++) {
        if ((end->lanes >> lane & 1U) != 0) {
            bb_fetch_near(&belts->work.lanes[station->owner + lane].front, end->guess[lane]);
        }
    }
}

BB_HOT void fetch_other_end(const bb_topology *topology, const bb_arm_end *end, bb_arm_role role) {
    const bb_arm_link *link = &topology->arm_links[end->arm];
    const bb_arm_role other = role == BB_ARM_PUTS ? BB_ARM_TAKES : BB_ARM_PUTS;
    if (link->end[other] != NULL) {
        __builtin_prefetch(link->end[other]->schedule);
        __builtin_prefetch(&topology->stations[link->station[other]]);
    }
}

/* Makes the listed visits, and empties the list. */
BB_HOT void visit_ends(bb_belts *belts, bb_arm_role role, bb_end_visits *visits) {
    const bb_station *stations = belts->topology.stations;
    const bb_end_visit *last = visits->all + visits->count;
    for (const bb_end_visit *visit = visits->all; visit < last; visit++) {
        __builtin_prefetch(&belts->arms[visit->end->arm]);
        __builtin_prefetch(&belts->topology.arm_links[visit->end->arm]);
        fetch_items_at(belts, &stations[visit->station], visit->end);
    }
    for (const bb_end_visit *visit = visits->all; visit < last; visit++) {
        fetch_other_end(&belts->topology, visit->end, role);
    }
    for (const bb_end_visit *visit = visits->all; visit < last; visit++) {
        const bb_station *station = &stations[visit->station];
        bb_arm_end *end = visit->end;
        bb_work *work = work_at(belts, station);
        *end_schedule(end) = (bb_end_schedule){0};
        uint64_t wait = 0;
        if (is_due_to(work, &belts->arms[end->arm], role)) {
            wait = role == BB_ARM_PUTS ? visit_putter(work, station, end)
                                       : visit_taker(work, station, end);
        }
        if (wait == 0) {
            schedule_arm(worker_of(work), end->arm);
        } else {
            schedule_end(worker_of(work), visit->station, role, end, wait);
        }
    }
    visits->count = 0;
}

/* Lists a station's ends that are due, and sets its alarm for the others. */
BB_HOT void list_due_ends(bb_worker *worker, uint32_t station, bb_arm_role role,
                          bb_end_visits *visits) {
    bb_belts *belts = worker->work.belts;
    const uint8_t now = bb_alarm_in(&worker->work, 0);
    uint64_t wait = BB_NEVER;
    const bb_station *own = &belts->topology.stations[station];
    const bb_arm_end *last = own->ends + bb_end_limit(own, role);
    for (bb_arm_end *end = own->ends + bb_first_end(own, role); end < last; end++) {
        if (BB_SELDOM(visits->count == BB_MOST_VISITS)) {
            visit_ends(belts, role, visits);
        }
        const uint8_t alarm = end_schedule(end)->alarm;
        visits->all[visits->count] = (bb_end_visit){end, station};
        visits->count += alarm == now;
        wait = sooner(wait, wait_unless_due(alarm, now, alarm == now));
    }
    schedule_station(worker, station, role, wait);
}

BB_HOT void run_station_batch(bb_worker *worker, const bb_batch *batch, bb_arm_role role) {
    bb_belts *belts = worker->work.belts;
    uint32_t due[BB_BATCH];
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        bb_station *station = &belts->topology.stations[batch->entries[i]];
        if (!clear_if_due(worker, worker->number, &station->schedule[role])) {
            continue;
        }
        due[count++] = batch->entries[i];
        __builtin_prefetch(station->ends[bb_first_end(station, role)].schedule);
        if (station->is_building) {
            __builtin_prefetch(&belts->buildings[station->owner]);
        } else {
            __builtin_prefetch(&belts->work.lanes[station->owner]);
            __builtin_prefetch(
                &belts->work.lanes[station->owner + belts->topology.input.lanes - 1]);
        }
    }
    bb_end_visits visits;
    visits.count = 0;
    for (size_t i = 0; i < count; i++) {
        list_due_ends(worker, due[i], role, &visits);
    }
    visit_ends(belts, role, &visits);
}

BB_NOINLINE void run_put_batch(bb_worker *worker, const bb_batch *batch) {
    run_station_batch(worker, batch, BB_ARM_PUTS);
}

BB_NOINLINE void run_take_batch(bb_worker *worker, const bb_batch *batch) {
    run_station_batch(worker, batch, BB_ARM_TAKES);
}

#endif
