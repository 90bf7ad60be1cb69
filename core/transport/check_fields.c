#include "base/problem.h"
#include "transport/check.h"

static const char *settings_defect(const bb_transport_input *input) {
    if (input->lanes < 1 || input->lanes > 2) {
        return "lanes must be 1 or 2";
    }
    if (input->spacing < BB_MIN_SPACING || input->spacing > BB_MAX_SPACING) {
        return "the spacing is outside 16..128";
    }
    if ((uint32_t)input->insertion > BB_INSERT_EXACT) {
        return "the insertion is unknown";
    }
    if (input->source_count > BB_MAX_FIXTURES || input->sink_count > BB_MAX_FIXTURES ||
        input->building_count > BB_MAX_FIXTURES || input->arm_count > BB_MAX_FIXTURES) {
        return "the world has more than 10,000,000 sources, sinks, buildings or arms";
    }
    if ((input->source_count > 0 && input->sources == NULL) ||
        (input->sink_count > 0 && input->sinks == NULL) ||
        (input->building_count > 0 && input->buildings == NULL) ||
        (input->arm_count > 0 && input->arms == NULL) ||
        (input->edit_count > 0 && input->edits == NULL) ||
        (input->item_count > 0 && input->items == NULL)) {
        return "the transport input has a count without its array";
    }
    return NULL;
}

static const char *fixture_defect(const bb_transport_input *input, int32_t x, int32_t y,
                                  uint8_t lane, uint32_t every) {
    if (bb_max(bb_abs(x), bb_abs(y)) > BB_MAX_TILE_COORDINATE) {
        return "is more than 10,000,000 tiles from the origin";
    }
    if (lane > BB_RIGHT) {
        return "has an unknown lane";
    }
    if (lane != BB_CENTER && input->lanes == 1) {
        return "names a left or right lane, but belts have one lane";
    }
    return every < 1 ? "needs an `every` of at least 1" : NULL;
}

static const char *amounts_defect(const bb_amount *amounts, size_t count) {
    if (count > BB_MAX_RECIPE_KINDS) {
        return "has more than 8 kinds on one side of its recipe";
    }
    if (count > 0 && amounts == NULL) {
        return "has a count without its array";
    }
    for (size_t i = 0; i < count; i++) {
        if (amounts[i].count < 1) {
            return "has a count of 0 in its recipe";
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (amounts[earlier].kind == amounts[i].kind) {
                return "has a kind twice on one side of its recipe";
            }
        }
    }
    return NULL;
}

static const char *building_defect(const bb_transport_input *input, const bb_building *building) {
    const bb_recipe *recipe = &building->recipe;
    const bb_area area = building->area;
    if (bb_min(area.w, area.h) < 1 || bb_max(area.w, area.h) > BB_MAX_BUILDING_SIZE) {
        return "has a side outside 1..64 tiles";
    }
    if (building->input_count > BB_MAX_BUILDING_PORTS ||
        building->output_count > BB_MAX_BUILDING_PORTS) {
        return "has more than 64 inputs or outputs";
    }
    if ((building->input_count > 0 && building->inputs == NULL) ||
        (building->output_count > 0 && building->outputs == NULL)) {
        return "has a count without its array";
    }
    if (recipe->ticks < 1 || building->buffer < 1) {
        return "needs a recipe of at least 1 tick and a buffer of at least 1 batch";
    }
    if (recipe->ingredient_count == 0 && recipe->product_count == 0) {
        return "has a recipe with no ingredients and no products";
    }
    const char *defect = amounts_defect(recipe->ingredients, recipe->ingredient_count);
    if (defect == NULL) {
        defect = amounts_defect(recipe->products, recipe->product_count);
    }
    return defect != NULL ? defect : fixture_defect(input, area.x, area.y, BB_CENTER, 1);
}

static const char *port_defect(const bb_transport_input *input, const bb_area *area,
                               const bb_port *port) {
    const bb_area wider = {area->x - 1, area->y, area->w + 2, area->h};
    const bb_area taller = {area->x, area->y - 1, area->w, area->h + 2};
    if (bb_area_contains(&wider, port->x, port->y) == bb_area_contains(&taller, port->x, port->y)) {
        return "must be outside the building and share an edge with it";
    }
    return fixture_defect(input, port->x, port->y, port->lane, 1);
}

