/* The arrays of a transport input, as loaders and generators fill them. */
#include "problems/transport/transport.h"

#include <stdlib.h>

static void append(scenario *scenario, part_list *list, const void *element, size_t size,
                   place place) {
    arena *arena = &scenario->arena;
    list->elements = arena_reserve(arena, list->elements, &list->capacity, list->count + 1, size);
    list->places =
        arena_reserve(arena, list->places, &list->place_capacity, list->count + 1, sizeof place);
    memcpy((char *)list->elements + list->count * size, element, size);
    list->places[list->count++] = place;
}

void add_item(scenario *scenario, bb_item item, place place) {
    append(scenario, &details_of(scenario)->items, &item, sizeof item, place);
}

void add_source(scenario *scenario, bb_source source, place place) {
    append(scenario, &details_of(scenario)->sources, &source, sizeof source, place);
}

void add_sink(scenario *scenario, bb_sink sink, place place) {
    append(scenario, &details_of(scenario)->sinks, &sink, sizeof sink, place);
}

void add_building(scenario *scenario, bb_building building, place place) {
    append(scenario, &details_of(scenario)->buildings, &building, sizeof building, place);
}

void add_arm(scenario *scenario, bb_arm arm, place place) {
    append(scenario, &details_of(scenario)->arms, &arm, sizeof arm, place);
}

void add_edit(scenario *scenario, bb_scheduled_edit edit, place place) {
    append(scenario, &details_of(scenario)->edits, &edit, sizeof edit, place);
}

void add_chain_fill(scenario *scenario, chain_fill fill) {
    append(scenario, &details_of(scenario)->fills, &fill, sizeof fill, (place){0});
}

typedef struct listed_edit {
    bb_scheduled_edit edit;
    place place;
    size_t number;
} listed_edit;

static int by_tick_then_number(const void *left, const void *right) {
    const listed_edit *a = left;
    const listed_edit *b = right;
    const int order = compare_numbers((int64_t)a->edit.tick, (int64_t)b->edit.tick);
    return order != 0 ? order : compare_numbers((int64_t)a->number, (int64_t)b->number);
}

static void sort_edits(part_list *list) {
    bb_scheduled_edit *edits = list->elements;
    listed_edit *sorted = must_allocate(list->count, sizeof *sorted);
    for (size_t i = 0; i < list->count; i++) {
        sorted[i] = (listed_edit){edits[i], list->places[i], i};
    }
    qsort(sorted, list->count, sizeof *sorted, by_tick_then_number);
    for (size_t i = 0; i < list->count; i++) {
        edits[i] = sorted[i].edit;
        list->places[i] = sorted[i].place;
    }
    free(sorted);
}

void give_parts_to_world(scenario *scenario) {
    transport_details *details = details_of(scenario);
    bb_transport_input *input = &details->input;
    sort_edits(&details->edits);
    input->sources = details->sources.elements;
    input->source_count = details->sources.count;
    input->sinks = details->sinks.elements;
    input->sink_count = details->sinks.count;
    input->buildings = details->buildings.elements;
    input->building_count = details->buildings.count;
    input->arms = details->arms.elements;
    input->arm_count = details->arms.count;
    input->edits = details->edits.elements;
    input->edit_count = details->edits.count;
    scenario->world.transport = input;
}
