#include "transport/engine/belts.h"

#include "internal/memory.h"

static bb_kind_buffer *set_up_buffers(bb_kind_buffer *buffer, const bb_amount *amounts,
                                      size_t count, uint32_t batches) {
    for (size_t i = 0; i < count; i++) {
        *buffer++ =
            (bb_kind_buffer){0, amounts[i].count * batches, amounts[i].kind, amounts[i].count};
    }
    return buffer;
}

static bool set_up_buildings(bb_belts *belts) {
    const bb_transport_input *input = &belts->topology.input;
    size_t buffers = 0;
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_recipe *recipe = &input->buildings[i].recipe;
        buffers += recipe->ingredient_count + recipe->product_count;
    }
    const bb_allocator *allocator = &belts->options.allocator;
    belts->buildings = bb_allocate(allocator, input->building_count, sizeof *belts->buildings);
    belts->buffers = bb_allocate(allocator, buffers, sizeof *belts->buffers);
    if (belts->buildings == NULL || belts->buffers == NULL) {
        return false;
    }
    bb_kind_buffer *next = belts->buffers;
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_recipe *recipe = &input->buildings[i].recipe;
        belts->buildings[i] = (bb_building_state){.buffers = next,
                                                  .ticks = recipe->ticks,
                                                  .ingredients = (uint8_t)recipe->ingredient_count,
                                                  .products = (uint8_t)recipe->product_count};
        const uint32_t batches = input->buildings[i].buffer;
        next = set_up_buffers(next, recipe->ingredients, recipe->ingredient_count, batches);
        next = set_up_buffers(next, recipe->products, recipe->product_count, batches);
    }
    return true;
}

static bool load_batch(void *context, const bb_item *items, size_t count) {
    bb_belts *belts = context;
    for (size_t i = 0; i < count; i++) {
        bb_place place;
        if (bb_topology_locate(&belts->topology, &items[i], &place)) {
            bb_load_item(belts, place, items[i].kind);
        }
    }
    belts->work.totals.made += count;
    return true;
}

static bb_status set_up(bb_belts *belts, const bb_world *world) {
    const bb_options *options = &belts->options;
    bb_world_report report;
    const bb_status status =
        bb_topology_init(&belts->topology, world, &options->allocator, &report);
    if (status != BB_OK) {
        return status;
    }
    const bb_transport_input *input = &belts->topology.input;
    belts->work = (bb_work){
        .belts = belts, .spacing = input->spacing, .reports = options->on_handover != NULL};
    belts->sink_ticks =
        bb_allocate(&options->allocator, input->sink_count * input->lanes, sizeof(uint64_t));
    belts->source_ticks =
        bb_allocate(&options->allocator, input->source_count * input->lanes, sizeof(uint64_t));
    return belts->sink_ticks != NULL && belts->source_ticks != NULL && set_up_buildings(belts) &&
                   bb_build_fresh_lanes(belts) && bb_visit_items(input, load_batch, belts) &&
                   bb_finish_fresh_lanes(belts)
               ? BB_OK
               : BB_OUT_OF_MEMORY;
}

bb_status bb_belts_create(const bb_method *method, const bb_world *world, const bb_options *options,
                          void **state) {
    bb_belts *belts = bb_allocate(&options->allocator, 1, method->state_size);
    if (belts == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    belts->method = method;
    belts->options = *options;
    const bb_status status = set_up(belts, world);
    if (status != BB_OK) {
        bb_belts_destroy(belts);
        return status;
    }
    *state = belts;
    return BB_OK;
}

void bb_belts_destroy(void *state) {
    bb_belts *belts = state;
    belts->method->free_schedule(belts);
    for (uint32_t chain = 0; chain < belts->lane_count; chain++) {
        bb_release(&belts->options.allocator, belts->extras[chain].segments);
    }
    bb_topology_free(&belts->topology);
    const bb_allocator allocator = belts->options.allocator;
    void *const blocks[] = {belts->lane_block,
                            belts->extras,
                            belts->sink_ticks,
                            belts->source_ticks,
                            belts->buildings,
                            belts->buffers,
                            belts->lifted.records,
                            belts->loose,
                            belts->departures,

                            belts};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        bb_release(&allocator, blocks[i]);
    }
}

void bb_belts_report(const bb_work *work, bb_handover_type type, uint32_t index, bb_place place,
                     uint16_t kind) {
    const bb_belts *belts = work->belts;
    bb_handover handover = {work->tick, type, index, bb_topology_item_at(&belts->topology, place)};
    handover.item.kind = kind;
    belts->options.on_handover(belts->options.handover_context, &handover);
}
