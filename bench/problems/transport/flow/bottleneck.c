/* Finds why a source is held back, by following its queue downstream to the head. */
#include "problems/transport/flow/flow.h"

#include "internal/belt_measures.h"
#include "internal/geometry.h"
#include "problems/transport/items_by_chain.h"
#include "problems/transport/transport.h"

#include <stdlib.h>

enum {
    FEWEST_WATCHED_TICKS = 8,
    WATCHED_ITEMS = 8000000, /* summed over the ticks */
    NO_QUEUE = -1,
};

/* Where items were seen to wait. */
typedef struct queues {
    const chain_table *table;
    size_t *first_bins;   /* by chain; a bin is one tile's length of it */
    uint16_t *bins;       /* 0, or 1 + the furthest-forward place in the bin where an item waited */
    bottleneck *arms;     /* by chain: the furthest-forward arm that takes from it, if any */
    bottleneck *followed; /* by chain: what the queue at its end led to */
    uint32_t *passed;     /* room for the chains of one walk */
} queues;

static void note_wait(queues *queues, const chain_item *item) {
    uint16_t *bin =
        &queues->bins[queues->first_bins[item->chain] + (size_t)item->position / BB_TILE_LENGTH];
    *bin = (uint16_t)bb_max(*bin, item->position % BB_TILE_LENGTH + 1);
}

/* An item waits if it is ready and still there, or if no item is a full step further on after the
 * next tick. The first may have left by then, but nothing is ahead of it to wait for. An item that
 * is nowhere near has been taken by an arm. */
static void note_waits(queues *queues, const chain_path *chain, item_slice before,
                       item_slice after) {
    const bool has_arms = queues->arms[chain - queues->table->chains].cause != CAUSE_NONE;
    size_t next = 0;
    for (size_t i = 0; i < before.count; i++) {
        const chain_item *old = &before.items[i];
        const int64_t target = old->position + stretch_at(chain, old->position)->speed;
        while (next < after.count && after.items[next].position > target) {
            next++;
        }
        const bool arrived = next < after.count && after.items[next].position == target;
        const bool taken =
            has_arms && (next == after.count ||
                         after.items[next].position <= target - queues->table->input->spacing);
        if (i == 0 ? target >= chain->info.length && chain->info.end != BB_END_LOOP
                   : !arrived && !taken) {
            note_wait(queues, old);
        }
    }
}

static void watch(queues *queues, rate_counter *counter) {
    const int64_t items = (int64_t)bb_read_counters(counter->simulation).objects;
    const int64_t ticks =
        bb_max(FEWEST_WATCHED_TICKS, bb_min(MOST_WATCHED_TICKS, WATCHED_ITEMS / (items + 1)));
    answer_set answers = {0};
    items_by_chain sorted[2] = {0};
    for (int64_t tick = 0; tick <= ticks && counter->status == BB_OK; tick++) {
        counter->status =
            read_unsorted_answers(&answers, &transport_problem, counter->simulation, NULL);
        sort_items_by_chain(&sorted[tick % 2], queues->table->layout, &answers, 0);
        for (uint32_t chain = 0; chain < queues->table->chain_count && tick > 0; chain++) {
            note_waits(queues, &queues->table->chains[chain],
                       items_of_chain(&sorted[1 - tick % 2], chain),
                       items_of_chain(&sorted[tick % 2], chain));
        }
        run_until_tick(counter, bb_tick(counter->simulation) + 1);
    }
    items_by_chain_free(&sorted[0]);
    items_by_chain_free(&sorted[1]);
    answer_set_free(&answers);
}

/* Returns the head of the unbroken queue that starts just ahead of a place, or NO_QUEUE. */
static int64_t head_of_queue(const queues *queues, bb_place from) {
    const uint16_t *bins = &queues->bins[queues->first_bins[from.chain]];
    int64_t bin = from.position / BB_TILE_LENGTH;
    while (bins[bin + 1] != 0) {
        bin++;
    }
    const int64_t head = bin * BB_TILE_LENGTH + bins[bin] - 1;
    return bins[bin] != 0 && head > from.position + BB_WIGGLE ? head : NO_QUEUE;
}

static bottleneck at_place(const queues *queues, bottleneck_cause cause, bb_place place) {
    const chain_path *chain = &queues->table->chains[place.chain];
    const bb_item item = item_on_chain(chain, bb_min(place.position, chain->info.length - 1));
    return (bottleneck){cause, item.x, item.y};
}

static bottleneck within_chain(const queues *queues, bb_place head) {
    const chain_path *chain = &queues->table->chains[head.chain];
    const stretch *own = stretch_at(chain, head.position);
    for (const stretch *next = own + 1; next < chain->stretches + chain->stretch_count &&
                                        next->start <= head.position + BB_TILE_LENGTH;
         next++) {
        if (next->speed < own->speed) {
            return (bottleneck){CAUSE_SLOWER_BELT, next->x, next->y};
        }
    }
    head.position += queues->table->input->spacing / 2;
    return at_place(queues, CAUSE_INSERTION, head);
}

