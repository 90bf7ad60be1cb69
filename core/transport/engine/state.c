/* The state of fixtures: setting it up and clearing it, giving it out for a saved game, and
 * resuming from one. */
#include "internal/memory.h"
#include "transport/engine/belts.h"

bool bb_fit_fixture_states(bb_belts *belts) {
    const bb_allocator *allocator = &belts->options.allocator;
    const bb_transport_input *input = &belts->topology.input;
    size_t *capacities = belts->fixture_capacities;
    const size_t ticks_size = input->lanes * sizeof(uint64_t);
    return bb_reserve_zeroed(allocator, &belts->source_ticks, &capacities[BB_FIXTURE_SOURCE],
                             input->source_count, ticks_size) &&
           bb_reserve_zeroed(allocator, &belts->sink_ticks, &capacities[BB_FIXTURE_SINK],
                             input->sink_count, ticks_size) &&
           bb_reserve_zeroed(allocator, &belts->buildings, &capacities[BB_FIXTURE_BUILDING],
                             input->building_count, sizeof *belts->buildings) &&
           bb_reserve_zeroed(allocator, &belts->arms, &capacities[BB_FIXTURE_ARM], input->arm_count,
                             sizeof *belts->arms);
}

static bb_kind_buffer *set_up_buffers(bb_kind_buffer *buffer, const bb_amount *amounts,
                                      size_t count, uint32_t batches) {
    for (size_t i = 0; i < count; i++) {
        *buffer++ =
            (bb_kind_buffer){0, amounts[i].count * batches, amounts[i].kind, amounts[i].count};
    }
    return buffer;
}

static bool start_building(bb_belts *belts, uint32_t number) {
    const bb_building *plan = &belts->topology.input.buildings[number];
    const bb_recipe *recipe = &plan->recipe;
    bb_kind_buffer *buffers =
        bb_allocate(&belts->options.allocator, recipe->ingredient_count + recipe->product_count,
                    sizeof *buffers);
    if (buffers == NULL) {
        return false;
    }
    belts->buildings[number] = (bb_building_state){.buffers = buffers,
                                                   .ticks = recipe->ticks,
                                                   .ingredients = (uint8_t)recipe->ingredient_count,
                                                   .products = (uint8_t)recipe->product_count};
    buffers = set_up_buffers(buffers, recipe->ingredients, recipe->ingredient_count, plan->buffer);
    set_up_buffers(buffers, recipe->products, recipe->product_count, plan->buffer);
    return true;
}

bool bb_start_fixture(bb_belts *belts, bb_fixture_type type, uint32_t number) {
    if (type == BB_FIXTURE_ARM) {
        const bb_arm *plan = &belts->topology.input.arms[number];
        belts->arms[number] = (bb_arm_state){.every = plan->every, .has_to = plan->has_to};
    }
    return type != BB_FIXTURE_BUILDING || start_building(belts, number);
}

void bb_clear_fixture(bb_belts *belts, bb_fixture_type type, uint32_t number) {
    uint64_t held = 0;
    if (type == BB_FIXTURE_BUILDING) {
        bb_building_state *building = &belts->buildings[number];
        for (uint32_t i = 0; i < (uint32_t)building->ingredients + building->products; i++) {
            held += building->buffers[i].held;
        }
        bb_release(&belts->options.allocator, building->buffers);
        *building = (bb_building_state){0};
    } else if (type == BB_FIXTURE_ARM) {
        held = belts->arms[number].holds_item;
        belts->arms[number] = (bb_arm_state){0};
    } else {
        const size_t lanes = belts->topology.input.lanes;
        uint64_t *ticks = type == BB_FIXTURE_SOURCE ? belts->source_ticks : belts->sink_ticks;
        memset(&ticks[number * lanes], 0, lanes * sizeof *ticks);
    }
    belts->work.totals.in_buildings -= held;
    belts->work.totals.returned += held;
}

void bb_belts_get_arm(const void *state, uint32_t number, bb_arm_status *arm) {
    const bb_arm_state *own = &((const bb_belts *)state)->arms[number];
    arm->ready_tick = own->ready_tick;
    arm->kind = own->holds_item ? own->kind : 0;
    arm->holds_item = own->holds_item;
}

void bb_belts_get_building(const void *state, uint32_t number, bb_building_status *building) {
    const bb_building_state *own = &((const bb_belts *)state)->buildings[number];
    building->finish_tick = own->finish_tick;
    building->input_turn = own->input_turn;
    building->output_turn = own->output_turn;
    for (uint32_t i = 0; i < own->ingredients; i++) {
        building->ingredients[i] = own->buffers[i].held;
    }
    for (uint32_t i = 0; i < own->products; i++) {
        building->products[i] = own->buffers[own->ingredients + i].held;
    }
}

bb_status bb_belts_get_layout(void *state, const bb_layout **layout) {
    *layout = (const bb_layout *)&((const bb_belts *)state)->topology;
    return BB_OK;
}

static void list_state(bb_belt_timers *timers, bb_item at, bb_tile_state_type type, uint32_t lane,
                       int64_t past_end) {
    const bb_tile_state state = {at.x, at.y, (int16_t)past_end, (uint8_t)type, (uint8_t)lane};
    bb_answers_add(timers->tile_states, &state, sizeof state);
}

