/* Giving out the state that a saved game holds besides its items, and resuming from it. */
#include "internal/belt_layout.h"
#include "internal/memory.h"
#include "transport/plain/plain.h"

void bb_plain_get_arm(const void *state, uint32_t number, bb_arm_status *arm) {
    const bb_arm_status *own = &((const bb_plain *)state)->arms[number].status;
    arm->ready_tick = own->ready_tick;
    arm->kind = own->kind;
    arm->holds_item = own->holds_item;
}

/* A turn here counts both lanes of every port, but a saved one counts only the lanes in use.
 * Returns how many of those are among the first `turns`. */
static uint32_t lanes_in_use(const bb_plain *plain, const bb_port *ports, size_t turns) {
    uint32_t count = 0;
    for (uint32_t turn = 0; turn < turns; turn++) {
        count += turn % 2 < plain->input.lanes && bb_lane_is_chosen(ports[turn / 2].lane, turn % 2);
    }
    return count;
}

static uint32_t public_turn(const bb_plain *plain, const bb_port *ports, size_t count,
                            uint32_t turn) {
    const uint32_t served = lanes_in_use(plain, ports, turn);
    return served < lanes_in_use(plain, ports, 2 * count) ? served : 0;
}

static uint32_t own_turn(const bb_plain *plain, const bb_port *ports, uint32_t served) {
    uint32_t turn = 0;
    while (lanes_in_use(plain, ports, turn) < served) {
        turn++;
    }
    return turn;
}

void bb_plain_get_building(const void *state, uint32_t number, bb_building_status *building) {
    const bb_plain *plain = state;
    const bb_building *plan = &plain->input.buildings[number];
    *building = plain->buildings[number];
    building->input_turn =
        public_turn(plain, plan->inputs, plan->input_count, building->input_turn);
    building->output_turn =
        public_turn(plain, plan->outputs, plan->output_count, building->output_turn);
}

bb_status bb_plain_get_layout(void *state, const bb_layout **layout) {
    bb_plain *plain = state;
    const bb_allocator *allocator = &plain->options.allocator;
    bb_status status = BB_OK;
    if (plain->layout == NULL) {
        bb_tile *tiles = bb_allocate(allocator, plain->strip_count, sizeof *tiles);
        if (tiles == NULL) {
            return BB_OUT_OF_MEMORY;
        }
        bb_world world = {.struct_size = sizeof world, .tiles = tiles, .transport = &plain->input};
        for (size_t i = 0; i < plain->strip_count; i++) {
            if (bb_strip_starts_its_tile(&plain->strips[i])) {
                tiles[world.tile_count++] = plain->strips[i].tile;
            }
        }
        status = bb_layout_create(&world, allocator, &plain->layout);
        bb_release(allocator, tiles);
    }
    *layout = plain->layout;
    return status;
}

static void list_state(bb_belt_timers *timers, const bb_strip *strip, bb_tile_state_type type,
                       uint32_t lane, int32_t past_end) {
    const bb_tile_state state = {strip->x, strip->y, (int16_t)past_end, (uint8_t)type,
                                 (uint8_t)lane};
    bb_answers_add(timers->tile_states, &state, sizeof state);
}

static void list_lane_states(const bb_plain *plain, const bb_strip *strip, uint32_t lane,
                             bb_belt_timers *timers) {
    const int32_t past_end = bb_plain_departed_past_end(plain, strip, lane);
    if (past_end < plain->input.spacing - 1) {
        const bool is_way_in = strip->tile.type == BB_TILE_SPLITTER && strip->first_offset == 0;
        list_state(timers, strip, is_way_in ? BB_STATE_DEPARTED_WAY_IN : BB_STATE_DEPARTED, lane,
                   past_end);
    }
    if (strip->side_turn != 0 && plain->input.lanes == 1) {
        list_state(timers, strip, BB_STATE_SIDE_TURN, lane, 0);
    }
    if (strip->input_turn[lane] != 0) {
        list_state(timers, strip, BB_STATE_INPUT_TURN, lane, 0);
    }
    if (strip->output_turn[lane] != 0) {
        list_state(timers, strip, BB_STATE_OUTPUT_TURN, lane, 0);
    }
}

static void copy_ticks(uint64_t *to, const uint64_t *from, size_t fixtures) {
    for (size_t i = 0; i < 2 * fixtures; i++) {
        to[i] = from[i];
    }
}

bb_status bb_plain_get_timers(void *state, bb_belt_timers *timers) {
    const bb_plain *plain = state;
    copy_ticks(timers->source_ticks, plain->source_ticks, plain->input.source_count);
    copy_ticks(timers->sink_ticks, plain->sink_ticks, plain->input.sink_count);
    timers->standing = plain->standing;
    for (size_t i = 0; i < plain->strip_count; i++) {
        for (uint32_t lane = 0; lane < plain->input.lanes; lane++) {
            list_lane_states(plain, &plain->strips[i], lane, timers);
        }
    }
    return BB_OK;
}

static void resume_tile(bb_plain *plain, const bb_tile_state *state) {
    const int32_t offset = state->type == BB_STATE_DEPARTED ? BB_HALF_TILE : 0;
    bb_strip *strip = &plain->strips[bb_plain_strip_of(plain, state->x, state->y, offset)];
    if (state->type == BB_STATE_SIDE_TURN) {
        strip->side_turn = 1;
    } else if (state->type == BB_STATE_INPUT_TURN) {
        strip->input_turn[state->lane] = 1;
    } else if (state->type == BB_STATE_OUTPUT_TURN) {
        strip->output_turn[state->lane] = 1;
    } else {
        strip->departed[state->lane] = (bb_departure){plain->tick, -state->past_end, true};
    }
}

void bb_plain_resume(bb_plain *plain, const bb_belt_state *state) {
    const bb_transport_input *input = &plain->input;
    plain->tick = state->tick;
    plain->standing = state->standing;
    plain->counters.totals = state->totals;
    plain->counters.handovers = state->handovers;
    copy_ticks(plain->source_ticks, state->source_ticks, input->source_count);
    copy_ticks(plain->sink_ticks, state->sink_ticks, input->sink_count);
    for (size_t i = 0; i < input->building_count; i++) {
        bb_building_status *building = &plain->buildings[i];
        *building = state->buildings[i];
        building->input_turn = own_turn(plain, input->buildings[i].inputs, building->input_turn);
        building->output_turn = own_turn(plain, input->buildings[i].outputs, building->output_turn);
    }
    for (size_t i = 0; i < input->arm_count; i++) {
        plain->arms[i].status = state->arms[i];
    }
    for (size_t i = 0; i < state->tile_state_count; i++) {
        resume_tile(plain, &state->tile_states[i]);
    }
}
