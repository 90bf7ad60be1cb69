/* The hand-over rules, over any storage and any scheduler. Each is safe to run at any tick, and
 * does nothing unless a hand-over is due. Sides are indexed left, right.
 *
 * The last item to leave a chain is its departed item. It counts as moving on past the end, and new
 * items keep a spacing behind it. */
#ifndef BB_TRANSPORT_ENGINE_HANDOVERS_H
#define BB_TRANSPORT_ENGINE_HANDOVERS_H

#include "transport/engine/windows.h"

/* Returns how far the first item of a chain that is no loop must go to be ready to leave. Nothing
 * can hold that item up, so the chain need not be caught up. */
BB_HOT int64_t short_of_ready(const bb_work *work, const bb_lane *lane) {
    const bb_queue *front = &lane->front;
    return front->length - queue_first(front) -
           (int64_t)(ticks_behind(work, lane) + 1) * front->speed;
}

BB_HOT bool has_ready_item(bb_work *work, uint32_t chain) {
    const bb_lane *lane = &work->lanes[chain];
    work->checks++;
    return lane->front.count > 0 && short_of_ready(work, lane) <= 0;
}

BB_HOT uint16_t first_kind(const bb_work *work, uint32_t chain) {
    return work->lanes[chain].front.items[0].kind;
}

BB_HOT int64_t travel_so_far(const bb_work *work, const bb_lane *lane) {
    return (int64_t)work->tick * lane->front.speed;
}

/* Returns where the departed item would be now, as a position on the front segment. */
BB_HOT int64_t departed_position(const bb_work *work, const bb_lane *lane) {
    return lane->departed + travel_so_far(work, lane);
}

/* Removes the first item of a chain that is up to date. */
BB_HOT void take_from(bb_work *work, bb_lane *lane) {
    lane->departed = queue_first(&lane->front) - travel_so_far(work, lane);
    queue_drop_first(&lane->front, work->spacing);
    work->handovers++;
    after_take(work, lane);
}

BB_HOT void take_first(bb_work *work, uint32_t chain) {
    catch_up(work, chain);
    take_from(work, &work->lanes[chain]);
}

static void report_first(bb_work *work, bb_handover_type type, uint32_t index, uint32_t chain) {
    catch_up(work, chain);
    const bb_track track = bb_track_of(work, chain);
    const bb_place place = {chain, bb_track_start(&track, 0) + queue_first(track.front)};
    bb_belts_report(work, type, index, place, first_kind(work, chain));
}

BB_HOT bb_chain_window entry_window(const bb_work *work, int64_t position) {
    return (bb_chain_window){position, position + work->spacing - 1, false, NULL};
}

BB_HOT bb_chain_window mid_belt_window(const bb_work *work, int64_t position, uint16_t *guess) {
    const bb_insertion insertion = work->belts->topology.input.insertion;
    const int32_t wiggle = insertion == BB_INSERT_EXACT ? 0 : BB_WIGGLE;
    return (bb_chain_window){position - wiggle, position + wiggle, insertion == BB_INSERT_PUSH,
                             guess};
}

/* Cuts a window to the chain and to a spacing behind the item that last left it. */
BB_HOT bb_chain_window clip_window(const bb_work *work, uint32_t chain, const bb_track *track,
                                   bb_chain_window window) {
    if (!track->loop) {
        const int64_t furthest = bb_min(
            departed_position(work, &work->lanes[chain]) - work->spacing, track->front->length - 1);
        window.low = bb_max(window.low, 0);
        window.high = bb_min(window.high, bb_track_start(track, 0) + furthest);
    }
    return window;
}

/* Offers an item to a window, and returns its position, or -1 if there is no room. offer_at_start
 * below and event/simple_window.h repeat this as fast paths. */
static inline int64_t offer(bb_work *work, uint32_t chain, bb_chain_window window, uint16_t kind) {
    catch_up(work, chain);
    const bb_track track = bb_track_of(work, chain);
    const int64_t position =
        insert_in_window(work, &track, clip_window(work, chain, &track, window), kind);
    if (position >= 0) {
        after_insert(work, (bb_place){chain, position}, kind, window.may_push);
    }
    return position;
}

