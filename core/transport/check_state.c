/* Checking the state from which a world resumes. Algorithms take for granted whatever holds of
 * every state that a run can reach, so each such fact is checked here. */
#include "base/problem.h"
#include "transport/check.h"

#define TICK_LIMIT (UINT64_C(1) << 48) /* a tick times a speed stays far below INT64_MAX */

static const char *const impossible_timer = "has a timer that it cannot have set";

/* Whether a timer is unset, or was set `delay` ahead at one of the ticks so far. */
static bool is_possible_timer(const bb_belt_state *state, uint64_t timer, uint32_t delay) {
    return timer == 0 || (timer > delay && timer - delay <= state->tick);
}

/* `every` is 0 for an unused number. */
static const char *lane_timers_defect(const bb_transport_input *input, const uint64_t timers[2],
                                      uint8_t chosen, uint32_t every) {
    for (uint32_t lane = 0; lane < 2; lane++) {
        const bool is_used = every != 0 && lane < input->lanes && bb_lane_is_chosen(chosen, lane);
        if (is_used ? !is_possible_timer(input->resume, timers[lane], every) : timers[lane] != 0) {
            return impossible_timer;
        }
    }
    return NULL;
}

static bool is_possible_turn(uint32_t turn, uint32_t lane_ports) {
    return turn == 0 || turn < lane_ports;
}

/* Whether the stocks of one side of a recipe are within that many batches. */
static bool stocks_fit(const uint32_t *stocks, const bb_amount *amounts, size_t count,
                       uint32_t batches) {
    for (size_t i = 0; i < BB_MAX_RECIPE_KINDS; i++) {
        if (stocks[i] > (i < count ? amounts[i].count * batches : 0)) {
            return false;
        }
    }
    return true;
}

static const char *building_defect(const bb_topology *topology, size_t number) {
    const bb_belt_state *state = topology->input.resume;
    const bb_building *building = &topology->input.buildings[number];
    const bb_building_status *status = &state->buildings[number];
    const bb_recipe *recipe = &building->recipe;
    const bool works = status->finish_tick != 0;
    if (works && (status->finish_tick <= state->tick ||
                  !is_possible_timer(state, status->finish_tick, recipe->ticks))) {
        return impossible_timer;
    }
    /* A batch begins only if there is room for its products. */
    if (!stocks_fit(status->ingredients, recipe->ingredients, recipe->ingredient_count,
                    building->buffer) ||
        !stocks_fit(status->products, recipe->products, recipe->product_count,
                    (uint32_t)building->buffer - works)) {
        return "holds more than its buffer can";
    }
    const bb_port_range *ports = &topology->port_ranges[number];
    return is_possible_turn(status->input_turn, ports->inputs) &&
                   is_possible_turn(status->output_turn, ports->outputs)
               ? NULL
               : "has the turn at a port that it lacks";
}

static const char *arm_defect(const bb_belt_state *state, const bb_arm *arm,
                              const bb_arm_status *status) {
    if (!is_possible_timer(state, status->ready_tick, arm->every) ||
        (arm->every == 0 && status->ready_tick != 0)) {
        return impossible_timer;
    }
    if (!status->holds_item) {
        if (arm->has_to && status->ready_tick > state->tick) {
            return "is empty before the end of its swing";
        }
        return status->kind != 0 ? "is empty, but has a kind of item" : NULL;
    }
    return !arm->has_to || status->ready_tick == 0 || (arm->has_kind && status->kind != arm->kind)
               ? "holds an item that it cannot have taken"
               : NULL;
}

static const char *fixture_defect(const bb_topology *topology, bb_fixture_type type,
                                  size_t number) {
    const bb_transport_input *input = &topology->input;
    const bb_belt_state *state = input->resume;
    switch (type) {
    case BB_FIXTURE_SOURCE:
        return lane_timers_defect(input, &state->source_ticks[2 * number],
                                  input->sources[number].lane, input->sources[number].every);
    case BB_FIXTURE_SINK:
        return lane_timers_defect(input, &state->sink_ticks[2 * number], input->sinks[number].lane,
                                  input->sinks[number].every);
    case BB_FIXTURE_BUILDING:
        return building_defect(topology, number);
    default:
        return arm_defect(state, &input->arms[number], &state->arms[number]);
    }
}

static const char *departed_defect(const bb_topology *topology, const bb_cell *cell,
                                   const bb_tile_state *state) {
    const bool way_in = state->type == BB_STATE_DEPARTED_WAY_IN;
    const bb_run *run = bb_topology_run_at(topology, cell, !way_in);
    if ((way_in && cell->type != BB_TILE_SPLITTER) ||
        !bb_is_chain_end(topology, run, state->x, state->y)) {
        return "has an item that left it, but does not end a chain";
    }
    return state->past_end < -(int32_t)cell->speed || state->past_end >= topology->input.spacing - 1
               ? "has an item that left it at a distance out of range"
               : NULL;
}

