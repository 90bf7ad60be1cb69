#include "problems/transport/balance/balance.h"

#include "internal/belt_chains.h"
#include "load/import/belt_cells.h"
#include "problems/transport/rate_counter.h"
#include "problems/transport/transport.h"

typedef struct search {
    balancer *balancer;
    const bb_world *world;
    belt_cells cells;
    bool by_lane, too_many;
} search;

static bool is_fed_from(const bb_world *world, point cell, bb_facing direction) {
    const point step = step_towards(direction);
    const bb_tile *feeder = tile_covering(world, cell.x + step.x, cell.y + step.y);
    return feeder != NULL && bb_tile_feeds(feeder->type, feeder->facing, bb_turn_around(direction));
}

/* Tells whether a lone belt is only there to keep the belt ahead from curving, so that whatever
 * joins that belt side-loads onto one lane. Lane balancers are built with these. */
static bool is_stub(const search *self, const bb_tile *tile) {
    const bb_facing facing = (bb_facing)tile->facing;
    const point step = step_towards(facing);
    const point ahead = {tile->x + step.x, tile->y + step.y};
    const bb_tile *next = tile_covering(self->world, ahead.x, ahead.y);
    const point low = self->cells.low;
    const bb_area bounds = {low.x, low.y, self->cells.high.x - low.x + 1,
                            self->cells.high.y - low.y + 1};
    return tile->type == BB_TILE_BELT && next != NULL && next->type == BB_TILE_BELT &&
           next->facing == facing &&
           bb_area_contains(&bounds, tile->x - step.x, tile->y - step.y) &&
           is_fed_from(self->world, ahead, bb_turn_left(facing)) !=
               is_fed_from(self->world, ahead, bb_turn_right(facing));
}

static void add_terminal(search *self, balancer_side side, bb_source at, const bb_tile *tile) {
    terminal_list *list = &self->balancer->sides[side];
    for (const terminal *old = list->terminals; old < list->terminals + list->count; old++) {
        if (old->at.x == at.x && old->at.y == at.y &&
            (old->at.lane == at.lane || old->at.lane == BB_CENTER || at.lane == BB_CENTER)) {
            return;
        }
    }
    const bb_transport_input *input = self->world->transport;
    const uint32_t lanes = at.lane == BB_CENTER ? input->lanes : 1;
    self->too_many = list->count == MAX_TERMINALS;
    if (!self->too_many) {
        list->terminals[list->count++] =
            (terminal){at, items_per_second(lanes * tile->speed, (uint64_t)input->spacing,
                                            self->balancer->scenario->tick_rate)};
    }
}

static void add_belt(search *self, balancer_side side, bb_source at) {
    const bb_tile *tile = tile_covering(self->world, at.x, at.y);
    if (self->too_many) {
        return;
    }
    if (!self->by_lane || at.lane != BB_CENTER) {
        add_terminal(self, side, at, tile);
    } else if (side == INPUTS && is_stub(self, tile)) {
        self->balancer->stubs++;
    } else {
        for (at.lane = BB_LEFT; at.lane <= BB_RIGHT; at.lane++) {
            add_terminal(self, side, at, tile);
        }
    }
}

static void add_open_ends(search *self, balancer_side side) {
    for (size_t i = 0; i < self->world->tile_count; i++) {
        const bb_tile *tile = &self->world->tiles[i];
        const point right = step_towards(tile->facing + 1U);
        for (int32_t half = 0; half <= (tile->type == BB_TILE_SPLITTER); half++) {
            const point cell = {tile->x + half * right.x, tile->y + half * right.y};
            if (side == INPUTS ? is_open_start(&self->cells, cell)
                               : is_open_end(&self->cells, cell)) {
                add_belt(self, side, (bb_source){.x = cell.x, .y = cell.y});
            }
        }
    }
}

static void add_terminals(search *self) {
    const bb_transport_input *input = self->world->transport;
    for (size_t i = 0; i < input->source_count; i++) {
        add_belt(self, INPUTS, input->sources[i]);
    }
    for (size_t i = 0; i < input->sink_count; i++) {
        const bb_sink *sink = &input->sinks[i];
        add_belt(self, OUTPUTS, (bb_source){.x = sink->x, .y = sink->y, .lane = sink->lane});
    }
    if (input->source_count == 0) {
        add_open_ends(self, INPUTS);
    }
    if (input->sink_count == 0) {
        add_open_ends(self, OUTPUTS);
    }
}

bool find_terminals(balancer *balancer, const scenario *scenario, bool by_lane, error *error) {
    const place place = whole_file(scenario->path);
    if (by_lane && scenario->world.transport->lanes != 2) {
        return fail_at(error, place, "--lanes needs belts with two lanes; set `lanes: 2`");
    }
    balancer->scenario = scenario;
    balancer->sides[INPUTS].count = balancer->sides[OUTPUTS].count = balancer->stubs = 0;
    search self = {.balancer = balancer, .world = &scenario->world, .by_lane = by_lane};
    belt_cells_init(&self.cells, scenario->world.tiles, scenario->world.tile_count);
    add_terminals(&self);
    belt_cells_free(&self.cells);
    if (self.too_many) {
        return fail_at(error, place, "a balancer may have at most %d inputs and %d outputs",
                       MAX_TERMINALS, MAX_TERMINALS);
    }
    const bool has_inputs = balancer->sides[INPUTS].count > 0;
    return (has_inputs && balancer->sides[OUTPUTS].count > 0) ||
           fail_at(error, place, "there is no %s, so there is nothing to balance",
                   has_inputs ? "output (a sink, or a belt that feeds nothing)"
                              : "input (a source, or a belt that nothing feeds)");
}
