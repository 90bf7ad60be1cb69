#include "transport/engine/belts.h"

#include "internal/memory.h"

static bb_stock *stock_up(bb_stock *stock, const bb_amount *amounts, size_t count,
                          uint32_t batches) {
    for (size_t i = 0; i < count; i++) {
        *stock++ = (bb_stock){0, amounts[i].count * batches, amounts[i].kind, amounts[i].count};
    }
    return stock;
}

static bool open_workshops(bb_belts *belts) {
    const bb_transport_input *input = &belts->topology.input;
    size_t stocks = 0;
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_recipe *recipe = &input->buildings[i].recipe;
        stocks += recipe->ingredient_count + recipe->product_count;
    }
    const bb_allocator *allocator = &belts->options.allocator;
    belts->workshops = bb_allocate(allocator, input->building_count, sizeof *belts->workshops);
    belts->stocks = bb_allocate(allocator, stocks, sizeof *belts->stocks);
    if (belts->workshops == NULL || belts->stocks == NULL) {
        return false;
    }
    bb_stock *next = belts->stocks;
    for (size_t i = 0; i < input->building_count; i++) {
        const bb_recipe *recipe = &input->buildings[i].recipe;
        belts->workshops[i] = (bb_workshop){.stocks = next,
                                            .ticks = recipe->ticks,
                                            .ingredients = (uint8_t)recipe->ingredient_count,
                                            .products = (uint8_t)recipe->product_count};
        const uint32_t batches = input->buildings[i].buffer;
        next = stock_up(next, recipe->ingredients, recipe->ingredient_count, batches);
        next = stock_up(next, recipe->products, recipe->product_count, batches);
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

bb_status bb_belts_create(const bb_method *method, const bb_world *world, const bb_options *options,
                          bb_belts **made) {
    bb_belts *belts = bb_allocate(&options->allocator, 1, sizeof *belts);
    *made = belts;
    if (belts == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    belts->method = method;
    belts->options = *options;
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
    return belts->sink_ticks != NULL && belts->source_ticks != NULL && open_workshops(belts) &&
                   bb_build_fresh_lanes(belts) && bb_visit_items(input, load_batch, belts) &&
                   bb_finish_fresh_lanes(belts)
               ? BB_OK
               : BB_OUT_OF_MEMORY;
}

void bb_belts_destroy(void *state) {
    bb_belts *belts = state;
    if (belts == NULL) {
        return;
    }
    for (uint32_t chain = 0; chain < belts->lane_count; chain++) {
        bb_release(&belts->options.allocator, belts->rests[chain].segments);
    }
    bb_topology_free(&belts->topology);
    const bb_allocator allocator = belts->options.allocator;
    void *const blocks[] = {belts->lane_block,
                            belts->rests,
                            belts->sink_ticks,
                            belts->source_ticks,
                            belts->workshops,
                            belts->stocks,
                            belts->lifted.records,
                            belts->loose,
                            belts->ghosts,
                            belts->agenda.values,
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
