/* The side-loads' phase. An entry is a chain, since its landings must go from front to back. Each
 * landing has an alarm too, and the chain's is the soonest of them. */
#ifndef BB_TRANSPORT_EVENT_SIDE_LOADS_H
#define BB_TRANSPORT_EVENT_SIDE_LOADS_H

#include "transport/event/batch.h"
#include "transport/event/plain_window.h"

typedef struct bb_landing_look {
    bb_landing *landing;
    uint32_t chain;
} bb_landing_look;

typedef struct bb_landing_looks {
    size_t count;
    bb_landing_look all[BB_MOST_LOOKS];
} bb_landing_looks;

BB_APART uint64_t look_at_any_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    run_landing(work, chain, landing);
    return wait_for_landing(work, chain, landing);
}

/* Returns the ticks until the next look. */
BB_HOT uint64_t look_at_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    if (BB_SELDOM(feeder_count(landing) != 1)) {
        return look_at_any_landing(work, chain, landing);
    }
    const uint32_t feeder = landing->feeders[fed_side(landing)];
    if (is_ready_to_side_load(work, feeder)) {
        const bb_window window = mid_belt_window(work, landing->position, &landing->guess);
        const uint64_t wait = offer_or_wait(work, chain, window, first_kind(work, feeder));
        if (wait > 0) {
            return wait != BB_UNSURE ? wait : look_at_any_landing(work, chain, landing);
        }
        pass_landing_turn(work, landing, fed_side(landing));
        take_first(work, feeder);
    }
    return wait_for_ready(work, &work->lanes[feeder]);
}

BB_HOT const bb_lane *first_feeder(const bb_work *work, const bb_landing *landing) {
    return &work->lanes[landing->feeders[fed_side(landing)]];
}

/* Leaves `looks` empty. */
BB_APART void look_at_landings(bb_share *share, bb_landing_looks *looks) {
    bb_work *work = &share->work;
    const bb_landing_look *end = looks->all + looks->count;
    bb_jointed jointed;
    jointed.count = 0;
    for (const bb_landing_look *look = looks->all; look < end; look++) {
        __builtin_prefetch(first_feeder(work, look->landing));
        bb_fetch_near(&work->lanes[look->chain].front, look->landing->guess);
        note_if_jointed(work, &jointed, look->chain);
    }
    for (const bb_landing_look *look = looks->all; look < end; look++) {
        bb_fetch_front(&first_feeder(work, look->landing)->front);
    }
    catch_up_together(work, &jointed);
    for (const bb_landing_look *look = looks->all; look < end; look++) {
        const uint64_t wait = later(look_at_landing(work, look->chain, look->landing), 1);
        look->landing->alarm = wait == BB_NEVER ? 0 : bb_alarm_in(work, wait);
        wake_side_loads(share, look->chain, wait);
    }
    looks->count = 0;
}

/* Lists the landings that are due, or all if something has happened that they did not foresee, and
 * sets the chain's alarm for the others. Which those are is a coin toss, so it has no branch on
 * that. */
BB_HOT void list_due_landings(bb_share *share, uint32_t chain, bb_landing_looks *looks) {
    const bb_chain *ports = &share->work.belts->topology.chains[chain];
    bb_lane *lane = &share->work.lanes[chain];
    const bool recheck = (lane->flags & BB_LANE_RECHECK) != 0;
    lane->flags &= ~(uint32_t)BB_LANE_RECHECK;
    const uint8_t now = bb_alarm_in(&share->work, 0);
    bb_landing *end = ports->landings + ports->landing_count;
    uint64_t wait = BB_NEVER;
    for (bb_landing *landing = ports->landings; landing < end; landing++) {
        if (BB_SELDOM(looks->count == BB_MOST_LOOKS)) {
            look_at_landings(share, looks);
        }
        const bool is_due = recheck | (landing->alarm == now);
        looks->all[looks->count] = (bb_landing_look){landing, chain};
        looks->count += is_due;
        const uint64_t never = -(uint64_t)(is_due | (landing->alarm == 0));
        wait = sooner(wait, (uint32_t)(landing->alarm - now) % BB_WHEEL_TICKS | never);
    }
    wake_side_loads(share, chain, wait);
}

BB_APART void run_side_load_batch(bb_share *share, const bb_batch *batch) {
    uint32_t due[BB_BATCH];
    const size_t count = list_due_chains(share, batch, BB_ALARM_SIDE_LOADS, due);
    for (size_t i = 0; i < count; i++) {
        const bb_chain *ports = &share->work.belts->topology.chains[due[i]];
        __builtin_prefetch(ports->landings);
        __builtin_prefetch(&ports->landings[ports->landing_count - 1]);
    }
    bb_landing_looks looks;
    looks.count = 0;
    for (size_t i = 0; i < count; i++) {
        list_due_landings(share, due[i], &looks);
    }
    look_at_landings(share, &looks);
}

#endif