/* Returns the position of the last item of a chain without joints, or else of its departed item. */
BB_HOT int64_t rearmost(const bb_work *work, const bb_lane *lane) {
    return lane->front.count > 0 ? queue_last(&lane->front, work->spacing)
                                 : departed_position(work, lane);
}

/* A fast path for `offer`, for the entry window at the start of a chain without joints. follow_onto
 * (event/splitters.h) repeats it. */
BB_HOT int64_t offer_at_start(bb_work *work, uint32_t chain, uint16_t kind) {
    bb_lane *lane = &work->lanes[chain];
    catch_up_start(work, lane);
    const int64_t ahead = bb_min(rearmost(work, lane), departed_position(work, lane));
    const int64_t position = bb_min(ahead - work->spacing, work->spacing - 1);
    work->checks++;
    if (position < 0) {
        return -1;
    }
    queue_append(&lane->front, (int32_t)position, kind, work->spacing);
    after_append(work, chain, position, kind);
    return position;
}

BB_HOT bool is_plain_start(const bb_work *work, uint32_t chain, int64_t position) {
    return position == 0 && (work->lanes[chain].flags & BB_LANE_JOINTED) == 0;
}

BB_HOT int64_t offer_at_entry(bb_work *work, uint32_t chain, int64_t position, uint16_t kind) {
    return is_plain_start(work, chain, position)
               ? offer_at_start(work, chain, kind)
               : offer(work, chain, entry_window(work, position), kind);
}

static inline uint64_t *sink_tick(const bb_work *work, uint32_t chain) {
    const bb_topology *topology = &work->belts->topology;
    return &work->belts->sink_ticks[(size_t)topology->chains[chain].sink * topology->input.lanes +
                                    bb_lane_of(topology, chain)];
}

/* `drain` (event/catch_up.h) repeats this as a fast path. */
BB_HOT void run_sink(bb_work *work, uint32_t chain) {
    const bb_topology *topology = &work->belts->topology;
    if (!has_ready_item(work, chain)) {
        return;
    }
    if ((work->lanes[chain].flags & BB_LANE_SLOW_SINK) != 0) {
        if (work->tick < *sink_tick(work, chain)) {
            return;
        }
        *sink_tick(work, chain) =
            work->tick + topology->input.sinks[topology->chains[chain].sink].every;
    }
    if (work->reports) {
        report_first(work, BB_HANDOVER_SINK, topology->chains[chain].sink, chain);
    }
    work->totals.consumed++;
    take_first(work, chain);
}

/* Returns the side that goes first: the priority if there is one, and otherwise `turn`. */
BB_HOT uint32_t first_side(uint8_t priority, uint8_t turn) {
    _Static_assert(BB_CENTER == 0 && BB_LEFT == 1 && BB_RIGHT == 2, "a bit for each priority");
    return (turn | priority >> 1U) & ~(uint32_t)priority & 1U;
}

/* Returns the only output by which a kind may leave a splitter that has a filter. */
BB_HOT uint32_t filtered_side(const bb_splitter *splitter, uint16_t kind) {
    return bb_side_index(splitter->output_priority) ^ (kind != splitter->filter);
}

/* Each turn goes to the side that was not used. */
BB_HOT void pass_splitter_turns(bb_splitter *splitter, uint32_t lane, uint32_t in_side,
                                uint32_t out_side) {
    splitter->input_turn[lane] = (uint8_t)(in_side ^ 1U);
    splitter->output_turn[lane] = (uint8_t)(out_side ^ 1U);
}

BB_HOT void split_from(bb_work *work, bb_splitter *splitter, uint32_t lane, uint32_t in_side) {
    const uint32_t from = splitter->inputs[in_side] + lane;
    if (!has_ready_item(work, from)) {
        return;
    }
    const uint16_t kind = first_kind(work, from);
    uint32_t side = splitter->has_filter
                        ? filtered_side(splitter, kind)
                        : first_side(splitter->output_priority, splitter->output_turn[lane]);
    for (uint32_t tries = splitter->has_filter ? 1 : 2; tries > 0; tries--, side ^= 1U) {
        if (offer_at_entry(work, splitter->outputs[side] + lane, 0, kind) >= 0) {
            pass_splitter_turns(splitter, lane, in_side, side);
            take_first(work, from);
            return;
        }
    }
}

