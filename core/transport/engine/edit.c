/* An edit lifts the items off the chains that it touches, has those chains retraced, and puts the
 * items back by tile, lane and offset. That one mechanism splits, joins and extends segments,
 * and also places and removes fixtures. */
#include "internal/memory.h"
#include "transport/engine/belts.h"

#include <stdlib.h>

static bool grow_lifted(bb_answers *answers) {
    return bb_grow(answers->context, &answers->records, &answers->capacity, answers->count + 1,
                   sizeof(bb_item));
}

static bool lift_departure(bb_belts *belts, uint32_t chain) {
    const bb_lane *lane = &belts->work.lanes[chain];
    if (lane->departed == BB_NONE_DEPARTED) {
        return true;
    }
    if (!bb_reserve(&belts->options.allocator, &belts->departures, &belts->departure_capacity,
                    belts->departure_count + 1, sizeof *belts->departures)) {
        return false;
    }
    const bb_topology *topology = &belts->topology;
    const bb_run *last = &topology->runs[bb_path_of(topology, chain)->last_run];
    const int64_t last_tile = bb_run_tile_start(last, bb_lane_of(topology, chain), last->tiles - 1);
    belts->departures[belts->departure_count++] =
        (bb_loose_departure){bb_topology_item_at(topology, (bb_place){chain, last_tile}),
                             lane->departed - lane->front.length};
    return true;
}

static bool lift_outdated_chains(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    belts->lifted.count = 0;
    belts->lifted.make_room = grow_lifted;
    belts->lifted.context = &belts->options.allocator;
    belts->departure_count = 0;
    belts->retraced_standing = bb_retraced_standing(belts);
    belts->retraced_tick = belts->work.tick;
    for (size_t i = 0; i < topology->outdated.count * topology->input.lanes; i++) {
        const uint32_t chain = bb_listed_chain(topology, &topology->outdated, i);
        bb_settle_lane(belts, chain);
        belts->method->read_chain(belts, chain, &belts->lifted);
        if (belts->lifted.dropped > 0 || !lift_departure(belts, chain)) {
            return false;
        }
        belts->retraced_standing += belts->work.lanes[chain].standing;
        bb_release_lane(belts, chain);
    }
    return true;
}

/* A departed item is remembered while the tile that it left is unchanged and still ends a chain. */
static void restore_departure(bb_belts *belts, const bb_loose_departure *departed) {
    const bb_topology *topology = &belts->topology;
    const bb_cell *cell = bb_grid_claimed_cell(&topology->grid, departed->end.x, departed->end.y);
    bb_place place;
    if (cell->just_placed || !bb_topology_locate(topology, &departed->end, &place)) {
        return;
    }
    const bb_path *path = bb_path_of(topology, place.chain);
    const bb_run *last = &topology->runs[path->last_run];
    if (!path->loop && place.position == bb_run_tile_start(last, bb_lane_of(topology, place.chain),
                                                           last->tiles - 1)) {
        bb_lane *lane = &belts->work.lanes[place.chain];
        lane->departed = departed->from_end + lane->front.length;
    }
}

static void give_back(bb_belts *belts, const bb_item *item) {
    belts->work.totals.returned++;
    if (belts->work.reports) {
        const bb_handover handover = {belts->work.tick + 1, BB_HANDOVER_RETURNED, 0, *item};
        belts->options.on_handover(belts->options.handover_context, &handover);
    }
}

static int compare_front_to_back(const void *left, const void *right) {
    const bb_place *a = &((const bb_loose_item *)left)->place;
    const bb_place *b = &((const bb_loose_item *)right)->place;
    if (a->chain != b->chain) {
        return a->chain < b->chain ? -1 : 1;
    }
    return (a->position < b->position) - (a->position > b->position);
}

/* Puts back the items of the first chain among `items`, and returns how many that was. */
static size_t put_back_chain(bb_belts *belts, const bb_loose_item *items, size_t count) {
    const bb_loose_item *first = &items[0];
    const bb_chain *chain = &belts->topology.chains[first->place.chain];
    const int32_t spacing = belts->work.spacing;
    int64_t kept = first->place.position;
    size_t i = 1;
    for (; i < count && items[i].place.chain == first->place.chain; i++) {
        if (kept - items[i].place.position < spacing) {
            give_back(belts, &items[i].item);
        } else {
            kept = items[i].place.position;
            bb_load_item(belts, items[i].place, items[i].item.kind);
        }
    }
    /* In a loop the first item has one ahead of it too: the last that was kept. */
    if (chain->end == BB_END_LOOP && kept + chain->length - first->place.position < spacing) {
        give_back(belts, &first->item);
    } else {
        bb_load_item(belts, first->place, first->item.kind);
    }
    return i;
}

static bool put_items_back(bb_belts *belts) {
    if (!bb_reserve(&belts->options.allocator, &belts->loose, &belts->loose_capacity,
                    belts->lifted.count + 1, sizeof *belts->loose)) {
        return false;
    }
    const bb_item *items = belts->lifted.records;
    size_t count = 0;
    for (size_t i = 0; i < belts->lifted.count; i++) {
        if (bb_topology_locate(&belts->topology, &items[i], &belts->loose[count].place)) {
            belts->loose[count++].item = items[i];
        } else {
            give_back(belts, &items[i]);
        }
    }
    qsort(belts->loose, count, sizeof *belts->loose, compare_front_to_back);
    for (size_t done = 0; done < count;) {
        done += put_back_chain(belts, &belts->loose[done], count - done);
    }
    return true;
}

static bb_status rebuild_lifted_chains(bb_belts *belts) {
    if (bb_topology_retrace(&belts->topology) != BB_OK || !bb_build_fresh_lanes(belts) ||
        !put_items_back(belts)) {
        return BB_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < belts->departure_count; i++) {
        restore_departure(belts, &belts->departures[i]);
    }
    bb_topology_end_edit(&belts->topology);
    return bb_finish_fresh_lanes(belts) ? BB_OK : BB_OUT_OF_MEMORY;
}

bb_status bb_belts_edit(void *state, const bb_tile *tiles, size_t count) {
    bb_belts *belts = state;
    const bb_status status = bb_topology_begin_edit(&belts->topology, tiles, count);
    if (status != BB_OK) {
        return status;
    }
    return lift_outdated_chains(belts) ? rebuild_lifted_chains(belts) : BB_OUT_OF_MEMORY;
}

bb_status bb_belts_change_fixture(void *state, const bb_fixture_change *change) {
    bb_belts *belts = state;
    if (bb_topology_begin_change(&belts->topology, change) != BB_OK ||
        !bb_fit_fixture_states(belts) || !lift_outdated_chains(belts)) {
        return BB_OUT_OF_MEMORY;
    }
    if (change->removes) {
        bb_clear_fixture(belts, change->type, change->number);
    } else if (!bb_start_fixture(belts, change->type, change->number)) {
        return BB_OUT_OF_MEMORY;
    }
    belts->change = change;
    const bb_status status = rebuild_lifted_chains(belts);
    belts->change = NULL;
    return status;
}
