/* The laws about sources, sinks, side-loads and splitters: `conservation`, `over-rate`, `idle` and
 * `too-often`. They judge the bounds that motion_law.c has left on each chain and entry. */
#include "problems/transport/laws/pairing.h"

#include <inttypes.h>
#include <stdio.h>

void add_idle_breach(const law_check *check, const char *subject, bb_item at, int64_t *idle_ticks) {
    char what[NOTE_BYTES];
    snprintf(what, sizeof what, "could have acted for %" PRId64 " tick%s, but did not", *idle_ticks,
             *idle_ticks == 1 ? "" : "s");
    add_belt_breach(check, LAW_IDLE, subject, at, what);
    *idle_ticks = 0;
}

void run_timer(const law_check *check, endpoint_timer *timer, passage passed, const char *subject,
               bb_item at, uint32_t every) {
    if (passed.least > 1 || (passed.least == 1 && check->tick < timer->earliest)) {
        char what[NOTE_BYTES];
        snprintf(what, sizeof what,
                 "passed two items %" PRId64 " ticks apart, but its `every` is %u",
                 passed.least > 1 ? 0 : check->tick - (timer->earliest - every), every);
        add_belt_breach(check, LAW_TOO_OFTEN, subject, at, what);
    }
    timer->earliest = passed.least > 0 ? (int64_t)check->tick + every : timer->earliest;
    timer->due = passed.most > 0 ? (int64_t)check->tick + every : timer->due;
}

static void check_source(const law_check *check, const entry *entry) {
    const chain_path *path = check->chains[entry->place.chain].path;
    endpoint_timer *timer = &check->sources[lane_slot(entry->index, path->info.lane)];
    const bb_item at = item_on_chain(path, entry->place.position);
    run_timer(check, timer, entry->given, "source", at, check->input->sources[entry->index].every);
    const bool could_act = check->tick >= timer->due && has_clear_tile(check, entry);
    timer->idle_ticks = could_act ? timer->idle_ticks + 1 : 0;
    if (timer->idle_ticks >= check->patience) {
        add_idle_breach(check, "source", at, &timer->idle_ticks);
    }
}

/* Side-loads and splitters are judged at the ends of the chains that feed them, and arms by
 * follow_arms. */
static void check_entry(const law_check *check, const entry *entry) {
    switch (entry->type) {
    case ENTRY_SOURCE:
        check_source(check, entry);
        break;
    case ENTRY_BUILDING:
        note_products(check, entry->index, entry->given,
                      has_clear_tile(check, entry) ? entry : NULL, 0);
        break;
    case ENTRY_SIDE_LOAD:
    case ENTRY_SPLITTER:
    case ENTRY_ARM:
        break;
    }
}

static const char *junction_name(const watched_chain *chain) {
    return chain->targets[0]->type == ENTRY_SPLITTER ? "splitter" : "side-load";
}

static passage passed_to_targets(const watched_chain *chain) {
    passage sum = {0};
    for (size_t side = 0; side < 2 && chain->targets[side] != NULL; side++) {
        sum.least += chain->targets[side]->given.least;
        sum.most += chain->targets[side]->given.most;
    }
    return sum;
}

/* Returns what the entry's feeders have handed to it. They may have other exits too. */
static passage taken_from_feeders(const law_check *check, const entry *entry) {
    passage taken = {0};
    for (size_t side = 0; side < 2 && entry->feeders[side] != NO_CHAIN; side++) {
        const watched_chain *feeder = &check->chains[entry->feeders[side]];
        taken.least += has_sink(feeder) || feeds_building(feeder) ? 0 : feeder->left.least;
        taken.most += feeder->left.most;
    }
    return taken;
}

static void check_passed_on(const law_check *check, passage taken, passage given,
                            const char *subject, bb_item at) {
    if (taken.least > given.most || given.least > taken.most) {
        add_belt_breach(check, LAW_CONSERVATION, subject, at,
                        taken.least > given.most ? "took an item that it did not pass on"
                                                 : "gave an item that it had not taken");
    }
}

/* Where side-loads land close together, each could claim the same new item. So this holds them all
 * against the chain's arrivals, each within what it can have given. */
static void check_merges(const law_check *check, const watched_chain *chain) {
    passage taken = {0};
    const entry *suspect = NULL;
    for (size_t i = 0; i < chain->entry_count; i++) {
        const entry *entry = &chain->entries[i];
        passage own = entry->given;
        if (entry->type == ENTRY_SIDE_LOAD) {
            const passage fed = taken_from_feeders(check, entry);
            own.least = (int32_t)bb_min(fed.least, own.most);
            own.most = (int32_t)bb_max(fed.most, entry->given.least);
            suspect = suspect == NULL || entry->given.most > 0 ? entry : suspect;
        }
        taken.least += own.least;
        taken.most += own.most;
    }
    if (suspect != NULL) {
        check_passed_on(check, taken, chain->arrived, "merge",
                        item_on_chain(chain->path, suspect->place.position));
    }
}

