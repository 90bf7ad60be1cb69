#include "problems/transport/rate_counter.h"

#include "internal/geometry.h"
#include "problems/transport/chain_table.h"
#include "scenario/schedule.h"
#include "util/child.h"
#include "util/console.h"
#include "util/number.h"

#include <stdlib.h>

enum {
    SHORTEST_ROUND = 1200,
    LONGEST_SETTLING = 200000, /* ticks, from the third round on */
    STEADY_ONE_IN = 1000,      /* the share of its items by which a steady world may drift */
};

static handover_count *find_count(rate_counter *counter, const bb_handover *handover, int32_t x,
                                  int32_t y) {
    const bb_item *item = &handover->item;
    const uint64_t key = (uint64_t)handover->index << 32U | (uint64_t)item->kind << 16U |
                         (uint64_t)(item->lane & 0xFFU) << 8U | handover->type;
    uint32_t number = bb_cell_map_get(&counter->numbers, key);
    if (number == BB_NO_INDEX) {
        number = (uint32_t)counter->count++;
        counter->counts = must_reserve(counter->counts, &counter->capacity, counter->count,
                                       sizeof *counter->counts);
        counter->counts[number] =
            (handover_count){handover->type, handover->index, {x, y, 0, item->lane, item->kind}, 0};
        if (!bb_cell_map_put(&counter->numbers, key, number)) {
            exit_out_of_memory();
        }
    }
    return &counter->counts[number];
}

int32_t gain_of(bb_handover_type type) {
    switch (type) {
    case BB_HANDOVER_SOURCE:
    case BB_HANDOVER_BUILDING_OUT:
    case BB_HANDOVER_ARM_PUT:
        return 1;
    case BB_HANDOVER_ARM_FROM_BUILDING:
    case BB_HANDOVER_ARM_TO_BUILDING:
        return 0;
    default:
        return -1;
    }
}

void count_handover(rate_counter *counter, const bb_handover *handover) {
    const bb_transport_input *input = counter->world->transport;
    const bb_handover_type type = handover->type;
    counter->gained += gain_of(type);
    const uint32_t i = handover->index;
    if (type == BB_HANDOVER_SOURCE && i < input->source_count) {
        find_count(counter, handover, input->sources[i].x, input->sources[i].y)->items++;
    } else if (type == BB_HANDOVER_SINK && i < input->sink_count) {
        find_count(counter, handover, input->sinks[i].x, input->sinks[i].y)->items++;
    } else if ((type == BB_HANDOVER_ARM_TAKE || type == BB_HANDOVER_ARM_FROM_BUILDING) &&
               i < input->arm_count) {
        bb_handover take = *handover;
        take.type = BB_HANDOVER_ARM_TAKE;
        find_count(counter, &take, input->arms[i].from_x, input->arms[i].from_y)->items++;
    }
}

static void on_handover(void *counter, const bb_handover *handover) {
    count_handover(counter, handover);
}

void rate_counter_open(rate_counter *counter, const bb_world *world, const candidate *candidate) {
    *counter = (struct rate_counter){.world = world};
    const bb_allocator allocator = bb_default_allocator();
    if (!bb_cell_map_init(&counter->numbers, &allocator, 0)) {
        exit_out_of_memory();
    }
    if (candidate == NULL) {
        return;
    }
    if (candidate->load != NULL) {
        candidate->load(candidate->algorithm);
    }
    bb_options options = candidate_options(candidate);
    options.on_handover = on_handover;
    options.handover_context = counter;
    counter->status =
        bb_create_unchecked(candidate->algorithm, world, &options, &counter->simulation);
}

void rate_counter_close(rate_counter *counter) {
    bb_destroy(counter->simulation);
    bb_cell_map_free(&counter->numbers);
    free(counter->counts);
}

static void run_ticks(rate_counter *counter, uint32_t ticks) {
    counter->status = counter->calling != NULL
                          ? step_scenario(counter->calling, counter->simulation, ticks)
                          : bb_step(counter->simulation, ticks);
}

