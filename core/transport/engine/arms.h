/* The hand-over rule for arms, over any storage. In each tick all arms put, and then all take. */
#ifndef BB_TRANSPORT_ENGINE_ARMS_H
#define BB_TRANSPORT_ENGINE_ARMS_H

#include "transport/engine/picking.h"

/* Whether the arm's next act is one of this role, and its swing is over. */
BB_HOT bool is_due_to(const bb_work *work, const bb_arm_state *arm, bb_arm_role role) {
    return arm->holds_item == (role == BB_ARM_PUTS) && work->tick >= arm->ready_tick;
}

BB_HOT uint32_t put_lane(const bb_arm_end *end) {
    return end->lanes >> 1U;
}

BB_HOT bb_chain_window put_window(const bb_work *work, bb_arm_end *end) {
    return mid_belt_window(work, end->point[put_lane(end)], &end->guess[put_lane(end)]);
}

BB_HOT void let_go(bb_work *work, bb_arm_state *arm) {
    arm->holds_item = false;
    work->handovers++;
}

/* Returns true if the arm, which is due to put, did so. put_or_wait (event/arms.h) repeats this as
 * a fast path. */
static inline bool put_on_belt(bb_work *work, const bb_station *station, bb_arm_end *end) {
    bb_arm_state *arm = &work->belts->arms[end->arm];
    const uint32_t chain = station->owner + put_lane(end);
    before_insert(work, chain);
    const int64_t position = offer(work, chain, put_window(work, end), arm->kind);
    if (position < 0) {
        return false;
    }
    if (work->reports) {
        bb_belts_report(work, BB_HANDOVER_ARM_PUT, end->arm, (bb_place){chain, position},
                        arm->kind);
    }
    work->totals.in_buildings--;
    let_go(work, arm);
    return true;
}

BB_HOT bool put_in_building(bb_work *work, const bb_station *station, const bb_arm_end *end) {
    bb_arm_state *arm = &work->belts->arms[end->arm];
    bb_kind_buffer *buffer = buffer_wanting(&work->belts->buildings[station->owner], arm->kind);
    work->checks++;
    if (buffer == NULL) {
        return false;
    }
    if (work->reports) {
        bb_belts_report_arm(work, BB_ARM_PUTS, end->arm, arm->kind);
    }
    buffer->held++;
    let_go(work, arm);
    return true;
}

BB_HOT bb_wanted wanted_by(const bb_belts *belts, const bb_arm_end *end) {
    const bb_arm_link *link = &belts->topology.arm_links[end->arm];
    const bool fills_building = link->end[BB_ARM_PUTS] != NULL && link->to_building != BB_NO_INDEX;
    return (bb_wanted){fills_building ? &belts->buildings[link->to_building] : NULL, end->kind,
                       end->has_kind};
}

BB_HOT void begin_swing(bb_work *work, bb_arm_state *arm, uint16_t kind) {
    arm->ready_tick = work->tick + arm->every;
    arm->kind = kind;
    arm->holds_item = arm->has_to;
    work->totals.in_buildings += arm->has_to;
    work->totals.consumed += !arm->has_to;
    work->handovers++;
}

BB_HOT bb_stretch reach_of(const bb_station *station, const bb_arm_end *end, uint32_t lane) {
    const int64_t point = end->point[lane];
    return (bb_stretch){NULL, station->owner + lane, point, point + end->low[lane],
                        point + end->high[lane]};
}

BB_HOT bool take_from_belt(bb_work *work, const bb_station *station, bb_arm_end *end,
                           const bb_wanted *wanted) {
    bb_pick pick = {.queue = NULL};
    for (uint32_t lane = 0; lane < 2; lane++) {
        if ((end->lanes >> lane & 1U) != 0) {
            pick_from(work, reach_of(station, end, lane), wanted, &end->guess[lane], &pick);
        }
    }
    if (pick.queue == NULL) {
        return false;
    }
    if (work->reports) {
        bb_belts_report(work, BB_HANDOVER_ARM_TAKE, end->arm, pick.place, picked_kind(&pick));
    }
    begin_swing(work, &work->belts->arms[end->arm], picked_kind(&pick));
    remove_picked(work, &pick);
    return true;
}

BB_HOT bool take_from_building(bb_work *work, const bb_station *station, const bb_arm_end *end,
                               const bb_wanted *wanted) {
    const bb_building_state *building = &work->belts->buildings[station->owner];
    bb_kind_buffer *products = building->buffers + building->ingredients;
    work->checks++;
    for (bb_kind_buffer *buffer = products; buffer < products + building->products; buffer++) {
        if (buffer->held > 0 && suits(wanted, buffer->kind)) {
            if (work->reports) {
                bb_belts_report_arm(work, BB_ARM_TAKES, end->arm, buffer->kind);
            }
            buffer->held--;
            work->totals.in_buildings--;
            begin_swing(work, &work->belts->arms[end->arm], buffer->kind);
            return true;
        }
    }
    return false;
}

/* Returns true if the arm, which is due to take, did so. */
BB_HOT bool take_for_arm(bb_work *work, const bb_station *station, bb_arm_end *end,
                         const bb_wanted *wanted) {
    if (wanted->building != NULL && !wants_anything(wanted->building)) {
        return false;
    }
    return station->is_building ? take_from_building(work, station, end, wanted)
                                : take_from_belt(work, station, end, wanted);
}

#endif
