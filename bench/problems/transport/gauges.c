#include "problems/transport/gauges.h"

#include "internal/belt_measures.h"
#include "problems/transport/transport.h"

#include <math.h>
#include <stdlib.h>

/* A source is held back if it makes less than this share of its offer, less two items. */
#define UNHINDERED_SHARE 0.995

static void add_gauge(gauge_list *list, gauge gauge) {
    list->gauges = must_reserve(list->gauges, &list->capacity, list->count + 1, sizeof gauge);
    list->gauges[list->count++] = gauge;
}

static void add_each_lane(gauge_list *list, uint32_t lanes, uint8_t chosen, gauge gauge) {
    for (uint32_t lane = 0; lane < lanes; lane++) {
        gauge.at.lane = (uint16_t)bb_lane_at_index(lanes, lane);
        if (bb_lane_is_chosen(chosen, lane)) {
            add_gauge(list, gauge);
        }
    }
}

/* So that one that passes nothing has its row too. */
static void add_idle_gauges(gauge_list *list, const bb_transport_input *input) {
    for (size_t i = 0; i < input->source_count; i++) {
        const bb_source *source = &input->sources[i];
        add_each_lane(list, input->lanes, source->lane,
                      (gauge){.role = BB_HANDOVER_SOURCE,
                              .at = {source->x, source->y, source->offset, .kind = source->kind},
                              .has_kind = true,
                              .offered = items_per_second(1, source->every)});
    }
    for (size_t i = 0; i < input->sink_count; i++) {
        const bb_sink *sink = &input->sinks[i];
        add_each_lane(list, input->lanes, sink->lane,
                      (gauge){.role = BB_HANDOVER_SINK, .at = {sink->x, sink->y}});
    }
}

static int by_lane(const gauge *a, const gauge *b) {
    const bb_item first = {a->at.x, a->at.y, .lane = a->at.lane};
    const bb_item second = {b->at.x, b->at.y, .lane = b->at.lane};
    return a->role != b->role ? compare_numbers(a->role, b->role) : compare_items(&first, &second);
}

static int by_lane_and_kind(const void *left, const void *right) {
    const gauge *a = left;
    const gauge *b = right;
    const int order = by_lane(a, b);
    return order != 0
               ? order
               : compare_numbers(a->has_kind ? a->at.kind : -1, b->has_kind ? b->at.kind : -1);
}

static void merge_gauges(gauge_list *list) {
    qsort(list->gauges, list->count, sizeof *list->gauges, by_lane_and_kind);
    size_t kept = 1;
    for (const gauge *next = list->gauges + 1; next < list->gauges + list->count; next++) {
        gauge *last = &list->gauges[kept - 1];
        if (by_lane(last, next) == 0 && !last->has_kind) {
            *last = *next;
        } else if (by_lane_and_kind(last, next) == 0) {
            last->rate += next->rate;
            last->offered += next->offered;
            last->at.offset = next->at.offset > last->at.offset ? next->at.offset : last->at.offset;
        } else {
            list->gauges[kept++] = *next;
        }
    }
    list->count = kept;
}

/* Returns whether any source is held back. */
static bool compare_with_capacity(gauge_list *list, const bb_layout *layout, const track *track,
                                  int32_t spacing, uint32_t ticks) {
    bool any = false;
    for (gauge *gauge = list->gauges; gauge < list->gauges + list->count; gauge++) {
        bb_place place;
        gauge->capacity = NAN;
        if (bb_layout_locate(layout, &gauge->at, &place)) {
            const stretch *stretch = stretch_at(&track->chains[place.chain], place.position);
            gauge->capacity = items_per_second(stretch->speed, (uint64_t)spacing);
            gauge->held_back = gauge->rate + items_per_second(2, ticks) <
                               fmin(gauge->offered, gauge->capacity) * UNHINDERED_SHARE;
        }
        any |= gauge->held_back;
    }
    return any;
}

static void find_bottlenecks(gauge_list *list, meter *meter, const bb_layout *layout,
                             const track *track) {
    queues queues = watch_queues(meter, layout, track);
    for (gauge *gauge = list->gauges; gauge < list->gauges + list->count; gauge++) {
        bb_place place;
        if (gauge->held_back && bb_layout_locate(layout, &gauge->at, &place)) {
            gauge->bottleneck = find_bottleneck(&queues, place);
        }
    }
    queues_free(&queues);
}

gauge_list read_gauges(meter *meter, uint32_t ticks) {
    const bb_transport_input *input = meter->world->transport;
    gauge_list list = {0};
    meter_measure(meter, ticks);
    add_idle_gauges(&list, input);
    if (meter->status != BB_OK || list.count == 0) {
        return list;
    }
    for (const reading *next = meter->readings; next < meter->readings + meter->reading_count;
         next++) {
        add_gauge(&list, (gauge){.role = next->role,
                                 .at = reading_place(meter, next),
                                 .has_kind = true,
                                 .rate = items_per_second((double)next->items, ticks)});
    }
    merge_gauges(&list);
    bb_layout *layout = must_lay_out(meter->world);
    size_t next_edit = 0;
    edit_layout_until(layout, input, bb_tick(meter->simulation), &next_edit);
    track track = {0};
    track_survey(&track, layout);
    if (compare_with_capacity(&list, layout, &track, input->spacing, ticks) &&
        bb_read_counters(meter->simulation).objects <= MOST_TRACED_ITEMS) {
        find_bottlenecks(&list, meter, layout, &track);
    }
    track_free(&track);
    bb_layout_destroy(layout);
    return list;
}
