#include "problems/transport/flow/flow.h"

#include "internal/belt_measures.h"
#include "problems/transport/transport.h"

#include <math.h>
#include <stdlib.h>

/* A source is held back if it makes less than this share of what it could, less two items. */
#define UNHINDERED_SHARE 0.995
#define MOST_TRACED_ITEMS 10000000 /* a larger world is not searched for bottlenecks */

static void add_rate(lane_rate_list *list, lane_rate row) {
    list->rates = must_reserve(list->rates, &list->capacity, list->count + 1, sizeof row);
    list->rates[list->count++] = row;
}

static void add_each_lane(lane_rate_list *list, uint32_t lanes, uint8_t chosen, lane_rate row) {
    for (uint32_t lane = 0; lane < lanes; lane++) {
        row.at.lane = (uint16_t)bb_lane_at_index(lanes, lane);
        if (bb_lane_is_chosen(chosen, lane)) {
            add_rate(list, row);
        }
    }
}

/* Adds a row for every source, sink and arm, so that those which pass nothing are listed too. */
static void add_zero_rates(lane_rate_list *list, const bb_transport_input *input) {
    for (size_t i = 0; i < input->source_count; i++) {
        const bb_source *source = &input->sources[i];
        add_each_lane(
            list, input->lanes, source->lane,
            (lane_rate){.role = BB_HANDOVER_SOURCE,
                        .at = {source->x, source->y, source->offset, .kind = source->kind},
                        .has_kind = true,
                        .offered = items_per_second(1, source->every, list->tick_rate)});
    }
    for (size_t i = 0; i < input->sink_count; i++) {
        const bb_sink *sink = &input->sinks[i];
        add_each_lane(list, input->lanes, sink->lane,
                      (lane_rate){.role = BB_HANDOVER_SINK, .at = {.x = sink->x, .y = sink->y}});
    }
    for (size_t i = 0; i < input->arm_count; i++) {
        const bb_arm *arm = &input->arms[i];
        add_rate(list, (lane_rate){.role = BB_HANDOVER_ARM_TAKE,
                                   .at = {.x = arm->from_x, .y = arm->from_y},
                                   .offered = items_per_second(1, arm->every, list->tick_rate)});
    }
}

static int by_lane(const lane_rate *a, const lane_rate *b) {
    const bb_item first = {a->at.x, a->at.y, .lane = a->at.lane};
    const bb_item second = {b->at.x, b->at.y, .lane = b->at.lane};
    return a->role != b->role ? compare_numbers(a->role, b->role) : compare_items(&first, &second);
}

static int by_lane_and_kind(const void *left, const void *right) {
    const lane_rate *a = left;
    const lane_rate *b = right;
    const int order = by_lane(a, b);
    return order != 0
               ? order
               : compare_numbers(a->has_kind ? a->at.kind : -1, b->has_kind ? b->at.kind : -1);
}

/* The arms that take from one cell share a capacity, whatever lanes and kinds they take. Each has a
 * row without a kind, and those come first. They are kept only if the arms took nothing. */
static void merge_arm_rates(lane_rate_list *list) {
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        const lane_rate head = list->rates[first];
        double capacity = 0;
        const size_t kept_before = kept;
        for (end = first; end < list->count && list->rates[end].role == head.role &&
                          list->rates[end].at.x == head.at.x && list->rates[end].at.y == head.at.y;
             end++) {
            lane_rate row = list->rates[end];
            capacity += row.offered;
            row.capacity = capacity;
            if (row.has_kind || row.role != BB_HANDOVER_ARM_TAKE) {
                list->rates[kept++] = row;
            }
        }
        if (kept == kept_before) {
            list->rates[kept] = head;
            list->rates[kept++].capacity = capacity;
        }
    }
    list->count = kept;
}

static void merge_rates(lane_rate_list *list) {
    qsort(list->rates, list->count, sizeof *list->rates, by_lane_and_kind);
    merge_arm_rates(list);
    size_t kept = 1;
    for (const lane_rate *next = list->rates + 1; next < list->rates + list->count; next++) {
        lane_rate *last = &list->rates[kept - 1];
        if (by_lane(last, next) == 0 && !last->has_kind) {
            *last = *next;
        } else if (by_lane_and_kind(last, next) == 0) {
            last->rate += next->rate;
            last->offered += next->offered;
            last->at.offset = next->at.offset > last->at.offset ? next->at.offset : last->at.offset;
        } else {
            list->rates[kept++] = *next;
        }
    }
    list->count = kept;
}

/* Returns whether any source is held back. */
static bool compare_with_capacity(lane_rate_list *list, const chain_table *table) {
    bool any = false;
    for (lane_rate *row = list->rates;
         row < list->rates + list->count && row->role != BB_HANDOVER_ARM_TAKE; row++) {
        bb_place place;
        row->capacity = NAN;
        if (bb_layout_locate(table->layout, &row->at, &place)) {
            const stretch *stretch = stretch_at(&table->chains[place.chain], place.position);
            row->capacity =
                items_per_second(stretch->speed, (uint64_t)table->input->spacing, list->tick_rate);
            row->held_back = row->rate + items_per_second(2, list->ticks, list->tick_rate) <
                             fmin(row->offered, row->capacity) * UNHINDERED_SHARE;
        }
        any |= row->held_back;
    }
    return any;
}

lane_rate_list measure_lane_rates(rate_counter *counter, uint32_t ticks, uint32_t tick_rate) {
    lane_rate_list list = {.warmup = counter->status == BB_OK ? bb_tick(counter->simulation) : 0,
                           .ticks = ticks,
                           .tick_rate = tick_rate};
    count_over_ticks(counter, ticks);
    add_zero_rates(&list, counter->world->transport);
    if (counter->status != BB_OK || list.count == 0) {
        return list;
    }
    for (const handover_count *next = counter->counts; next < counter->counts + counter->count;
         next++) {
        add_rate(&list,
                 (lane_rate){.role = next->role,
                             .at = next->at,
                             .has_kind = true,
                             .rate = items_per_second((double)next->items, ticks, tick_rate)});
    }
    merge_rates(&list);
    chain_table table = chains_at_tick(counter->world, bb_tick(counter->simulation));
    if (compare_with_capacity(&list, &table) &&
        bb_read_counters(counter->simulation).objects <= MOST_TRACED_ITEMS) {
        find_bottlenecks(&list, counter, &table);
    }
    chain_table_free(&table);
    return list;
}
