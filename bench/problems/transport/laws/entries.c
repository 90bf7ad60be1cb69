#include "problems/transport/laws/entries.h"

#include "internal/belt_measures.h"
#include "scenario/problem.h"

#include <stdlib.h>

static void add_entry(entry_list *list, entry entry) {
    list->entries = must_reserve(list->entries, &list->capacity, list->count + 1, sizeof entry);
    list->entries[list->count++] = entry;
}

/* After an edit a source may be on no lane; then it idles. */
static void add_supply(entry_list *list, const bb_layout *layout, uint32_t lanes,
                       const bb_source *source) {
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const bb_item item = {source->x, source->y, source->has_offset ? source->offset : 0,
                              (uint16_t)bb_lane_at_index(lanes, lane), 0};
        entry entry = {.supplies = true, .mid_belt = source->has_offset};
        if (bb_lane_is_chosen(source->lane, lane) &&
            bb_layout_locate(layout, &item, &entry.place)) {
            add_entry(list, entry);
        }
    }
}

static int by_chain(const void *left, const void *right) {
    return compare_numbers(((const entry *)left)->place.chain, ((const entry *)right)->place.chain);
}

void list_entries(entry_list *list, const bb_transport_input *input, const bb_layout *layout,
                  const chain_table *table) {
    list->count = 0;
    for (size_t i = 0; i < input->source_count; i++) {
        add_supply(list, layout, input->lanes, &input->sources[i]);
    }
    for (size_t i = 0; i < input->building_count; i++) {
        for (size_t port = 0; port < input->buildings[i].output_count; port++) {
            const bb_port *output = &input->buildings[i].outputs[port];
            add_supply(list, layout, input->lanes,
                       &(bb_source){.x = output->x, .y = output->y, .lane = output->lane});
        }
    }
    for (uint32_t chain = 0; chain < table->chain_count; chain++) {
        const bb_chain_info *info = &table->chains[chain].info;
        if (info->end == BB_END_SIDE_LOAD) {
            add_entry(list, (entry){.place = info->feeds[0], .mid_belt = true});
        }
        for (size_t side = 0; side < 2 && info->end == BB_END_SPLITTER; side++) {
            add_entry(list, (entry){.place = info->feeds[side]});
        }
    }
    if (list->count > 0) {
        qsort(list->entries, list->count, sizeof *list->entries, by_chain);
    }
}

entry_list entries_on(const entry_list *list, uint32_t chain) {
    size_t first = 0;
    for (size_t high = list->count; first < high;) {
        const size_t middle = first + (high - first) / 2;
        if (list->entries[middle].place.chain < chain) {
            first = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t end = first;
    while (end < list->count && list->entries[end].place.chain == chain) {
        end++;
    }
    return (entry_list){.entries = end > first ? &list->entries[first] : NULL,
                        .count = end - first};
}
