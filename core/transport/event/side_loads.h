/* The side-loads' phase. An entry is a chain, since its landings must go from front to back. Each
 * landing has an alarm too, in its `schedule` byte, and the chain's is the soonest of them. */
#ifndef BB_TRANSPORT_EVENT_SIDE_LOADS_H
#define BB_TRANSPORT_EVENT_SIDE_LOADS_H

#include "transport/event/batch.h"
#include "transport/event/simple_window.h"

typedef struct bb_landing_visit {
    bb_landing *landing;
    uint32_t chain;
} bb_landing_visit;

typedef struct bb_landing_visits {
    size_t count;
    bb_landing_visit all[BB_MOST_VISITS];
} bb_landing_visits;

BB_NOINLINE uint64_t visit_any_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    run_landing(work, chain, landing);
    return wait_for_landing(work, chain, landing);
}

/* Returns the ticks until the next visit. With one feeder it takes a fast path that repeats
 * run_landing and side_load (engine/handovers.h). */
BB_HOT uint64_t visit_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    if (BB_SELDOM(feeder_count(landing) != 1)) {
        return visit_any_landing(work, chain, landing);
    }
    const uint32_t feeder = landing->feeders[fed_side(landing)];
    if (is_ready_to_side_load(work, feeder)) {
        const bb_chain_window window = mid_belt_window(work, landing->position, &landing->guess);
        const uint64_t wait = offer_or_wait(work, chain, window, first_kind(work, feeder));
        if (wait > 0) {
            return wait != BB_UNSURE ? wait : visit_any_landing(work, chain, landing);
        }
        pass_landing_turn(work, landing, fed_side(landing));
        take_first(work, feeder);
    }
    return wait_for_ready(work, &work->lanes[feeder]);
}

BB_HOT const bb_lane *first_feeder(const bb_work *work, const bb_landing *landing) {
    return &work->lanes[landing->feeders[fed_side(landing)]];
}

/* Makes the listed visits, and empties the list. */
BB_NOINLINE void visit_landings(bb_worker *worker, bb_landing_visits *visits) {
    bb_work *work = &worker->work;
    const bb_landing_visit *end = visits->all + visits->count;
    bb_jointed jointed;
    jointed.count = 0;
    for (const bb_landing_visit *visit = visits->all; visit < end; visit++) {
        __builtin_prefetch(first_feeder(work, visit->landing));
        bb_fetch_near(&work->lanes[visit->chain].front, visit->landing->guess);
        note_if_jointed(work, &jointed, visit->chain);
    }
    for (const bb_landing_visit *visit = visits->all; visit < end; visit++) {
        bb_fetch_front(&first_feeder(work, visit->landing)->front);
    }
    catch_up_together(work, &jointed);
    for (const bb_landing_visit *visit = visits->all; visit < end; visit++) {
        const uint64_t wait = later(visit_landing(work, visit->chain, visit->landing), 1);
        visit->landing->schedule = wait == BB_NEVER ? 0 : bb_alarm_in(work, wait);
        schedule_side_loads(worker, visit->chain, wait);
    }
    visits->count = 0;
}

/* Lists the landings that are due, or all of them after BB_EVENT_RECHECK_LANDINGS, and sets the
 * chain's alarm for the others. It does not branch on which are due, which is erratic. */
BB_HOT void list_due_landings(bb_worker *worker, uint32_t chain, bb_landing_visits *visits) {
    const bb_chain *links = &worker->work.belts->topology.chains[chain];
    bb_lane *lane = &worker->work.lanes[chain];
    const bool recheck = has_flag(lane, BB_EVENT_RECHECK_LANDINGS);
    set_flag(lane, BB_EVENT_RECHECK_LANDINGS, false);
    const uint8_t now = bb_alarm_in(&worker->work, 0);
    bb_landing *end = links->landings + links->landing_count;
    uint64_t wait = BB_NEVER;
    for (bb_landing *landing = links->landings; landing < end; landing++) {
        if (BB_SELDOM(visits->count == BB_MOST_VISITS)) {
            visit_landings(worker, visits);
        }
        const bool is_due = recheck | (landing->schedule == now);
        visits->all[visits->count] = (bb_landing_visit){landing, chain};
        visits->count += is_due;
        wait = sooner(wait, wait_unless_due(landing->schedule, now, is_due));
    }
    schedule_side_loads(worker, chain, wait);
}

BB_NOINLINE void run_side_load_batch(bb_worker *worker, const bb_batch *batch) {
    uint32_t due[BB_BATCH];
    const size_t count = list_due_chains(worker, batch, BB_ALARM_SIDE_LOADS, due);
    for (size_t i = 0; i < count; i++) {
        const bb_chain *links = &worker->work.belts->topology.chains[due[i]];
        __builtin_prefetch(links->landings);
        __builtin_prefetch(&links->landings[links->landing_count - 1]);
    }
    bb_landing_visits visits;
    visits.count = 0;
    for (size_t i = 0; i < count; i++) {
        list_due_landings(worker, due[i], &visits);
    }
    visit_landings(worker, &visits);
}

#endif
