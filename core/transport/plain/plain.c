#include "transport/plain/plain.h"

#include "internal/belt_layout.h"
#include "internal/memory.h"

static bool add_start_items(void *context, const bb_item *items, size_t count) {
    bb_plain *plain = context;
    for (size_t i = 0; i < count; i++) {
        bb_point point;
        if (bb_plain_locate(plain, &items[i], &point)) {
            bb_plain_add_item(plain, point, items[i].kind);
        }
    }
    return !plain->out_of_memory;
}

bool bb_plain_fit_fixtures(bb_plain *plain) {
    const bb_allocator *allocator = &plain->options.allocator;
    const bb_transport_input *input = &plain->input;
    return bb_reserve(allocator, &plain->sources, &plain->source_capacity, input->source_count + 1,
                      sizeof *plain->sources) &&
           bb_reserve_zeroed(allocator, &plain->source_ticks, &plain->source_tick_capacity,
                             input->source_count, 2 * sizeof(uint64_t)) &&
           bb_reserve_zeroed(allocator, &plain->sink_ticks, &plain->sink_capacity,
                             input->sink_count, 2 * sizeof(uint64_t)) &&
           bb_reserve_zeroed(allocator, &plain->buildings, &plain->building_capacity,
                             input->building_count, sizeof *plain->buildings) &&
           bb_reserve_zeroed(allocator, &plain->arms, &plain->arm_capacity, input->arm_count,
                             sizeof *plain->arms);
}

static bool set_up(bb_plain *plain, const bb_world *world) {
    bool ok = bb_plain_fit_fixtures(plain);
    for (size_t i = 0; i < world->tile_count && ok; i++) {
        ok = bb_plain_add_tile(plain, &world->tiles[i]);
    }
    return ok && bb_plain_link_strips(plain) &&
           bb_visit_items(&plain->input, add_start_items, plain);
}

bb_status bb_plain_create(const bb_finder *finder, const bb_world *world, const bb_options *options,
                          void **state) {
    bb_plain *plain = bb_allocate(&options->allocator, 1, sizeof *plain);
    if (plain == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    *plain =
        (bb_plain){.finder = finder, .options = *options, .input = bb_transport_input_of(world)};
    if (!set_up(plain, world)) {
        bb_plain_destroy(plain);
        return BB_OUT_OF_MEMORY;
    }
    plain->counters = (bb_counters){.totals.made = plain->item_count};
    if (plain->input.resume != NULL) {
        bb_plain_resume(plain, plain->input.resume);
    }
    *state = plain;
    return BB_OK;
}

void bb_plain_destroy(void *state) {
    bb_plain *plain = state;
    const bb_allocator allocator = plain->options.allocator;
    bb_cell_map_free(&plain->index);
    bb_layout_destroy(plain->layout);
    void *const blocks[] = {plain->strips,
                            plain->front_to_back,
                            plain->ends,
                            plain->items,
                            plain->sources,
                            plain->source_ticks,
                            plain->sink_ticks,
                            plain->buildings,
                            plain->arms,
                            plain->arm_ends[BB_ARM_PUTS],
                            plain->arm_ends[BB_ARM_TAKES],
                            plain};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        bb_release(&allocator, blocks[i]);
    }
}

bb_status bb_plain_step(void *state, uint32_t ticks) {
    bb_plain *plain = state;
    for (uint32_t i = 0; i < ticks && !plain->out_of_memory; i++) {
        plain->tick++;
        bb_plain_move(plain);
        bb_plain_hand_over(plain);
    }
    return plain->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

bb_status bb_plain_read(const void *state, const bb_area *area, bb_answers *answers) {
    const bb_plain *plain = state;
    for (size_t i = 0; i < plain->item_count; i++) {
        const bb_item *item = &plain->items[i].at;
        if (area == NULL || bb_area_contains(area, item->x, item->y)) {
            bb_answers_add(answers, item, sizeof *item);
        }
    }
    return BB_OK;
}

void bb_plain_counters(const void *state, bb_counters *counters) {
    const bb_plain *plain = state;
    *counters = plain->counters;
    counters->objects = plain->item_count;
    if (plain->tick > 0 && plain->item_count > plain->standing) {
        counters->moved = plain->item_count - plain->standing;
    }
}

bb_status bb_plain_put(void *state, const bb_item *item) {
    bb_plain *plain = state;
    bb_strip_window window = {.ignores_departed = true};
    if (!bb_plain_locate(plain, item, &window.point)) {
        return BB_BAD_INPUT;
    }
    bb_item placed;
    if (!bb_plain_insert(plain, window, item->kind, &placed)) {
        return plain->out_of_memory ? BB_OUT_OF_MEMORY : BB_BLOCKED;
    }
    plain->counters.totals.made++;
    return BB_OK;
}

bb_status bb_plain_take(void *state, bb_item *item) {
    bb_plain *plain = state;
    const uint32_t way_in = bb_plain_strip_of(plain, item->x, item->y, 0);
    const uint32_t way_out = bb_plain_strip_of(plain, item->x, item->y, BB_HALF_TILE);
    if (way_in == BB_NO_INDEX || !bb_lane_exists(plain->input.lanes, item->lane)) {
        return BB_BLOCKED;
    }
    uint32_t first = bb_plain_first_item(plain, way_out, bb_side_index(item->lane));
    if (first == BB_NO_INDEX) {
        first = bb_plain_first_item(plain, way_in, bb_side_index(item->lane));
    }
    if (first == BB_NO_INDEX) {
        return BB_BLOCKED;
    }
    *item = bb_plain_remove_item(plain, first);
    plain->counters.totals.consumed++;
    return BB_OK;
}
