/* The calls that a game makes between ticks, over any storage: put, take and count. */
#ifndef BB_TRANSPORT_ENGINE_ACCESS_H
#define BB_TRANSPORT_ENGINE_ACCESS_H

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
    before_change(work, place.chain);
    const bb_track track = bb_track_of(work, place.chain);
    const bb_chain_window window = {place.position, place.position, false, NULL};
    if (insert_in_window(work, &track, window, item->kind) < 0) {
        return BB_BLOCKED;
    }
    belts->work.totals.made++;
    return after_change(work, place.chain);
}

/* Removes an item by rewriting the queue as plain positions for the storage to adopt again. */
static inline void remove_from_queue(bb_queue *queue, uint32_t index, int32_t spacing) {
    uint32_t kept = 0;
    for (bb_spot spot = {0, queue_first(queue)}; spot.index < queue->count; spot.index++) {
        if (spot.index != index) {
            queue->items[kept++] =
                (bb_slot){(uint16_t)spot.position, queue->items[spot.index].kind};
        }
        if (spot.index + 1 < queue->count) {
            spot.position = queue_behind(queue, spot, spacing);
        }
    }
    bb_slots_drop_last(queue, 1);
    queue_adopt(queue, spacing);
}

static inline bb_status take_from_run(bb_belts *belts, const bb_run *run, bb_item *item) {
    const uint32_t lane = bb_side_index(item->lane);
    const uint32_t chain = bb_chain_of(&belts->topology, run->path, lane);
    const int64_t floor = bb_run_tile_start(run, lane, bb_run_step(run, item->x, item->y));
    bb_work *work = work_for(belts, chain);
    before_change(work, chain);
    const bb_track track = bb_track_of(work, chain);
    const bb_cursor cursor = cursor_below(&track, floor + run->tile_length[lane], floor);
    if (cursor.queue == NULL || cursor_position(&cursor) < floor) {
        return BB_BLOCKED;
    }
    *item = bb_run_item(run, (bb_side)item->lane, cursor_position(&cursor),
                        cursor.queue->items[cursor.spot.index].kind);
    remove_from_queue(bb_track_queue(&track, cursor.segment), cursor.spot.index, track.spacing);
    belts->work.totals.consumed++;
    return after_change(work, chain);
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
    .struct_size = sizeof(bb_algorithm), .problem = BB_TRANSPORT, .features = BB_ALL_FEATURES,     \
    .read = read_items, .destroy = bb_belts_destroy, .edit = bb_belts_edit, .put = put_item,       \
    .take = take_item

#endif
