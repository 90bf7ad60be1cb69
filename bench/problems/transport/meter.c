#include "problems/transport/meter.h"

#include "internal/geometry.h"
#include "problems/transport/track.h"

#include <stdlib.h>

enum {
    SHORTEST_ROUND = 1200,
    LONGEST_SETTLING = 200000, /* ticks, from the third round on */
    STEADY_ONE_IN = 1000,      /* the share of its items by which a steady world may drift */
};

static reading *find_reading(meter *meter, const bb_handover *handover) {
    const bb_item *item = &handover->item;
    const uint64_t key = (uint64_t)handover->index << 32U | (uint64_t)item->kind << 16U |
                         (uint64_t)(item->lane & 0xFFU) << 8U | handover->type;
    uint32_t number = bb_cell_map_get(&meter->numbers, key);
    if (number == BB_NO_INDEX) {
        number = (uint32_t)meter->reading_count++;
        meter->readings = must_reserve(meter->readings, &meter->reading_capacity,
                                       meter->reading_count, sizeof *meter->readings);
        meter->readings[number] =
            (reading){handover->type, handover->index, item->lane, item->kind, 0};
        if (!bb_cell_map_put(&meter->numbers, key, number)) {
            exit_out_of_memory();
        }
    }
    return &meter->readings[number];
}

static void count_handover(void *context, const bb_handover *handover) {
    meter *meter = context;
    const bb_transport_input *input = meter->world->transport;
    const bb_handover_type type = handover->type;
    meter->gained += type == BB_HANDOVER_SOURCE || type == BB_HANDOVER_BUILDING_OUT ? 1 : -1;
    if ((type == BB_HANDOVER_SOURCE && handover->index < input->source_count) ||
        (type == BB_HANDOVER_SINK && handover->index < input->sink_count)) {
        find_reading(meter, handover)->items++;
    }
}

void meter_open(meter *meter, const bb_world *world, const candidate *candidate) {
    *meter = (struct meter){.world = world};
    const bb_allocator allocator = bb_default_allocator();
    if (!bb_cell_map_init(&meter->numbers, &allocator, 0)) {
        exit_out_of_memory();
    }
    bb_options options = candidate_options(candidate);
    options.on_handover = count_handover;
    options.handover_context = meter;
    meter->status = bb_create_unchecked(candidate->algorithm, world, &options, &meter->simulation);
}

void meter_close(meter *meter) {
    bb_destroy(meter->simulation);
    bb_cell_map_free(&meter->numbers);
    free(meter->readings);
}

void meter_run_until(meter *meter, uint64_t tick) {
    while (meter->status == BB_OK && bb_tick(meter->simulation) < tick) {
        const int64_t left = (int64_t)(tick - bb_tick(meter->simulation));
        meter->status = bb_step(meter->simulation, (uint32_t)bb_min(left, MAX_TICKS));
    }
}

/* The ticks that an item needs from end to end of the slowest chain that has ends. */
static int64_t longest_ride(const bb_world *world) {
    bb_layout *layout = must_lay_out(world);
    size_t next_edit = 0;
    edit_layout_until(layout, world->transport, UINT64_MAX, &next_edit);
    track track = {0};
    track_survey(&track, layout);
    int64_t longest = 0;
    for (const track_chain *chain = track.chains; chain < track.chains + track.chain_count;
         chain++) {
        int64_t ticks = 0;
        for (size_t i = 0; i < chain->stretch_count && chain->info.end != BB_END_LOOP; i++) {
            const stretch *stretch = &chain->stretches[i];
            ticks += (stretch->end - stretch->start) / stretch->speed + 1;
        }
        longest = bb_max(longest, ticks);
    }
    track_free(&track);
    bb_layout_destroy(layout);
    return longest;
}

typedef struct swing {
    int64_t low, high;
} swing;

/* The fewest and most items that the belts have gained at any tick of a round. */
static swing run_round(meter *meter, int64_t ticks) {
    swing swing = {meter->gained, meter->gained};
    for (int64_t i = 0; i < ticks && meter->status == BB_OK; i++) {
        meter->status = bb_step(meter->simulation, 1);
        swing.low = bb_min(swing.low, meter->gained);
        swing.high = bb_max(swing.high, meter->gained);
    }
    return swing;
}

/* The world is steady once a round keeps within the bounds of the one before. Rounds grow longer,
 * so that a slow rhythm is not taken for a drift. */
bool meter_settle(meter *meter, uint64_t fewest_ticks) {
    const bb_transport_input *input = meter->world->transport;
    meter_run_until(meter, fewest_ticks);
    meter_run_until(meter, input->edit_count > 0 ? input->edits[input->edit_count - 1].tick : 0);
    int64_t round = bb_max(SHORTEST_ROUND, bb_min(longest_ride(meter->world), LONGEST_SETTLING));
    run_round(meter, round);
    swing last = run_round(meter, round);
    for (int64_t spent = 0; meter->status == BB_OK; round += round / 4) {
        const swing next = run_round(meter, round);
        const int64_t drift = (int64_t)bb_read_counters(meter->simulation).objects / STEADY_ONE_IN;
        if (next.low >= last.low - drift && next.high <= last.high + drift) {
            return true;
        }
        last = next;
        spent += round;
        if (spent > LONGEST_SETTLING) {
            break;
        }
    }
    return false;
}

void meter_measure(meter *meter, uint32_t ticks) {
    meter->reading_count = 0;
    bb_cell_map_clear(&meter->numbers);
    if (meter->status == BB_OK) {
        meter->status = bb_step(meter->simulation, ticks);
    }
}

bb_item reading_place(const meter *meter, const reading *reading) {
    const bb_transport_input *input = meter->world->transport;
    const bool is_sink = reading->role == BB_HANDOVER_SINK;
    return (bb_item){
        .x = is_sink ? input->sinks[reading->index].x : input->sources[reading->index].x,
        .y = is_sink ? input->sinks[reading->index].y : input->sources[reading->index].y,
        .lane = reading->lane,
        .kind = reading->kind};
}
