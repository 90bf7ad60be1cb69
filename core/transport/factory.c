/* The calls of factory.h, apart from saving and loading. They check what a game gives them, so that
 * an algorithm need not. */
#include "transport/factory.h"

#include "base/problem.h"
#include "base/simulation_state.h"
#include "transport/check.h"

static bb_status can_call(const bb_simulation *simulation, bool has_call) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    return has_call && simulation->algorithm.problem == BB_TRANSPORT ? BB_OK : BB_UNSUPPORTED;
}

bb_status bb_insert(bb_simulation *simulation, bb_item *item) {
    const bb_status status = can_call(simulation, simulation->algorithm.insert != NULL);
    return status != BB_OK
               ? status
               : bb_note_change(simulation, simulation->algorithm.insert(simulation->state, item));
}

static bb_status pick(bb_simulation *simulation, const bb_reach *reach, bool removes,
                      bb_item *item) {
    const bb_status status = can_call(simulation, simulation->algorithm.pick != NULL);
    if (status != BB_OK) {
        return status;
    }
    if (reach->offset < BB_TILE_MIDDLE || reach->radius < 0 ||
        (reach->lane != BB_CENTER &&
         !bb_lane_exists(bb_fixtures(simulation)->lanes, reach->lane))) {
        return BB_BAD_INPUT;
    }
    return bb_note_change(simulation,
                          simulation->algorithm.pick(simulation->state, reach, removes, item));
}

bb_status bb_peek(bb_simulation *simulation, const bb_reach *reach, bb_item *item) {
    return pick(simulation, reach, false, item);
}

bb_status bb_take_near(bb_simulation *simulation, const bb_reach *reach, bb_item *item) {
    return pick(simulation, reach, true, item);
}

const bb_transport_input *bb_fixtures(const bb_simulation *simulation) {
    return simulation->algorithm.problem == BB_TRANSPORT ? &simulation->copy.input.transport : NULL;
}

static bb_status can_get(const bb_simulation *simulation, bool has_call, bb_fixture_type type,
                         uint32_t number) {
    const bb_status status = can_call(simulation, has_call);
    return status == BB_OK && !bb_fixture_exists(bb_fixtures(simulation), type, number)
               ? BB_BAD_INPUT
               : status;
}

bb_status bb_get_arm(const bb_simulation *simulation, uint32_t number, bb_arm_status *arm) {
    const bb_algorithm *algorithm = &simulation->algorithm;
    const bb_status status =
        can_get(simulation, algorithm->get_arm != NULL, BB_FIXTURE_ARM, number);
    memset(arm, 0, sizeof *arm);
    if (status == BB_OK) {
        algorithm->get_arm(simulation->state, number, arm);
    }
    return status;
}

bb_status bb_get_building(const bb_simulation *simulation, uint32_t number,
                          bb_building_status *building) {
    const bb_algorithm *algorithm = &simulation->algorithm;
    const bb_status status =
        can_get(simulation, algorithm->get_building != NULL, BB_FIXTURE_BUILDING, number);
    memset(building, 0, sizeof *building);
    if (status == BB_OK) {
        algorithm->get_building(simulation->state, number, building);
    }
    return status;
}

bb_status bb_get_layout(bb_simulation *simulation, const struct bb_layout **layout) {
    *layout = NULL;
    const bb_status status = can_call(simulation, simulation->algorithm.get_layout != NULL);
    return status != BB_OK
               ? status
               : bb_note_change(simulation,
                                simulation->algorithm.get_layout(simulation->state, layout));
}

static bool changes_fixtures(const bb_algorithm *algorithm) {
    return algorithm->change_fixture != NULL && algorithm->get_layout != NULL;
}

static bb_status can_change(bb_simulation *simulation, uint32_t features) {
    const bb_algorithm *algorithm = &simulation->algorithm;
    const bb_status status =
        can_call(simulation, changes_fixtures(algorithm) && (features & ~algorithm->features) == 0);
    if (status == BB_UNSUPPORTED) {
        bb_reject(&simulation->report, BB_PART_CHANGE, 0,
                  "this algorithm cannot make that change of fixtures");
    }
    return status;
}

static bb_status check_new(bb_simulation *simulation, bb_fixture_type type, const void *fixture) {
    const bb_transport_input *input = bb_fixtures(simulation);
    if (bb_fixture_limit(input, type) - simulation->fixtures.unused[type].count >=
        BB_MAX_FIXTURES) {
        return bb_reject(&simulation->report, BB_PART_CHANGE, 0,
                         "the world has 10,000,000 fixtures of this type already");
    }
    const bb_layout *layout = NULL;
    bb_status status = bb_get_layout(simulation, &layout);
    if (status == BB_OK) {
        bb_transport_input alone = bb_default_transport_input();
        alone.lanes = input->lanes;
        bb_set_fixtures(&alone, type, fixture, 1);
        const size_t done = bb_first_edit_after(input, simulation->tick);
        alone.edit_count = input->edit_count - done;
        alone.edits = alone.edit_count > 0 ? &input->edits[done] : NULL;
        status = bb_check_new_fixture(&layout->topology, &alone, &simulation->report);
    }
    if (status == BB_BAD_INPUT) {
        simulation->report.part = BB_PART_CHANGE;
    }
    return status;
}

