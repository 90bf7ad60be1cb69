/* The hand-over rule for buildings, over any storage. */
#ifndef BB_TRANSPORT_ENGINE_BUILDINGS_H
#define BB_TRANSPORT_ENGINE_BUILDINGS_H

#include "transport/engine/handovers.h"

/* Returns the buffer that would take this kind now, or NULL. */
BB_HOT bb_kind_buffer *buffer_wanting(const bb_building_state *state, uint16_t kind) {
    for (bb_kind_buffer *buffer = state->buffers; buffer < state->buffers + state->ingredients;
         buffer++) {
        if (buffer->kind == kind) {
            return buffer->held < buffer->most ? buffer : NULL;
        }
    }
    return NULL;
}

BB_HOT bool wants_anything(const bb_building_state *state) {
    bool wants = false;
    for (const bb_kind_buffer *buffer = state->buffers;
         buffer < state->buffers + state->ingredients; buffer++) {
        wants |= buffer->held < buffer->most;
    }
    return wants;
}

/* Returns the first product that the building holds, or NULL. */
BB_HOT bb_kind_buffer *buffer_to_give(const bb_building_state *state) {
    bb_kind_buffer *products = state->buffers + state->ingredients;
    for (bb_kind_buffer *buffer = products; buffer < products + state->products; buffer++) {
        if (buffer->held > 0) {
            return buffer;
        }
    }
    return NULL;
}

BB_HOT bool can_begin_batch(const bb_building_state *state) {
    bool can = state->finish_tick == 0;
    for (uint32_t i = 0; can && i < (uint32_t)state->ingredients + state->products; i++) {
        const bb_kind_buffer *buffer = &state->buffers[i];
        can = i < state->ingredients ? buffer->held >= buffer->count
                                     : buffer->held + buffer->count <= buffer->most;
    }
    return can;
}

BB_HOT uint32_t next_in_circle(uint32_t turn, uint32_t count) {
    return turn + 1 < count ? turn + 1 : 0;
}

BB_HOT void take_ingredients(bb_work *work, bb_building_state *state,
                             const bb_lane_port *lane_ports, uint32_t count) {
    uint32_t turn = state->input_turn;
    for (uint32_t i = 0; i < count; i++) {
        const bb_lane_port *lane_port = &lane_ports[turn];
        turn = next_in_circle(turn, count);
        if (lane_port->chain == BB_NO_INDEX || !has_ready_item(work, lane_port->chain)) {
            continue;
        }
        bb_kind_buffer *buffer = buffer_wanting(state, first_kind(work, lane_port->chain));
        if (buffer == NULL) {
            continue;
        }
        if (work->reports) {
            report_first(work, BB_HANDOVER_BUILDING_IN, lane_port->building, lane_port->chain);
        }
        buffer->held++;
        work->totals.in_buildings++;
        state->input_turn = (uint8_t)turn;
        take_first(work, lane_port->chain);
    }
}

BB_HOT void work_on_batch(bb_work *work, bb_building_state *state) {
    bb_kind_buffer *products = state->buffers + state->ingredients;
    if (state->finish_tick == work->tick) {
        state->finish_tick = 0;
        for (bb_kind_buffer *buffer = products; buffer < products + state->products; buffer++) {
            buffer->held += buffer->count;
            work->totals.made += buffer->count;
            work->totals.in_buildings += buffer->count;
        }
    }
    if (can_begin_batch(state)) {
        state->finish_tick = work->tick + state->ticks;
        for (bb_kind_buffer *buffer = state->buffers; buffer < products; buffer++) {
            buffer->held -= buffer->count;
            work->totals.consumed += buffer->count;
            work->totals.in_buildings -= buffer->count;
        }
    }
}

BB_HOT void give_products(bb_work *work, bb_building_state *state, const bb_lane_port *lane_ports,
                          uint32_t count) {
    uint32_t turn = state->output_turn;
    bb_kind_buffer *buffer = buffer_to_give(state);
    for (uint32_t i = 0; i < count && buffer != NULL; i++) {
        const bb_lane_port *lane_port = &lane_ports[turn];
        turn = next_in_circle(turn, count);
        const int64_t position =
            lane_port->chain != BB_NO_INDEX
                ? offer_at_entry(work, lane_port->chain, lane_port->position, buffer->kind)
                : -1;
        if (position < 0) {
            continue;
        }
        if (work->reports) {
            bb_belts_report(work, BB_HANDOVER_BUILDING_OUT, lane_port->building,
                            (bb_place){lane_port->chain, position}, buffer->kind);
        }
        buffer->held--;
        work->totals.in_buildings--;
        work->handovers++;
        state->output_turn = (uint8_t)turn;
        buffer = buffer_to_give(state);
    }
}

static inline void run_building(bb_work *work, uint32_t building) {
    const bb_topology *topology = &work->belts->topology;
    const bb_port_range range = topology->port_ranges[building];
    bb_building_state *state = &work->belts->buildings[building];
    if (range.inputs > 0 && wants_anything(state)) {
        take_ingredients(work, state, &topology->lane_ports[range.first], range.inputs);
    }
    work_on_batch(work, state);
    if (range.outputs > 0) {
        give_products(work, state, &topology->lane_ports[range.first + range.inputs],
                      range.outputs);
    }
}

#endif
