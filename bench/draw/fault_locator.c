#include "draw/fault_locator.h"

#include <stdlib.h>

enum {
    TILES_IN_VIEW = 20 /* of a long move */
};

double painter_unit(const scenario *scenario) {
    return scenario->problem->painter->tiled ? (double)bb_tile_units(&scenario->world)
                                             : BB_UNITS_PER_PIXEL;
}

rect box_as_rect(const scenario *scenario, bb_box box) {
    const double unit = painter_unit(scenario);
    return (rect){(double)box.x / unit, (double)box.y / unit, (double)box.w / unit,
                  (double)box.h / unit};
}

static rect move_in_view(const scenario *scenario, const move *move, rect spot) {
    const rect target = box_as_rect(scenario, shifted_box(move->start, move->wanted));
    const rect end = box_as_rect(scenario, shifted_box(move->start, move->made));
    const double tile = (double)bb_tile_units(&scenario->world) / painter_unit(scenario);
    return common_part(joined(box_as_rect(scenario, move->start), joined(target, end)),
                       square_around(centre_of(spot), TILES_IN_VIEW * tile));
}

fault_site locate_fault(fault_locator *locator, const fault *fault) {
    const scenario *scenario = locator->scenario;
    const painter *painter = scenario->problem->painter;
    fault_site site = {0};
    if (fault->expected != NULL || fault->got != NULL) {
        if (locator->cache == NULL) {
            locator->cache = must_allocate(1, painter->cache_size + 1);
        }
        const paint_context then = {.scenario = scenario_at(&locator->live, scenario, fault->tick),
                                    .cache = locator->cache,
                                    .error = &(error){.has_place = false},
                                    .tick = fault->tick,
                                    .progress = 1,
                                    .answers = &(answer_set){.count = 0},
                                    .fault = &(fault_site){.body_count = 0}};
        site = painter->locate(&then, fault->expected, fault->got);
    }
    if (fault->where.w > 0) {
        site.spot = box_as_rect(scenario, fault->where);
        site.context =
            fault->move != NULL ? move_in_view(scenario, fault->move, site.spot) : site.spot;
    }
    return site;
}

void fault_locator_free(fault_locator *locator) {
    const painter *painter = locator->scenario->problem->painter;
    if (locator->cache != NULL && painter->free_cache != NULL) {
        painter->free_cache(locator->cache);
    }
    free(locator->cache);
    live_world_free(&locator->live);
}