static bb_status add(bb_simulation *simulation, bb_fixture_type type, const void *fixture,
                     uint32_t features, uint32_t *number) {
    bb_status status = can_change(simulation, features);
    if (status == BB_OK) {
        status = check_new(simulation, type, fixture);
    }
    if (status != BB_OK) {
        return status;
    }
    bb_transport_input *input = &simulation->copy.input.transport;
    const bb_fixture_change change = {
        input, type,
        bb_store_fixture(&simulation->fixtures, &simulation->allocator, input, type, fixture),
        false};
    if (change.number == UINT32_MAX) {
        return bb_note_change(simulation, BB_OUT_OF_MEMORY);
    }
    if (number != NULL) {
        *number = change.number;
    }
    return bb_note_change(simulation,
                          simulation->algorithm.change_fixture(simulation->state, &change));
}

bb_status bb_add_source(bb_simulation *simulation, const bb_source *source, uint32_t *number) {
    return add(simulation, BB_FIXTURE_SOURCE, source,
               source->has_offset ? BB_FEATURE_SIDE_LOADS : 0, number);
}

bb_status bb_add_sink(bb_simulation *simulation, const bb_sink *sink, uint32_t *number) {
    return add(simulation, BB_FIXTURE_SINK, sink, 0, number);
}

bb_status bb_add_building(bb_simulation *simulation, const bb_building *building,
                          uint32_t *number) {
    return add(simulation, BB_FIXTURE_BUILDING, building, BB_FEATURE_BUILDINGS, number);
}

bb_status bb_add_arm(bb_simulation *simulation, const bb_arm *arm, uint32_t *number) {
    return add(simulation, BB_FIXTURE_ARM, arm, BB_FEATURE_ARMS, number);
}

bb_status bb_remove_fixture(bb_simulation *simulation, bb_fixture_type type, uint32_t number) {
    bb_status status = can_change(simulation, 0);
    if (status != BB_OK) {
        return status;
    }
    bb_transport_input *input = &simulation->copy.input.transport;
    if (!bb_fixture_exists(input, type, number)) {
        return bb_reject(&simulation->report, BB_PART_CHANGE, 0,
                         "no fixture of that type has the number %u", number);
    }
    if (!bb_store_begin_removal(&simulation->fixtures, &simulation->allocator, input, type,
                                number)) {
        return bb_note_change(simulation, BB_OUT_OF_MEMORY);
    }
    const bb_fixture_change change = {input, type, number, true};
    status = simulation->algorithm.change_fixture(simulation->state, &change);
    bb_store_end_removal(&simulation->fixtures, &simulation->allocator, type, number);
    return bb_note_change(simulation, status);
}

static bb_status explain_refusal(bb_simulation *simulation, const bb_tile *tiles, size_t count) {
    const bb_layout *layout = NULL;
    const bb_status status = bb_get_layout(simulation, &layout);
    for (size_t i = 0; i < count && status == BB_OK; i++) {
        const char *defect = bb_topology_edit_defect(&layout->topology, &tiles[i]);
        if (defect != NULL) {
            return bb_reject(&simulation->report, BB_PART_CHANGE, i, "the tile at [%d, %d] %s",
                             tiles[i].x, tiles[i].y, defect);
        }
    }
    return status == BB_OUT_OF_MEMORY ? status : BB_BAD_INPUT;
}

static bb_status remove_building_at(bb_simulation *simulation, const bb_tile *tile) {
    const bb_layout *layout = NULL;
    const bb_status status = bb_get_layout(simulation, &layout);
    const bb_cell *cell =
        status == BB_OK ? bb_grid_cell(&layout->topology.grid, tile->x, tile->y) : NULL;
    return cell != NULL && cell->built_on
               ? bb_remove_fixture(simulation, BB_FIXTURE_BUILDING, cell->link)
               : status;
}

bb_status bb_edit_factory(bb_simulation *simulation, const bb_tile *tiles, size_t count) {
    bb_status status = simulation->algorithm.edit(simulation->state, tiles, count);
    if (status == BB_BAD_INPUT) {
        return explain_refusal(simulation, tiles, count);
    }
    const bool may_remove =
        changes_fixtures(&simulation->algorithm) && bb_fixtures(simulation)->building_count > 0;
    for (size_t i = 0; i < count && status == BB_OK && may_remove; i++) {
        status = tiles[i].type == BB_TILE_EMPTY ? remove_building_at(simulation, &tiles[i]) : BB_OK;
    }
    return status;
}
