/* The calls that a game makes between ticks, over any storage: put, insert, pick, take and
 * count. */
#ifndef BB_TRANSPORT_ENGINE_ACCESS_H
#define BB_TRANSPORT_ENGINE_ACCESS_H

#include "transport/engine/picking.h"
#include "transport/engine/read.h"

static void read_counters(const void *state, bb_counters *counters) {
    const bb_belts *belts = state;
    uint64_t standing = bb_retraced_standing(belts);
    uint64_t stored = 0;
    uint64_t objects = 0;
    uint64_t made_ahead = 0;
    for (uint32_t chain = 0; chain < belts->lane_count; chain++) {
        const bb_track track = bb_track_of(&belts->work, chain);
        bb_view view;
        view_chain(belts, chain, &view);
        stored += (uint64_t)bb_track_items(&track, 0, track.count);
        objects += (uint64_t)bb_track_items(&view.track, 0, view.track.count);
        standing += view.standing;
        made_ahead += view.made_ahead;
    }
    counters->totals = belts->work.totals;
    counters->checks = belts->work.checks;
    counters->objects = objects;
    /* Any other item that is stored, but not in view, has gone into a sink. */
    const uint64_t gone = stored - made_ahead - objects;
    counters->totals.made -= made_ahead;
    counters->totals.consumed += gone;
    counters->handovers = belts->work.handovers + gone - made_ahead;
    if (belts->work.tick > 0 && counters->objects > standing) {
        counters->moved = counters->objects - standing;
    }
}

static bb_status put_item(void *state, const bb_item *item) {
    bb_belts *belts = state;
    bb_place place;
    if (!bb_topology_locate(&belts->topology, item, &place)) {
        return BB_BAD_INPUT;
    }
    bb_work *work = work_for(belts, place.chain);
    before_insert(work, place.chain);
    catch_up(work, place.chain);
    const bb_track track = bb_track_of(work, place.chain);
    const bb_chain_window window = {place.position, place.position, false, NULL};
    if (insert_in_window(work, &track, window, item->kind) < 0) {
        return BB_BLOCKED;
    }
    after_insert(work, place, item->kind, false);
    work->totals.made++;
    return scheduling_status(work);
}

/* Returns the item at a place that is on the run or near it. */
BB_HOT bb_item item_near(const bb_topology *topology, const bb_run *run, bb_place place,
                         uint16_t kind) {
    const uint32_t lane = bb_lane_of(topology, place.chain);
    if (BB_SELDOM((uint64_t)(place.position - run->start[lane]) >=
                  (uint64_t)bb_run_length(run, lane))) {
        run = bb_topology_run_near(topology, run, place);
    }
    return bb_run_item(run, bb_lane_at_index(topology->input.lanes, lane), place.position, kind);
}

static bb_status insert_item(void *state, bb_item *item) {
    bb_belts *belts = state;
    const bb_stretch at = bb_topology_put_point(&belts->topology, item);
    if (at.run == NULL) {
        return BB_BAD_INPUT;
    }
    bb_work *work = work_for(belts, at.chain);
    before_insert(work, at.chain);
    const int64_t position = offer_between_ticks(work, at.chain, at.point, item->kind);
    if (position < 0) {
        return BB_BLOCKED;
    }
    *item = item_near(&belts->topology, at.run, (bb_place){at.chain, position}, item->kind);
    work->totals.made++;
    return scheduling_status(work);
}

BB_HOT bb_status give_picked(bb_belts *belts, const bb_run *run, const bb_pick *pick, bool removes,
                             bb_item *item) {
    if (pick->queue == NULL) {
        return BB_BLOCKED;
    }
    bb_work *work = work_for(belts, pick->place.chain);
    *item = item_near(&belts->topology, run, pick->place, picked_kind(pick));
    if (removes) {
        remove_picked(work, pick);
        work->totals.consumed++;
    }
    return scheduling_status(work);
}

static bb_status pick_item(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    bb_belts *belts = state;
    const bb_topology *topology = &belts->topology;
    const bb_site site = bb_site_at(&topology->grid, reach->x, reach->y);
    const bb_wanted wanted = {NULL, reach->kind, reach->has_kind};
    bb_pick pick = {.queue = NULL};
    const bb_run *run = NULL;
    for (uint32_t lane = 0; lane < topology->input.lanes && bb_has_lanes(site.cell); lane++) {
        if (bb_lane_is_chosen(reach->lane, lane)) {
            const bb_stretch stretch =
                bb_topology_stretch(topology, site, lane, reach->offset, reach->radius);
            run = stretch.run;
            if (stretch.low <= stretch.high) {
                pick_from(work_for(belts, stretch.chain), stretch, &wanted, NULL, &pick);
            }
        }
    }
    return give_picked(belts, run, &pick, removes, item);
}

static inline bb_status take_from_run(bb_belts *belts, const bb_run *run, bb_item *item) {
    const uint32_t lane = bb_side_index(item->lane);
    const uint32_t chain = bb_chain_of(&belts->topology, run->path, lane);
    const int64_t start = bb_run_tile_start(run, lane, bb_run_step(run, item->x, item->y));
    const bb_stretch tile = {run, chain, start, start, start + run->tile_length[lane] - 1};
    const bb_wanted any = {NULL, 0, false};
    bb_pick pick = {.queue = NULL};
    pick_from(work_for(belts, chain), tile, &any, NULL, &pick);
    return give_picked(belts, run, &pick, true, item);
}

static bb_status take_item(void *state, bb_item *item) {
    bb_belts *belts = state;
    const bb_topology *topology = &belts->topology;
    const bb_cell *cell = bb_grid_cell(&topology->grid, item->x, item->y);
    if (!bb_has_lanes(cell) || !bb_lane_exists(topology->input.lanes, item->lane)) {
        return BB_BLOCKED;
    }
    const bb_status status = take_from_run(belts, bb_topology_run_at(topology, cell, true), item);
    return status == BB_BLOCKED && cell->type == BB_TILE_SPLITTER
               ? take_from_run(belts, bb_topology_run_at(topology, cell, false), item)
               : status;
}

/* The fields of a bb_algorithm that do not depend on when its chains are moved. */
#define BB_ENGINE_CALLS                                                                            \
    .struct_size = sizeof(bb_algorithm), .problem = BB_TRANSPORT, .features = BB_BELT_FEATURES,    \
    .read = read_items, .destroy = bb_belts_destroy, .edit = bb_belts_edit, .put = put_item,       \
    .take = take_item, .insert = insert_item, .pick = pick_item, .get_arm = bb_belts_get_arm,      \
    .get_building = bb_belts_get_building, .get_layout = bb_belts_get_layout,                      \
    .change_fixture = bb_belts_change_fixture, .get_timers = bb_belts_get_timers

#endif
