#include "problems/transport/bottleneck.h"

#include "internal/belt_measures.h"
#include "internal/geometry.h"
#include "problems/transport/items_by_chain.h"
#include "problems/transport/transport.h"

#include <stdlib.h>

enum {
    MOST_WATCHED_TICKS = 1200,
    FEWEST_WATCHED_TICKS = 8,
    WATCHED_ITEMS = 8000000, /* summed over the ticks */
    NO_QUEUE = -1,
};

static const struct {
    const char *name, *text;
} holdups[] = {
    [HOLDUP_NONE] = {"", ""},
    [HOLDUP_NO_GAP] = {"no-gap", "the lane has no more gaps that an item fits into"},
    [HOLDUP_SLOWER_BELT] = {"slower-belt", "the belt gets slower"},
    [HOLDUP_INSERTION] = {"insertion", "items that are put in push the others back"},
    [HOLDUP_SINK] = {"sink", "the sink takes no more"},
    [HOLDUP_BUILDING] = {"building", "the building takes no more, or cannot use what arrives"},
    [HOLDUP_SPLITTER] = {"splitter", "the splitter's outputs carry no more"},
    [HOLDUP_DEAD_END] = {"dead-end", "the lane ends, and nothing takes its items"},
    [HOLDUP_RING] = {"ring", "a ring of belts is waiting for itself"},
};

const char *holdup_name(holdup holdup) {
    return holdups[holdup].name;
}

const char *holdup_text(holdup holdup) {
    return holdups[holdup].text;
}

static void note_wait(queues *queues, const rider *rider) {
    uint16_t *bin =
        &queues->bins[queues->first_bins[rider->chain] + (size_t)rider->position / BB_TILE_LENGTH];
    *bin = (uint16_t)bb_max(*bin, rider->position % BB_TILE_LENGTH + 1);
}

/* An item waits if it is ready and still there, or if no item is a full step further on after the
 * next tick. The first may have left by then, but nothing is ahead of it to wait for. */
static void note_waits(queues *queues, const track_chain *chain, convoy before, convoy after) {
    size_t next = 0;
    for (size_t i = 0; i < before.count; i++) {
        const rider *old = &before.riders[i];
        const int64_t target = old->position + stretch_at(chain, old->position)->speed;
        while (next < after.count && after.riders[next].position > target) {
            next++;
        }
        const bool arrived = next < after.count && after.riders[next].position == target;
        if (i == 0 ? target >= chain->info.length && chain->info.end != BB_END_LOOP : !arrived) {
            note_wait(queues, old);
        }
    }
}

static void watch(queues *queues, meter *meter, const bb_layout *layout) {
    const int64_t items = (int64_t)bb_read_counters(meter->simulation).objects;
    const int64_t ticks =
        bb_max(FEWEST_WATCHED_TICKS, bb_min(MOST_WATCHED_TICKS, WATCHED_ITEMS / (items + 1)));
    answer_set answers = {0};
    census censuses[2] = {0};
    for (int64_t tick = 0; tick <= ticks && meter->status == BB_OK; tick++) {
        meter->status =
            read_unsorted_answers(&answers, &transport_problem, meter->simulation, NULL);
        take_census(&censuses[tick % 2], layout, &answers);
        for (uint32_t chain = 0; chain < queues->track->chain_count && tick > 0; chain++) {
            note_waits(queues, &queues->track->chains[chain],
                       convoy_on(&censuses[1 - tick % 2], chain),
                       convoy_on(&censuses[tick % 2], chain));
        }
        meter_run_until(meter, bb_tick(meter->simulation) + 1);
    }
    census_free(&censuses[0]);
    census_free(&censuses[1]);
    answer_set_free(&answers);
}

queues watch_queues(meter *meter, const bb_layout *layout, const track *track) {
    queues queues = {.input = meter->world->transport,
                     .track = track,
                     .first_bins = must_allocate((size_t)track->chain_count + 1, sizeof(size_t)),
                     .followed = must_allocate(track->chain_count, sizeof(bottleneck)),
                     .passed = must_allocate(track->chain_count, sizeof(uint32_t))};
    /* The spare bin at the end of each chain stays 0, and stops every queue. */
    for (uint32_t i = 0; i < track->chain_count; i++) {
        queues.first_bins[i + 1] =
            queues.first_bins[i] + (size_t)track->chains[i].info.length / BB_TILE_LENGTH + 2;
    }
    queues.bins = must_allocate(queues.first_bins[track->chain_count], sizeof *queues.bins);
    watch(&queues, meter, layout);
    return queues;
}