bb_status bb_blame_fixture(const bb_transport_input *input, bb_fixture_type type, size_t index,
                           const char *defect, bb_world_report *report) {
    if (defect == NULL) {
        return BB_OK;
    }
    switch (type) {
    case BB_FIXTURE_SOURCE:
        return bb_reject(report, BB_PART_SOURCE, index, "the source at [%d, %d] %s",
                         input->sources[index].x, input->sources[index].y, defect);
    case BB_FIXTURE_SINK:
        return bb_reject(report, BB_PART_SINK, index, "the sink at [%d, %d] %s",
                         input->sinks[index].x, input->sinks[index].y, defect);
    case BB_FIXTURE_BUILDING:
        return bb_reject(report, BB_PART_BUILDING, index, "the building at [%d, %d] %s",
                         input->buildings[index].area.x, input->buildings[index].area.y, defect);
    default:
        return bb_reject(report, BB_PART_ARM, index, "the arm from [%d, %d] %s",
                         input->arms[index].from_x, input->arms[index].from_y, defect);
    }
}

bb_status bb_blame_port(const bb_building *building, size_t index, size_t port, const char *defect,
                        bb_world_report *report) {
    const bb_port *blamed = bb_port_of(building, port);
    return defect == NULL ? BB_OK
                          : bb_reject(report, BB_PART_BUILDING, index,
                                      "the %s at [%d, %d] of the building at [%d, %d] %s",
                                      port < building->input_count ? "input" : "output", blamed->x,
                                      blamed->y, building->area.x, building->area.y, defect);
}

static bb_status check_building(const bb_transport_input *input, size_t index,
                                bb_world_report *report) {
    const bb_building *building = &input->buildings[index];
    bb_status status = bb_blame_fixture(input, BB_FIXTURE_BUILDING, index,
                                        building_defect(input, building), report);
    for (size_t i = 0; status == BB_OK && i < building->input_count + building->output_count; i++) {
        status =
            bb_blame_port(building, index, i,
                          port_defect(input, &building->area, bb_port_of(building, i)), report);
    }
    return status;
}

static const char *arm_defect(const bb_transport_input *input, const bb_arm *arm) {
    const char *defect =
        fixture_defect(input, arm->from_x, arm->from_y, arm->from_lane, arm->every);
    if (defect != NULL || !arm->has_to) {
        return defect;
    }
    return arm->from_x == arm->to_x && arm->from_y == arm->to_y
               ? "has the same cell for `from` and `to`"
               : fixture_defect(input, arm->to_x, arm->to_y, arm->to_lane, arm->every);
}

static bb_status check_fixture(const bb_transport_input *input, bb_fixture_type type, size_t index,
                               bb_world_report *report) {
    if (type == BB_FIXTURE_SOURCE) {
        const bb_source *source = &input->sources[index];
        return bb_blame_fixture(
            input, type, index,
            source->has_offset && source->offset < 0
                ? "has a negative offset"
                : fixture_defect(input, source->x, source->y, source->lane, source->every),
            report);
    }
    if (type == BB_FIXTURE_SINK) {
        const bb_sink *sink = &input->sinks[index];
        return bb_blame_fixture(input, type, index,
                                fixture_defect(input, sink->x, sink->y, sink->lane, sink->every),
                                report);
    }
    return type == BB_FIXTURE_BUILDING
               ? check_building(input, index, report)
               : bb_blame_fixture(input, type, index, arm_defect(input, &input->arms[index]),
                                  report);
}

bb_status bb_check_transport_fields(const bb_transport_input *input, bool allows_unused,
                                    bb_world_report *report) {
    const char *defect = settings_defect(input);
    if (defect != NULL) {
        return bb_reject(report, BB_PART_WORLD, 0, "%s", defect);
    }
    bb_status status = BB_OK;
    for (bb_fixture_type type = BB_FIXTURE_SOURCE; type <= BB_FIXTURE_ARM; type++) {
        for (size_t i = 0; i < bb_fixture_limit(input, type) && status == BB_OK; i++) {
            if (!allows_unused || bb_fixture_exists(input, type, i)) {
                status = check_fixture(input, type, i, report);
            }
        }
    }
    return status;
}
