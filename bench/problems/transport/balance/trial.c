#include "problems/transport/balance/trial.h"

#include "internal/geometry.h"
#include "problems/transport/meter.h"

enum {
    /* A shut terminal stays in the world, because a source decides whether its belt curves. */
    SHUT_EVERY = MAX_TICKS,
    TERMINALS_A_WINDOW = 8, /* more than this share a belt's items so thinly that it takes longer */
};

void run_trial(const balancer *balancer, trial *trial) {
    const terminal_list *sides = balancer->sides;
    bb_source sources[MAX_TERMINALS];
    bb_sink sinks[MAX_TERMINALS];
    for (size_t i = 0; i < sides[INPUTS].count; i++) {
        sources[i] = sides[INPUTS].terminals[i].at;
        sources[i].every = trial->open[INPUTS][i] ? 1 : SHUT_EVERY;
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
    const uint32_t ticks = STEADY_TICKS * (uint32_t)bb_max(1, widest / TERMINALS_A_WINDOW);
    const candidate fastest = most_tuned_candidate(BB_TRANSPORT, 1);
    meter meter;
    meter_open(&meter, &world, &fastest);
    meter_settle(&meter, 0);
    meter_measure(&meter, ticks);
    if (meter.status != BB_OK) {
        exit_out_of_memory();
    }
    memset(trial->rates, 0, sizeof trial->rates);
    for (size_t i = 0; i < meter.reading_count; i++) {
        const reading *reading = &meter.readings[i];
        trial->rates[reading->role == BB_HANDOVER_SINK][reading->index] +=
            items_per_second((double)reading->items, ticks);
    }
    trial->resolution = items_per_second(input.lanes, ticks);
    meter_close(&meter);
}