void queues_free(queues *queues) {
    free(queues->first_bins);
    free(queues->bins);
    free(queues->followed);
    free(queues->passed);
}

/* The head of the unbroken queue that starts just ahead of a place, or NO_QUEUE. */
static int64_t head_of_queue(const queues *queues, bb_place from) {
    const uint16_t *bins = &queues->bins[queues->first_bins[from.chain]];
    int64_t bin = from.position / BB_TILE_LENGTH;
    while (bins[bin + 1] != 0) {
        bin++;
    }
    const int64_t head = bin * BB_TILE_LENGTH + bins[bin] - 1;
    return bins[bin] != 0 && head > from.position + BB_WIGGLE ? head : NO_QUEUE;
}

static bottleneck at_place(const queues *queues, holdup holdup, bb_place place) {
    const track_chain *chain = &queues->track->chains[place.chain];
    const bb_item item = item_on_chain(chain, bb_min(place.position, chain->info.length - 1));
    return (bottleneck){holdup, item.x, item.y};
}

static bottleneck within_chain(const queues *queues, bb_place head) {
    const track_chain *chain = &queues->track->chains[head.chain];
    const stretch *own = stretch_at(chain, head.position);
    for (const stretch *next = own + 1; next < chain->stretches + chain->stretch_count &&
                                        next->start <= head.position + BB_TILE_LENGTH;
         next++) {
        if (next->speed < own->speed) {
            return (bottleneck){HOLDUP_SLOWER_BELT, next->x, next->y};
        }
    }
    head.position += queues->input->spacing / 2;
    return at_place(queues, HOLDUP_INSERTION, head);
}

static bool is_dead_end(const bb_chain_info *info) {
    return info->end == BB_END_OPEN && info->sink == UINT32_MAX && info->building == UINT32_MAX;
}

/* Where the queue at a chain's end goes on; or false, and what stops it there. */
static bool leads_on(const queues *queues, uint32_t chain, bb_place *next, bottleneck *found) {
    const bb_chain_info *info = &queues->track->chains[chain].info;
    *found = at_place(queues, info->sink != UINT32_MAX ? HOLDUP_SINK : HOLDUP_DEAD_END,
                      (bb_place){chain, info->length});
    *next = info->feeds[0];
    if (info->end == BB_END_SPLITTER) {
        *found = at_place(queues, HOLDUP_SPLITTER, info->feeds[0]);
        *next = info->feeds[is_dead_end(&queues->track->chains[next->chain].info)];
        return head_of_queue(queues, info->feeds[0]) != NO_QUEUE &&
               head_of_queue(queues, info->feeds[1]) != NO_QUEUE;
    }
    if (info->building != UINT32_MAX) {
        const bb_area *area = &queues->input->buildings[info->building].area;
        *found = (bottleneck){HOLDUP_BUILDING, area->x, area->y};
    }
    return info->end == BB_END_SIDE_LOAD;
}

/* Each chain end that is passed is marked as a ring, which it is if the walk comes back to it. */
static bottleneck follow(queues *queues, bb_place from, size_t *count) {
    for (;;) {
        const track_chain *chain = &queues->track->chains[from.chain];
        const bb_place head = {from.chain, head_of_queue(queues, from)};
        if (head.position == NO_QUEUE) {
            return at_place(queues, HOLDUP_NO_GAP, from);
        }
        if (chain->info.end == BB_END_LOOP ||
            head.position + stretch_at(chain, head.position)->speed < chain->info.length) {
            return within_chain(queues, head);
        }
        if (queues->followed[head.chain].holdup != HOLDUP_NONE) {
            return queues->followed[head.chain];
        }
        queues->followed[head.chain] = at_place(queues, HOLDUP_RING, head);
        queues->passed[(*count)++] = head.chain;
        bottleneck found;
        if (!leads_on(queues, head.chain, &from, &found)) {
            return found;
        }
    }
}

bottleneck find_bottleneck(queues *queues, bb_place from) {
    size_t count = 0;
    const bottleneck found = follow(queues, from, &count);
    for (size_t i = 0; i < count; i++) {
        queues->followed[queues->passed[i]] = found;
    }
    return found;
}