static bool is_dead_end(const bb_chain_info *info) {
    return info->end == BB_END_OPEN && info->sink == UINT32_MAX && info->building == UINT32_MAX;
}

/* Sets `next` to where the queue at a chain's end continues, or returns false and sets `found`. */
static bool leads_on(const queues *queues, uint32_t chain, bb_place *next, bottleneck *found) {
    const bb_chain_info *info = &queues->table->chains[chain].info;
    *found = at_place(queues, info->sink != UINT32_MAX ? CAUSE_SINK : CAUSE_DEAD_END,
                      (bb_place){chain, info->length});
    if (is_dead_end(info) && queues->arms[chain].cause != CAUSE_NONE) {
        *found = queues->arms[chain];
    }
    *next = info->feeds[0];
    if (info->end == BB_END_SPLITTER) {
        *found = at_place(queues, CAUSE_SPLITTER, info->feeds[0]);
        *next = info->feeds[is_dead_end(&queues->table->chains[next->chain].info)];
        return head_of_queue(queues, info->feeds[0]) != NO_QUEUE &&
               head_of_queue(queues, info->feeds[1]) != NO_QUEUE;
    }
    if (info->building != UINT32_MAX) {
        const bb_area *area = &queues->table->input->buildings[info->building].area;
        *found = (bottleneck){CAUSE_BUILDING, area->x, area->y};
    }
    return info->end == BB_END_SIDE_LOAD;
}

/* Each chain end on the way is marked as a ring, which is the answer if the walk returns to it. */
static bottleneck follow(queues *queues, bb_place from, size_t *count) {
    for (;;) {
        const chain_path *chain = &queues->table->chains[from.chain];
        const bb_place head = {from.chain, head_of_queue(queues, from)};
        if (head.position == NO_QUEUE) {
            return at_place(queues, CAUSE_NO_GAP, from);
        }
        if (chain->info.end == BB_END_LOOP ||
            head.position + stretch_at(chain, head.position)->speed < chain->info.length) {
            return within_chain(queues, head);
        }
        if (queues->followed[head.chain].cause != CAUSE_NONE) {
            return queues->followed[head.chain];
        }
        queues->followed[head.chain] = at_place(queues, CAUSE_RING, head);
        queues->passed[(*count)++] = head.chain;
        bottleneck found;
        if (!leads_on(queues, head.chain, &from, &found)) {
            return found;
        }
    }
}

/* Returns what keeps items from being put at this place any faster. */
static bottleneck find_bottleneck(queues *queues, bb_place from) {
    size_t count = 0;
    const bottleneck found = follow(queues, from, &count);
    for (size_t i = 0; i < count; i++) {
        queues->followed[queues->passed[i]] = found;
    }
    return found;
}

static bottleneck *find_last_arms(const chain_table *table) {
    const bb_transport_input *input = table->input;
    bottleneck *arms = must_allocate(table->chain_count, sizeof *arms);
    int64_t *positions = must_allocate(table->chain_count, sizeof *positions);
    for (size_t i = 0; i < input->arm_count; i++) {
        const bb_arm *arm = &input->arms[i];
        for (uint32_t lane = 0; lane < input->lanes; lane++) {
            arm_place at;
            if (find_arm_place(table, (point){arm->from_x, arm->from_y}, arm->from_lane, lane,
                               &at) &&
                at.middle.position >= positions[at.middle.chain]) {
                positions[at.middle.chain] = at.middle.position;
                arms[at.middle.chain] = (bottleneck){CAUSE_ARM, arm->from_x, arm->from_y};
            }
        }
    }
    free(positions);
    return arms;
}

void find_bottlenecks(lane_rate_list *list, rate_counter *counter, const chain_table *table) {
    queues queues = {.table = table,
                     .arms = find_last_arms(table),
                     .first_bins = must_allocate((size_t)table->chain_count + 1, sizeof(size_t)),
                     .followed = must_allocate(table->chain_count, sizeof(bottleneck)),
                     .passed = must_allocate(table->chain_count, sizeof(uint32_t))};
    /* The spare bin at the end of each chain stays 0, and stops every queue. */
    for (uint32_t i = 0; i < table->chain_count; i++) {
        queues.first_bins[i + 1] =
            queues.first_bins[i] + (size_t)table->chains[i].info.length / BB_TILE_LENGTH + 2;
    }
    queues.bins = must_allocate(queues.first_bins[table->chain_count], sizeof *queues.bins);
    watch(&queues, counter);
    for (lane_rate *row = list->rates; row < list->rates + list->count; row++) {
        bb_place place;
        if (row->held_back && bb_layout_locate(table->layout, &row->at, &place)) {
            row->bottleneck = find_bottleneck(&queues, place);
        }
    }
    free(queues.first_bins);
    free(queues.bins);
    free(queues.arms);
    free(queues.followed);
    free(queues.passed);
}