void run_until_tick(rate_counter *counter, uint64_t tick) {
    while (counter->status == BB_OK && bb_tick(counter->simulation) < tick) {
        const int64_t left = (int64_t)(tick - bb_tick(counter->simulation));
        run_ticks(counter, (uint32_t)bb_min(left, MAX_TICKS));
    }
}

/* Returns the ticks that an item needs to cross the slowest chain that is not a loop. */
static int64_t longest_crossing(const bb_world *world) {
    chain_table table = chains_at_tick(world, UINT64_MAX);
    int64_t longest = 0;
    for (const chain_path *chain = table.chains; chain < table.chains + table.chain_count;
         chain++) {
        int64_t ticks = 0;
        for (size_t i = 0; i < chain->stretch_count && chain->info.end != BB_END_LOOP; i++) {
            const stretch *stretch = &chain->stretches[i];
            ticks += (stretch->end - stretch->start) / stretch->speed + 1;
        }
        longest = bb_max(longest, ticks);
    }
    chain_table_free(&table);
    return longest;
}

typedef struct gain_bounds {
    int64_t low, high;
} gain_bounds;

/* Returns the fewest and most items that the belts had gained at any tick of the round. */
static gain_bounds run_round(rate_counter *counter, int64_t ticks) {
    gain_bounds bounds = {counter->gained, counter->gained};
    for (int64_t i = 0; i < ticks && counter->status == BB_OK; i++) {
        run_ticks(counter, 1);
        bounds.low = bb_min(bounds.low, counter->gained);
        bounds.high = bb_max(bounds.high, counter->gained);
    }
    return bounds;
}

/* The world is steady once a round keeps within the bounds of the one before. Rounds grow longer,
 * so that a slow cycle is not taken for a drift. */
bool run_until_steady(rate_counter *counter, uint64_t fewest_ticks) {
    const bb_transport_input *input = counter->world->transport;
    run_until_tick(counter, fewest_ticks);
    run_until_tick(counter, input->edit_count > 0 ? input->edits[input->edit_count - 1].tick : 0);
    int64_t round =
        bb_max(SHORTEST_ROUND, bb_min(longest_crossing(counter->world), LONGEST_SETTLING));
    run_round(counter, round);
    gain_bounds last = run_round(counter, round);
    for (int64_t spent = 0; counter->status == BB_OK && spent <= LONGEST_SETTLING;
         round += round / 4) {
        const gain_bounds next = run_round(counter, round);
        const int64_t drift =
            (int64_t)bb_read_counters(counter->simulation).objects / STEADY_ONE_IN;
        if (next.low >= last.low - drift && next.high <= last.high + drift) {
            return true;
        }
        last = next;
        spent += round;
    }
    return false;
}

void count_over_ticks(rate_counter *counter, uint32_t ticks) {
    counter->count = 0;
    bb_cell_map_clear(&counter->numbers);
    if (counter->status == BB_OK) {
        const uint64_t start = bb_tick(counter->simulation);
        run_ticks(counter, ticks);
        for (size_t i = 0; i < counter->inferred.count; i++) {
            const bb_handover *next = &counter->inferred.items[i];
            if (next->tick > start && next->tick <= start + ticks) {
                count_handover(counter, next);
            }
        }
    }
}

bool measure_in_child(void (*job)(const void *context, FILE *parent), const void *context,
                      const char *title, double seconds, text *output) {
    child_result child = read_from_child(job, context, (time_limit){.seconds = seconds}, output);
    if (child.end == CHILD_FINISHED && output->length == 0) {
        child = child_failure(UNFINISHED_CHILD);
    }
    if (child.end == CHILD_TIMED_OUT) {
        say("%s is left out: it is over the time limit of %s s (--timeout)", title,
            format_significant(seconds, 4).text);
    } else if (child.end == CHILD_FAILED) {
        say("%s is left out: the algorithm %s", title, child.reason);
    }
    return child.end == CHILD_FINISHED;
}
