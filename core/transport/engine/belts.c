#include "transport/engine/belts.h"

#include "internal/memory.h"

static bool set_up_fixtures(bb_belts *belts) {
    const bb_transport_input *input = &belts->topology.input;
    bool ok = bb_fit_fixture_states(belts);
    for (bb_fixture_type type = BB_FIXTURE_BUILDING; type <= BB_FIXTURE_ARM; type++) {
        for (uint32_t i = 0; i < bb_fixture_limit(input, type) && ok; i++) {
            ok = !bb_fixture_exists(input, type, i) || bb_start_fixture(belts, type, i);
        }
    }
    if (ok && input->resume != NULL) {
        bb_resume_fixtures(belts, input->resume);
    }
    return ok;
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
    if (!set_up_fixtures(belts) || !bb_build_fresh_lanes(belts) ||
        !bb_visit_items(input, load_batch, belts)) {
        return BB_OUT_OF_MEMORY;
    }
    if (input->resume != NULL) {
        bb_resume_chains(belts, input->resume);
    }
    return bb_finish_fresh_lanes(belts) ? BB_OK : BB_OUT_OF_MEMORY;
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
    for (size_t i = 0; i < belts->fixture_capacities[BB_FIXTURE_BUILDING]; i++) {
        bb_release(&belts->options.allocator, belts->buildings[i].buffers);
    }
    bb_topology_free(&belts->topology);
    const bb_allocator allocator = belts->options.allocator;
    void *const blocks[] = {
        belts->lane_block, belts->extras, belts->sink_ticks,     belts->source_ticks,
        belts->buildings,  belts->arms,   belts->lifted.records, belts->loose,
        belts->departures, belts};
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

void bb_belts_report_arm(const bb_work *work, bb_arm_role role, uint32_t arm, uint16_t kind) {
    const bb_belts *belts = work->belts;
    const bb_arm_cell cell = bb_arm_cell_of(&belts->topology.input.arms[arm], role);
    const bb_handover handover = {work->tick,
                                  role == BB_ARM_PUTS ? BB_HANDOVER_ARM_TO_BUILDING
                                                      : BB_HANDOVER_ARM_FROM_BUILDING,
                                  arm,
                                  {.x = cell.x, .y = cell.y, .kind = kind}};
    belts->options.on_handover(belts->options.handover_context, &handover);
}
