/* The hand-over phase. Sides and lanes are indexed left, right. */
#include "transport/plain/plain.h"

/* Returns the furthest-forward item on a strip, or BB_NO_INDEX. */
uint32_t bb_plain_first_item(bb_plain *plain, uint32_t strip, uint32_t lane) {
    uint32_t found[BB_MOST_ON_A_TILE];
    return bb_plain_front_to_back(plain, strip, lane, found) > 0 ? found[0] : BB_NO_INDEX;
}

static void fix_readiness(bb_plain *plain) {
    for (size_t i = 0; i < plain->end_count; i++) {
        bb_strip *strip = &plain->strips[plain->ends[i]];
        for (uint32_t lane = 0; lane < plain->input.lanes; lane++) {
            const uint32_t first = bb_plain_first_item(plain, plain->ends[i], lane);
            strip->ready[lane] = first != BB_NO_INDEX &&
                                 bb_plain_along(plain, plain->ends[i], first) + strip->tile.speed >=
                                     strip->length[lane];
        }
    }
}

/* Takes the ready item off the end of a chain. */
bb_item bb_plain_take_first(bb_plain *plain, uint32_t strip, uint32_t lane) {
    const uint32_t first = bb_plain_first_item(plain, strip, lane);
    bb_strip *last = &plain->strips[strip];
    last->departed[lane] =
        (bb_departure){plain->tick, last->length[lane] - bb_plain_along(plain, strip, first), true};
    last->ready[lane] = false;
    plain->counters.handovers++;
    return bb_plain_remove_item(plain, first);
}

bb_strip_window bb_plain_entry_window(const bb_plain *plain, uint32_t strip, uint32_t lane) {
    return (bb_strip_window){.point = {strip, lane, 0}, .high = plain->input.spacing - 1};
}

bb_strip_window bb_plain_mid_belt_window(const bb_plain *plain, bb_point point) {
    const int32_t wiggle = plain->input.insertion == BB_INSERT_EXACT ? 0 : BB_WIGGLE;
    return (bb_strip_window){.point = point,
                             .low = -wiggle,
                             .high = wiggle,
                             .may_push = plain->input.insertion == BB_INSERT_PUSH};
}

/* Passes a strip's ready item on to a window, if there is room. */
static bool pass_on(bb_plain *plain, uint32_t from, uint32_t lane, bb_strip_window window) {
    const uint16_t kind = plain->items[bb_plain_first_item(plain, from, lane)].at.kind;
    bb_item placed;
    if (!bb_plain_insert(plain, window, kind, &placed)) {
        return false;
    }
    bb_plain_take_first(plain, from, lane);
    return true;
}

static void run_sink(bb_plain *plain, uint32_t index) {
    const bb_sink *sink = &plain->input.sinks[index];
    const uint32_t strip = bb_plain_strip_of(plain, sink->x, sink->y, BB_HALF_TILE);
    for (uint32_t lane = 0; lane < plain->input.lanes && strip != BB_NO_INDEX; lane++) {
        uint64_t *next_tick = &plain->sink_ticks[(size_t)index * 2 + lane];
        if (bb_lane_is_chosen(sink->lane, lane) && plain->tick >= *next_tick &&
            plain->strips[strip].ready[lane]) {
            bb_plain_report(plain, BB_HANDOVER_SINK, index,
                            bb_plain_take_first(plain, strip, lane));
            plain->counters.totals.consumed++;
            *next_tick = plain->tick + sink->every;
        }
    }
}

static uint32_t first_side(uint8_t priority, uint8_t turn) {
    return priority != BB_CENTER ? bb_side_index(priority) : turn;
}

/* `first` is the splitter's first strip. */
static void split_from(bb_plain *plain, uint32_t first, uint32_t lane, uint32_t in_side) {
    bb_strip *splitter = &plain->strips[first];
    const bb_tile *tile = &splitter->tile;
    const uint32_t way_in = first + 2 * in_side;
    if (!plain->strips[way_in].ready[lane]) {
        return;
    }
    uint32_t out_side = first_side(tile->output_priority, splitter->output_turn[lane]);
    if (tile->has_filter) {
        const uint16_t kind = plain->items[bb_plain_first_item(plain, way_in, lane)].at.kind;
        const uint32_t priority_side = bb_side_index(tile->output_priority);
        out_side = kind == tile->filter ? priority_side : 1 - priority_side;
    }
    for (uint32_t tries = tile->has_filter ? 1 : 2; tries > 0; tries--) {
        const uint32_t way_out = first + 2 * out_side + 1;
        if (pass_on(plain, way_in, lane, bb_plain_entry_window(plain, way_out, lane))) {
            splitter->input_turn[lane] = (uint8_t)(1 - in_side);
            splitter->output_turn[lane] = (uint8_t)(1 - out_side);
            return;
        }
        out_side = 1 - out_side;
    }
}

