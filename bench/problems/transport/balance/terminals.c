#include "problems/transport/balance/balance.h"

#include "load/import/belt_cells.h"
#include "problems/transport/rate_counter.h"
#include "problems/transport/transport.h"

#include <math.h>

typedef struct search {
    balancer *balancer;
    const bb_world *world;
    belt_cells cells;
    bool by_lane, too_many;
} search;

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
    const uint32_t tick_rate = self->balancer->scenario->tick_rate;
    double capacity = items_per_second(lanes * tile->speed, (uint64_t)input->spacing, tick_rate);
    at.every = 1;
    if (side == INPUTS && self->balancer->load < 1) {
        at.every = (uint32_t)lround(input->spacing / (tile->speed * self->balancer->load));
        capacity = fmin(capacity, items_per_second(lanes, at.every, tick_rate));
    }
    self->too_many = list->count == MAX_TERMINALS;
    if (!self->too_many) {
        list->terminals[list->count++] = (terminal){at, capacity};
    }
}

static void add_belt(search *self, balancer_side side, bb_source at) {
    const bb_tile *tile = tile_covering(self->world, at.x, at.y);
    if (self->too_many) {
        return;
    }
    if (!self->by_lane || at.lane != BB_CENTER) {
        add_terminal(self, side, at, tile);
    } else if (side == INPUTS && is_stub(&self->cells, (point){at.x, at.y})) {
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
            self->balancer->stubs +=
                side == INPUTS && tile->type == BB_TILE_BELT && is_stub(&self->cells, cell);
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

bool find_terminals(balancer *balancer, const scenario *scenario, bool by_lane, double load,
                    error *error) {
    const place place = whole_file(scenario->path);
    if (by_lane && scenario->world.transport->lanes != 2) {
        return fail_at(error, place, "--lanes needs belts with two lanes; set `lanes: 2`");
    }
    balancer->scenario = scenario;
    balancer->load = load;
    balancer->sides[INPUTS].count = balancer->sides[OUTPUTS].count = balancer->stubs = 0;
    search self = {.balancer = balancer, .world = &scenario->world, .by_lane = by_lane};
    belt_cells_init(&self.cells, scenario->world.tiles, scenario->world.tile_count);
    for (size_t i = 0; i < scenario->world.transport->arm_count; i++) {
        note_arm(&self.cells, &scenario->world.transport->arms[i]);
    }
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
