#include "problems/transport/balance/balance.h"

#include "internal/geometry.h"
#include "problems/transport/rate_counter.h"

enum {
    /* A shut terminal stays in the world, because a source decides whether its belt curves. */
    SHUT_EVERY = MAX_TICKS,
    TERMINALS_A_WINDOW = 8, /* more terminals get fewer items each, so need more ticks */
};

/* Below this load there are fewer items too. */
#define LOAD_A_WINDOW 0.25

/* Offers an item at every position of a cell. An entry's lanes run on under the ground. */
static void fill_cell(bb_simulation *simulation, int32_t x, int32_t y) {
    for (int32_t lane = BB_CENTER; lane <= BB_RIGHT; lane++) {
        bb_item item = {.x = x, .y = y, .lane = (uint16_t)lane};
        for (bb_status status = BB_OK; status == BB_OK || status == BB_BLOCKED; item.offset++) {
            status = bb_put(simulation, &item);
        }
    }
}

static void fill_belts(bb_simulation *simulation, const bb_world *world) {
    for (const bb_tile *tile = world->tiles; tile < world->tiles + world->tile_count; tile++) {
        const bb_facing right = bb_turn_right((bb_facing)tile->facing);
        fill_cell(simulation, tile->x, tile->y);
        if (tile->type == BB_TILE_SPLITTER) {
            fill_cell(simulation, tile->x + bb_facing_dx(right), tile->y + bb_facing_dy(right));
        }
    }
}

void run_trial(const balancer *balancer, trial *trial) {
    const terminal_list *sides = balancer->sides;
    bb_source sources[MAX_TERMINALS];
    bb_sink sinks[MAX_TERMINALS];
    for (size_t i = 0; i < sides[INPUTS].count; i++) {
        sources[i] = sides[INPUTS].terminals[i].at;
        sources[i].every = trial->open[INPUTS][i] ? sources[i].every : SHUT_EVERY;
    }
    for (size_t i = 0; i < sides[OUTPUTS].count; i++) {
        const bb_source *at = &sides[OUTPUTS].terminals[i].at;
        sinks[i] = (bb_sink){at->x, at->y, trial->open[OUTPUTS][i] ? 1 : SHUT_EVERY, at->lane};
    }
    bb_world world = balancer->scenario->world;
    bb_transport_input input = *world.transport;
    world.transport = &input;
    input.sources = sources;
    input.source_count = sides[INPUTS].count;
    input.sinks = sinks;
    input.sink_count = sides[OUTPUTS].count;
    input.item_count = 0;
    input.item_stream = NULL;

    const int64_t widest = bb_max((int64_t)input.source_count, (int64_t)input.sink_count);
    const uint32_t ticks = STEADY_TICKS * (uint32_t)bb_max(1, widest / TERMINALS_A_WINDOW) *
                           (uint32_t)bb_max(1, (int64_t)(LOAD_A_WINDOW / balancer->load));
    const candidate fastest = most_tuned_candidate(BB_TRANSPORT, 1);
    rate_counter counter;
    rate_counter_open(&counter, &world, &fastest);
    if (trial->starts_full && counter.status == BB_OK) {
        fill_belts(counter.simulation, &world);
    }
    run_until_steady(&counter, 0);
    count_over_ticks(&counter, ticks);
    if (counter.status != BB_OK) {
        exit_out_of_memory();
    }
    memset(trial->rates, 0, sizeof trial->rates);
    for (size_t i = 0; i < counter.count; i++) {
        const handover_count *counted = &counter.counts[i];
        if (counted->role != BB_HANDOVER_ARM_TAKE) {
            trial->rates[counted->role == BB_HANDOVER_SINK][counted->index] +=
                items_per_second((double)counted->items, ticks, balancer->scenario->tick_rate);
        }
    }
    trial->resolution = items_per_second(input.lanes, ticks, balancer->scenario->tick_rate);
    rate_counter_close(&counter);
}