/* A splitter's turns are listed with the chain that enters its left half. */
static void list_end_states(const bb_belts *belts, uint32_t number, bb_belt_timers *timers) {
    const bb_topology *topology = &belts->topology;
    const bb_chain *chain = &topology->chains[number];
    const bb_lane *lane = &belts->work.lanes[number];
    const uint32_t side = bb_lane_of(topology, number);
    const bb_item end = bb_topology_item_at(topology, (bb_place){number, chain->length - 1});
    const int64_t past_end =
        lane->departed + (int64_t)belts->work.tick * lane->front.speed - lane->front.length;
    const bool enters_splitter = chain->end == BB_END_SPLITTER;
    if (past_end < topology->input.spacing - 1) {
        list_state(timers, end, enters_splitter ? BB_STATE_DEPARTED_WAY_IN : BB_STATE_DEPARTED,
                   side, past_end);
    }
    if (enters_splitter && topology->splitters[chain->target].inputs[0] + side == number) {
        if (topology->splitters[chain->target].input_turn[side] != 0) {
            list_state(timers, end, BB_STATE_INPUT_TURN, side, 0);
        }
        if (topology->splitters[chain->target].output_turn[side] != 0) {
            list_state(timers, end, BB_STATE_OUTPUT_TURN, side, 0);
        }
    }
}

static void list_side_turns(const bb_grid *grid, bb_belt_timers *timers) {
    for (size_t i = 0; i < grid->count; i++) {
        const bb_chunk *chunk = grid->chunks[i].chunk;
        for (int32_t j = 0; j < BB_CHUNK_SIDE * BB_CHUNK_SIDE; j++) {
            const bb_cell *cell = &chunk->cells[j / BB_CHUNK_SIDE][j % BB_CHUNK_SIDE];
            if (bb_has_lanes(cell) && cell->side_turn != 0) {
                const bb_item at = {.x = chunk->x + j % BB_CHUNK_SIDE,
                                    .y = chunk->y + j / BB_CHUNK_SIDE};
                list_state(timers, at, BB_STATE_SIDE_TURN, 0, 0);
            }
        }
    }
}

/* Copies timers between arrays that have different numbers of entries for each fixture. */
static void copy_ticks(uint64_t *to, size_t to_lanes, const uint64_t *from, size_t from_lanes,
                       size_t fixtures) {
    for (size_t i = 0; i < fixtures; i++) {
        for (size_t lane = 0; lane < to_lanes && lane < from_lanes; lane++) {
            to[i * to_lanes + lane] = from[i * from_lanes + lane];
        }
    }
}

bb_status bb_belts_get_timers(void *state, bb_belt_timers *timers) {
    bb_belts *belts = state;
    const bb_transport_input *input = &belts->topology.input;
    timers->standing = bb_retraced_standing(belts);
    for (uint32_t chain = 0; chain < belts->lane_count; chain++) {
        if (belts->work.lanes[chain].front.items != NULL) {
            bb_settle_lane(belts, chain);
            timers->standing += belts->work.lanes[chain].standing;
            list_end_states(belts, chain, timers);
        }
    }
    list_side_turns(&belts->topology.grid, timers);
    copy_ticks(timers->source_ticks, 2, belts->source_ticks, input->lanes, input->source_count);
    copy_ticks(timers->sink_ticks, 2, belts->sink_ticks, input->lanes, input->sink_count);
    return BB_OK;
}

static void resume_building(bb_building_state *own, const bb_building_status *saved) {
    own->finish_tick = saved->finish_tick;
    own->input_turn = (uint8_t)saved->input_turn;
    own->output_turn = (uint8_t)saved->output_turn;
    for (uint32_t i = 0; i < own->ingredients; i++) {
        own->buffers[i].held = saved->ingredients[i];
    }
    for (uint32_t i = 0; i < own->products; i++) {
        own->buffers[own->ingredients + i].held = saved->products[i];
    }
}

void bb_resume_fixtures(bb_belts *belts, const bb_belt_state *state) {
    const bb_transport_input *input = &belts->topology.input;
    belts->work.tick = belts->retraced_tick = state->tick;
    belts->retraced_standing = state->standing;
    copy_ticks(belts->source_ticks, input->lanes, state->source_ticks, 2, input->source_count);
    copy_ticks(belts->sink_ticks, input->lanes, state->sink_ticks, 2, input->sink_count);
    for (size_t i = 0; i < input->building_count; i++) {
        resume_building(&belts->buildings[i], &state->buildings[i]);
    }
    for (size_t i = 0; i < input->arm_count; i++) {
        belts->arms[i].ready_tick = state->arms[i].ready_tick;
        belts->arms[i].kind = state->arms[i].kind;
        belts->arms[i].holds_item = state->arms[i].holds_item;
    }
}

static void resume_tile(bb_belts *belts, const bb_tile_state *state) {
    const bb_topology *topology = &belts->topology;
    bb_cell *cell = bb_grid_claimed_cell(&topology->grid, state->x, state->y);
    if (state->type == BB_STATE_SIDE_TURN) {
        cell->side_turn = 1;
    } else if (state->type == BB_STATE_INPUT_TURN) {
        topology->splitters[cell->link].input_turn[state->lane] = 1;
    } else if (state->type == BB_STATE_OUTPUT_TURN) {
        topology->splitters[cell->link].output_turn[state->lane] = 1;
    } else {
        const bb_run *run = bb_topology_run_at(topology, cell, state->type == BB_STATE_DEPARTED);
        bb_lane *lane = &belts->work.lanes[bb_chain_of(topology, run->path, state->lane)];
        lane->departed =
            lane->front.length + state->past_end - (int64_t)belts->work.tick * lane->front.speed;
    }
}

void bb_resume_chains(bb_belts *belts, const bb_belt_state *state) {
    belts->work.totals = state->totals;
    belts->work.handovers = state->handovers;
    for (size_t i = 0; i < state->tile_state_count; i++) {
        resume_tile(belts, &state->tile_states[i]);
    }
}