static const char *tile_state_defect(const bb_topology *topology, const bb_tile_state *state) {
    const bb_cell *cell = bb_grid_cell(&topology->grid, state->x, state->y);
    if (!bb_has_lanes(cell) || state->lane >= topology->input.lanes) {
        return "has a state for a lane that is not there";
    }
    if (topology->input.resume->tick == 0) {
        return "has a state before the first tick";
    }
    bool has_turn = false;
    switch (state->type) {
    case BB_STATE_DEPARTED:
    case BB_STATE_DEPARTED_WAY_IN:
        return departed_defect(topology, cell, state);
    case BB_STATE_SIDE_TURN:
        has_turn = cell->type == BB_TILE_BELT && topology->input.lanes == 1;
        break;
    case BB_STATE_INPUT_TURN:
    case BB_STATE_OUTPUT_TURN:
        has_turn = cell->type == BB_TILE_SPLITTER && cell->half == 0;
        break;
    default:
        return "has a state of an unknown type";
    }
    return has_turn && state->past_end == 0 ? NULL : "has a turn that such a tile cannot have";
}

int bb_compare_tile_states(const void *left, const void *right) {
    const bb_tile_state *a = left;
    const bb_tile_state *b = right;
    if (a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    return a->type != b->type ? a->type - b->type : a->lane - b->lane;
}

static bb_status check_tile_states(const bb_topology *topology, bb_world_report *report) {
    const bb_belt_state *resume = topology->input.resume;
    for (size_t i = 0; i < resume->tile_state_count; i++) {
        const bb_tile_state *state = &resume->tile_states[i];
        const char *defect = i > 0 && bb_compare_tile_states(state - 1, state) >= 0
                                 ? "has a state that is repeated or out of order"
                                 : tile_state_defect(topology, state);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_WORLD, 0, "the tile at [%d, %d] %s", state->x,
                             state->y, defect);
        }
    }
    return BB_OK;
}

static bool count_items(void *context, const bb_item *items, size_t count) {
    (void)items;
    *(uint64_t *)context += count;
    return true;
}

static uint64_t items_held(const bb_transport_input *input) {
    uint64_t held = 0;
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_building_status *status = &input->resume->buildings[i];
        for (size_t kind = 0; kind < BB_MAX_RECIPE_KINDS; kind++) {
            held += (uint64_t)status->ingredients[kind] + status->products[kind];
        }
    }
    for (size_t i = 0; i < input->arm_count; i++) {
        held += input->resume->arms[i].holds_item;
    }
    return held;
}

static const char *totals_defect(const bb_transport_input *input, uint64_t on_belts) {
    const bb_belt_state *state = input->resume;
    const bb_totals *totals = &state->totals;
    if (totals->in_buildings != items_held(input)) {
        return "the total in buildings is not what the buildings and arms hold";
    }
    uint64_t sum = on_belts + totals->in_buildings;
    if (__builtin_add_overflow(sum, totals->consumed, &sum) ||
        __builtin_add_overflow(sum, totals->returned, &sum) || sum != totals->made ||
        totals->found != 0) {
        return "the items that were made are not all accounted for";
    }
    return state->standing > (state->tick > 0 ? totals->made : 0)
               ? "more items stood still than can have"
               : NULL;
}

static const char *outline_defect(const bb_transport_input *input) {
    const bb_belt_state *state = input->resume;
    if ((input->source_count > 0 && state->source_ticks == NULL) ||
        (input->sink_count > 0 && state->sink_ticks == NULL) ||
        (input->building_count > 0 && state->buildings == NULL) ||
        (input->arm_count > 0 && state->arms == NULL) ||
        (state->tile_state_count > 0 && state->tile_states == NULL)) {
        return "the state to resume has a count without its array";
    }
    if (state->tick >= TICK_LIMIT) {
        return "the tick to resume from is 2^48 or more";
    }
    return input->edit_count > 0 && input->edits[0].tick <= state->tick
               ? "an edit is due at a tick that has passed"
               : NULL;
}

bb_status bb_check_belt_state(const bb_topology *topology, bb_world_report *report) {
    const bb_transport_input *input = &topology->input;
    const char *defect = outline_defect(input);
    if (defect != NULL) {
        return bb_reject(report, BB_PART_WORLD, 0, "%s", defect);
    }
    bb_status status = check_tile_states(topology, report);
    for (bb_fixture_type type = BB_FIXTURE_SOURCE; type <= BB_FIXTURE_ARM; type++) {
        for (size_t i = 0; i < bb_fixture_limit(input, type) && status == BB_OK; i++) {
            status = bb_blame_fixture(input, type, i, fixture_defect(topology, type, i), report);
        }
    }
    uint64_t on_belts = 0;
    if (status != BB_OK || !bb_visit_items(input, count_items, &on_belts)) {
        return status != BB_OK ? status : BB_OUT_OF_MEMORY;
    }
    defect = totals_defect(input, on_belts);
    return defect != NULL ? bb_reject(report, BB_PART_WORLD, 0, "%s", defect) : BB_OK;
}