/* event/splitters.h repeats the usual case of this as a fast path. */
static inline void run_splitter(bb_work *work, bb_splitter *splitter, uint32_t lane) {
    const uint32_t first = first_side(splitter->input_priority, splitter->input_turn[lane]);
    for (uint32_t i = 0; i < 2; i++) {
        split_from(work, splitter, lane, first ^ i);
    }
}

/* An item that a side-load has just put near a chain's end was not ready when side-loads began. */
BB_HOT bool is_ready_to_side_load(bb_work *work, uint32_t chain) {
    return has_ready_item(work, chain) && ((work->lanes[chain].flags & BB_LANE_LANDED) == 0 ||
                                           work->belts->extras[chain].landed_tick != work->tick);
}

BB_HOT bool side_load(bb_work *work, uint32_t from, uint32_t to, bb_landing *landing) {
    const bb_chain *target = &work->belts->topology.chains[to];
    bb_lane *lane = &work->lanes[to];
    const int64_t front_start = target->length - lane->front.length;
    bb_chain_window window = mid_belt_window(work, landing->position, &landing->guess);
    catch_up(work, to);
    if (target->end == BB_END_SIDE_LOAD && is_ready_to_side_load(work, to)) {
        window.high = bb_min(window.high, front_start + queue_first(&lane->front) - work->spacing);
    }
    const int64_t position = offer(work, to, window, first_kind(work, from));
    if (position < 0) {
        return false;
    }
    if (position + lane->front.speed >= target->length) {
        lane->flags |= BB_LANE_LANDED;
        work->belts->extras[to].landed_tick = work->tick;
    }
    take_first(work, from);
    return true;
}

BB_HOT uint32_t feeder_count(const bb_landing *landing) {
    return (uint32_t)(landing->feeders[0] != BB_NO_INDEX) + (landing->feeders[1] != BB_NO_INDEX);
}

/* Returns the first side that has a feeder. */
BB_HOT uint32_t fed_side(const bb_landing *landing) {
    return landing->feeders[0] == BB_NO_INDEX;
}

BB_HOT void pass_landing_turn(const bb_work *work, const bb_landing *landing, uint32_t used) {
    if (work->belts->topology.input.lanes == 1) {
        landing->cell->side_turn = used == 0;
    }
}

/* visit_landing (event/side_loads.h) repeats this as a fast path, for one feeder. */
BB_HOT void run_landing(bb_work *work, uint32_t chain, bb_landing *landing) {
    uint32_t left = feeder_count(landing);
    uint32_t side = left == 2 ? landing->cell->side_turn : fed_side(landing);
    for (; left > 0; left--, side ^= 1U) {
        const uint32_t feeder = landing->feeders[side];
        if (is_ready_to_side_load(work, feeder) && side_load(work, feeder, chain, landing)) {
            pass_landing_turn(work, landing, side);
        }
    }
}

BB_HOT void count_made(bb_work *work, bb_place place, uint32_t number, uint16_t kind) {
    work->totals.made++;
    work->handovers++;
    if (work->reports) {
        const uint32_t source = work->belts->topology.chains[place.chain].sources[number].source;
        bb_belts_report(work, BB_HANDOVER_SOURCE, source, place, kind);
    }
}

BB_HOT void restart_timer(bb_work *work, bb_place place, uint32_t number) {
    bb_source_timer *timer = &bb_lane_timers(&work->lanes[place.chain])[number];
    timer->next_tick = work->tick + timer->every;
    count_made(work, place, number, timer->kind);
}

/* Runs a source whose `every` has passed. Three fast paths repeat this: run_steady_source
 * (every_tick.h), visit_source (event/sources.h) and event/made_ahead.h. */
BB_HOT void run_source(bb_work *work, uint32_t chain, uint32_t number) {
    const bb_source_timer *timer = &bb_lane_timers(&work->lanes[chain])[number];
    bb_lane_source *source = &work->belts->topology.chains[chain].sources[number];
    const int64_t position =
        source->mid_belt
            ? offer(work, chain, mid_belt_window(work, source->position, &source->guess),
                    timer->kind)
            : offer_at_entry(work, chain, source->position, timer->kind);
    if (position >= 0) {
        restart_timer(work, (bb_place){chain, position}, number);
    }
}

#endif