static void run_splitters(bb_plain *plain) {
    for (size_t i = 0; i < plain->end_count; i++) {
        const bb_strip *strip = &plain->strips[plain->ends[i]];
        if (strip->tile.type != BB_TILE_SPLITTER || !bb_strip_starts_its_tile(strip)) {
            continue;
        }
        for (uint32_t lane = 0; lane < plain->input.lanes; lane++) {
            const uint32_t side = first_side(strip->tile.input_priority, strip->input_turn[lane]);
            split_from(plain, plain->ends[i], lane, side);
            split_from(plain, plain->ends[i], lane, 1 - side);
        }
    }
}

/* Returns where a lane of the feeder on one side lands. The strip is BB_NO_INDEX if nowhere. */
static bb_point landing_point(const bb_plain *plain, uint32_t target, uint32_t side,
                              uint32_t lane) {
    const uint8_t type = plain->strips[target].tile.type;
    if (plain->input.lanes == 1) {
        return (bb_point){type == BB_TILE_BELT ? target : BB_NO_INDEX, 0, BB_HALF_TILE};
    }
    /* Coming from the left, a feeder has the target's rear on its own right. */
    const int32_t along = lane == 1 - side ? BB_REAR_LANDING : BB_FRONT_LANDING;
    const bool passes = type == BB_TILE_BELT ||
                        (type == BB_TILE_UNDERGROUND_IN && along == BB_REAR_LANDING) ||
                        (type == BB_TILE_UNDERGROUND_OUT && along == BB_FRONT_LANDING);
    return (bb_point){passes ? target : BB_NO_INDEX, side, along};
}

bool bb_plain_side_loads(bb_plain *plain, uint32_t strip, uint32_t lane) {
    const bb_strip *feeder = &plain->strips[strip];
    const bb_facing facing = (bb_facing)feeder->tile.facing;
    const uint32_t target = bb_plain_strip_of(plain, feeder->x + bb_facing_dx(facing),
                                              feeder->y + bb_facing_dy(facing), 0);
    for (uint32_t side = 0; side < 2 && target != BB_NO_INDEX; side++) {
        if (plain->strips[target].side_feeders[side] == strip) {
            return landing_point(plain, target, side, lane).strip != BB_NO_INDEX;
        }
    }
    return false;
}

static void side_load(bb_plain *plain, uint32_t target, uint32_t side, uint32_t lane) {
    const uint32_t feeder = plain->strips[target].side_feeders[side];
    if (feeder == BB_NO_INDEX || !plain->strips[feeder].ready[lane]) {
        return;
    }
    bb_strip_window window =
        bb_plain_mid_belt_window(plain, landing_point(plain, target, side, lane));
    window.yields_to_ready = true;
    if (window.point.strip != BB_NO_INDEX && pass_on(plain, feeder, lane, window)) {
        plain->strips[target].side_turn = (uint8_t)(1 - side);
    }
}

static void run_side_loads(bb_plain *plain, uint32_t target) {
    if (plain->input.lanes == 1) {
        const uint32_t side = plain->strips[target].side_turn;
        side_load(plain, target, side, 0);
        side_load(plain, target, 1 - side, 0);
        return;
    }
    for (uint32_t side = 0; side < 2; side++) {
        side_load(plain, target, side, side); /* the lane that lands further forward */
        side_load(plain, target, side, 1 - side);
    }
}

static void run_source(bb_plain *plain, const bb_plain_source *placed_source, uint32_t lane) {
    const bb_source *source = &plain->input.sources[placed_source->index];
    uint64_t *next_tick = &plain->source_ticks[(size_t)placed_source->index * 2 + lane];
    const uint32_t strip = placed_source->strip;
    if (strip == BB_NO_INDEX || !bb_lane_is_chosen(source->lane, lane) ||
        plain->tick < *next_tick) {
        return;
    }
    const bb_point point = {strip, lane, placed_source->offset - plain->strips[strip].first_offset};
    const bb_strip_window window = source->has_offset ? bb_plain_mid_belt_window(plain, point)
                                                      : bb_plain_entry_window(plain, strip, lane);
    bb_item made;
    if (point.along < plain->strips[strip].length[lane] &&
        bb_plain_insert(plain, window, source->kind, &made)) {
        bb_plain_report(plain, BB_HANDOVER_SOURCE, placed_source->index, made);
        plain->counters.totals.made++;
        plain->counters.handovers++;
        *next_tick = plain->tick + source->every;
    }
}

void bb_plain_hand_over(bb_plain *plain) {
    fix_readiness(plain);
    for (uint32_t i = 0; i < plain->input.sink_count; i++) {
        if (bb_plain_has(plain, BB_FIXTURE_SINK, i)) {
            run_sink(plain, i);
        }
    }
    fix_readiness(plain);
    for (uint32_t i = 0; i < plain->input.building_count; i++) {
        if (bb_plain_has(plain, BB_FIXTURE_BUILDING, i)) {
            bb_plain_run_building(plain, i);
        }
    }
    fix_readiness(plain);
    run_splitters(plain);
    fix_readiness(plain);
    for (size_t rank = 0; rank < plain->strip_count; rank++) {
        run_side_loads(plain, plain->front_to_back[rank]);
    }
    for (size_t i = 0; i < plain->input.source_count; i++) {
        for (uint32_t lane = 0; lane < plain->input.lanes; lane++) {
            run_source(plain, &plain->sources[i], lane);
        }
    }
    bb_plain_run_arms(plain);
}
