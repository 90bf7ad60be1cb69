/* The sources' phase. An entry is a chain, since its sources must go from front to back. */
#ifndef BB_TRANSPORT_EVENT_SOURCES_H
#define BB_TRANSPORT_EVENT_SOURCES_H

#include "transport/event/batch.h"
#include "transport/event/made_ahead.h"
#include "transport/event/simple_window.h"

BB_NOINLINE uint64_t visit_any_source(bb_work *work, uint32_t chain, uint32_t number) {
    run_source(work, chain, number);
    return wait_for_source(work, chain, number);
}

/* Returns the ticks until the next visit. A mid-belt source takes a fast path that repeats
 * run_source (engine/handovers.h). */
BB_HOT uint64_t visit_source(bb_work *work, uint32_t chain, uint32_t number) {
    const bb_source_timer *timer = &bb_lane_timers(&work->lanes[chain])[number];
    if (timer->next_tick > work->tick) {
        return timer->next_tick - work->tick;
    }
    bb_lane_source *source = &work->belts->topology.chains[chain].sources[number];
    if (!source->mid_belt || work->reports) {
        return visit_any_source(work, chain, number);
    }
    const uint64_t wait = offer_or_wait(
        work, chain, mid_belt_window(work, source->position, &source->guess), timer->kind);
    if (wait > 0) {
        return wait != BB_UNSURE ? wait : visit_any_source(work, chain, number);
    }
    restart_timer(work, (bb_place){chain, source->position}, number);
    return timer->every;
}

BB_NOINLINE void visit_each_source(bb_worker *worker, const uint32_t *due, size_t count) {
    bb_work *work = &worker->work;
    const bb_chain *chains = work->belts->topology.chains;
    bb_jointed jointed;
    jointed.count = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(chains[due[i]].sources);
        note_if_jointed(work, &jointed, due[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bb_fetch_near(&work->lanes[due[i]].front, chains[due[i]].sources[0].guess);
    }
    catch_up_together(work, &jointed);
    for (size_t i = 0; i < count; i++) {
        uint64_t wait = BB_NEVER;
        for (uint32_t number = 0; number < work->lanes[due[i]].timer_count; number++) {
            wait = sooner(wait, visit_source(work, due[i], number));
        }
        schedule_sources(worker, due[i], wait);
    }
}

/* Visits a chain with BB_LANE_SOURCES_AT_START. Returns false if the chain is empty, and so needs
 * the general rule. */
BB_HOT bool visit_start_sources(bb_worker *worker, uint32_t chain) {
    bb_work *work = &worker->work;
    bb_lane *lane = &work->lanes[chain];
    catch_up_start(work, lane);
    if (BB_SELDOM(lane->front.count == 0)) {
        return false;
    }
    /* One source is usual, and then the loops over them compile away. */
    const uint64_t wait = lane->timer_count == 1
                              ? make_now_and_ahead(work, lane, 1)
                              : make_now_and_ahead(work, lane, lane->timer_count);
    schedule_sources(worker, chain, wait);
    return true;
}

BB_NOINLINE void run_source_batch(bb_worker *worker, const bb_batch *batch) {
    const bb_work *work = &worker->work;
    uint32_t at_start[BB_BATCH];
    uint32_t others[BB_BATCH];
    size_t at_start_count = 0;
    size_t other_count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t chain = batch->entries[i];
        bb_lane *lane = &work->lanes[chain];
        if (clear_if_due(worker, event_lane(lane)->owner,
                         &event_lane(lane)->alarms[BB_ALARM_SOURCES])) {
            bb_fetch_back(&lane->front);
            __builtin_prefetch(bb_lane_timers(lane));
            const bool is_at_start =
                ((lane->flags & BB_LANE_SOURCES_AT_START) != 0) & !work->reports;
            at_start[at_start_count] = others[other_count] = chain;
            at_start_count += is_at_start;
            other_count += !is_at_start;
        }
    }
    for (size_t i = 0; i < other_count; i++) {
        __builtin_prefetch(&work->belts->topology.chains[others[i]]);
    }
    for (size_t i = 0; i < at_start_count; i++) {
        if (!visit_start_sources(worker, at_start[i])) {
            others[other_count++] = at_start[i];
        }
    }
    visit_each_source(worker, others, other_count);
}

#endif