static void check_outflow(const law_check *check, watched_chain *chain) {
    const chain_path *path = chain->path;
    const int64_t spacing = check->input->spacing;
    /* A spacing can be longer than the last tile, so those before it may set the pace. */
    int64_t speed = 0;
    for (size_t i = path->stretch_count;
         i > 0 && path->stretches[i - 1].end > path->info.length - BB_TILE_LENGTH; i--) {
        speed = bb_max(speed, path->stretches[i - 1].speed);
    }
    chain_end *end = &chain->end;
    end->credit = bb_min(end->credit + speed + check->slack, spacing) -
                  spacing * bb_max(chain->left.least, end->reported);
    end->reported = 0;
    if (end->credit < -spacing) {
        add_belt_breach(check, LAW_OVER_RATE, "item", end->place,
                        "has left sooner than its belt could bring it");
        end->credit = 0;
    }
}

static endpoint_timer *sink_timer(const law_check *check, const watched_chain *chain) {
    return &check->sinks[lane_slot(chain->path->info.sink, chain->path->info.lane)];
}

/* An end can have several exits, and then an item that has left may have taken any of them. */
static void check_exits(const law_check *check, watched_chain *chain) {
    const bool left_belts = chain->left.least > 0 && passed_to_targets(chain).most == 0;
    if (has_sink(chain)) {
        const passage taken = {.least = left_belts && !feeds_building(chain),
                               .most = chain->left.most};
        run_timer(check, sink_timer(check, chain), taken, "sink", chain->end.place,
                  check->input->sinks[chain->path->info.sink].every);
    }
    if (feeds_building(chain)) {
        note_building_input(check, chain, left_belts && !has_sink(chain));
    }
    if (chain->targets[0] != NULL && &check->chains[chain->targets[0]->feeders[0]] == chain) {
        check_passed_on(check, taken_from_feeders(check, chain->targets[0]),
                        passed_to_targets(chain), junction_name(chain), chain->end.place);
    }
    check_outflow(check, chain);
    chain->end.last_left = chain->left.most > 0 ? check->tick : chain->end.last_left;
}

/* Returns the name of something that could take an item from the chain's end now, or NULL. */
static const char *ready_taker(const law_check *check, const watched_chain *chain, uint16_t kind) {
    if (has_sink(chain) && check->tick >= sink_timer(check, chain)->due) {
        return "sink";
    }
    if (feeds_building(chain) && building_has_room(check, chain->path->info.building, kind)) {
        return "building's input";
    }
    for (size_t side = 0; side < 2 && chain->targets[side] != NULL; side++) {
        const entry *target = chain->targets[side];
        if (passes_splitter_filter(check, target, kind) && has_clear_tile(check, target)) {
            return junction_name(chain);
        }
    }
    return NULL;
}

bool may_have_been_taken(const watched_chain *chain, int64_t low, int64_t high) {
    for (const pickup *next = chain->pickups; next < chain->pickups + chain->pickup_count; next++) {
        if (next->taken.most > 0 && meets_pickup(chain, next, low, high)) {
            return true;
        }
    }
    return false;
}

static void check_waiting_item(const law_check *check, watched_chain *chain) {
    const chain_item *was = chain->before.items;
    const bool is_at_end = chain->left.most == 0 && chain->before.count > 0 &&
                           chain->after.count > 0 && was->position >= end_zone(check, chain) &&
                           !may_have_been_taken(chain, was->position - check->input->spacing,
                                                was->position + chain->fastest);
    const char *taker = is_at_end ? ready_taker(check, chain, was->kind) : NULL;
    if (taker == NULL) {
        chain->end.idle_ticks = 0;
        return;
    }
    /* An item that still moves at full speed may not have reached the design's own end. */
    const int64_t step = chain->after.items[0].position - was->position;
    chain->end.idle_ticks +=
        step == 0 || step + check->slack < steps_from(chain, was->position).shortest;
    if (chain->end.idle_ticks >= check->patience) {
        add_idle_breach(check, taker, chain->end.place, &chain->end.idle_ticks);
    }
}

void check_handovers(law_check *check) {
    for (uint32_t i = 0; i < check->chain_count; i++) {
        if (check->chains[i].path != NULL && has_exit(&check->chains[i])) {
            check_exits(check, &check->chains[i]);
        }
    }
    for (size_t i = 0; i < check->entry_count; i++) {
        check_entry(check, &check->entries[i]);
    }
    follow_arms(check);
    check_buildings(check);
    check_idle_arms(check);
    for (uint32_t i = 0; i < check->chain_count; i++) {
        if (check->chains[i].path != NULL) {
            check_merges(check, &check->chains[i]);
            check_waiting_item(check, &check->chains[i]);
        }
    }
}
