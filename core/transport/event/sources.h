/* The sources' phase. An entry is a chain, since its sources must go from front to back. */
#ifndef BB_TRANSPORT_EVENT_SOURCES_H
#define BB_TRANSPORT_EVENT_SOURCES_H

#include "transport/event/batch.h"
#include "transport/event/bookings.h"
#include "transport/event/plain_window.h"

BB_APART uint64_t look_at_any_source(bb_work *work, uint32_t chain, uint32_t tap) {
    run_source(work, chain, tap);
    return wait_for_source(work, chain, tap);
}

/* Returns the ticks until the next look. */
BB_HOT uint64_t look_at_source(bb_work *work, uint32_t chain, uint32_t number) {
    const bb_tap *tap = &bb_lane_taps(&work->lanes[chain])[number];
    if (tap->next_tick > work->tick) {
        return tap->next_tick - work->tick;
    }
    bb_spout *spout = &work->belts->topology.chains[chain].spouts[number];
    if (!spout->mid_belt || work->reports) {
        return look_at_any_source(work, chain, number);
    }
    const uint64_t wait = offer_or_wait(
        work, chain, mid_belt_window(work, spout->position, &spout->guess), tap->kind);
    if (wait > 0) {
        return wait != BB_UNSURE ? wait : look_at_any_source(work, chain, number);
    }
    rest_tap(work, (bb_place){chain, spout->position}, number);
    return tap->every;
}

BB_APART void look_at_each_source(bb_share *share, const uint32_t *due, size_t count) {
    bb_work *work = &share->work;
    const bb_chain *chains = work->belts->topology.chains;
    bb_jointed jointed;
    jointed.count = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(chains[due[i]].spouts);
        note_if_jointed(work, &jointed, due[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bb_fetch_near(&work->lanes[due[i]].front, chains[due[i]].spouts[0].guess);
    }
    catch_up_together(work, &jointed);
    for (size_t i = 0; i < count; i++) {
        uint64_t wait = BB_NEVER;
        for (uint32_t tap = 0; tap < work->lanes[due[i]].tap_count; tap++) {
            wait = sooner(wait, look_at_source(work, due[i], tap));
        }
        wake_sources(share, due[i], wait);
    }
}

/* For a chain with BB_LANE_TAPS. False if it is empty, and needs the general rule. */
BB_HOT bool look_at_taps(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    bb_lane *lane = &work->lanes[chain];
    catch_up_start(work, lane);
    if (BB_SELDOM(lane->front.count == 0)) {
        return false;
    }
    /* One source is usual, and then the loops over them compile away. */
    const uint64_t wait = lane->tap_count == 1 ? make_and_book(work, lane, 1)
                                               : make_and_book(work, lane, lane->tap_count);
    wake_sources(share, chain, wait);
    return true;
}

BB_APART void run_source_batch(bb_share *share, const bb_batch *batch) {
    const bb_work *work = &share->work;
    uint32_t tapped[BB_BATCH];
    uint32_t others[BB_BATCH];
    size_t tapped_count = 0;
    size_t other_count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t chain = batch->entries[i];
        bb_lane *lane = &work->lanes[chain];
        if (rings(share, lane->owner, &lane->alarms[BB_ALARM_SOURCES])) {
            bb_fetch_back(&lane->front);
            __builtin_prefetch(bb_lane_taps(lane));
            const bool is_tapped = ((lane->flags & BB_LANE_TAPS) != 0) & !work->reports;
            tapped[tapped_count] = others[other_count] = chain;
            tapped_count += is_tapped;
            other_count += !is_tapped;
        }
    }
    for (size_t i = 0; i < other_count; i++) {
        __builtin_prefetch(&work->belts->topology.chains[others[i]]);
    }
    for (size_t i = 0; i < tapped_count; i++) {
        if (!look_at_taps(share, tapped[i])) {
            others[other_count++] = tapped[i];
        }
    }
    look_at_each_source(share, others, other_count);
}

#endif
