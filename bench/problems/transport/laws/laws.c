/* Runs an algorithm tick by tick, and checks the laws that any sound belt design keeps. They need
 * only the items after each tick, but an algorithm's totals and hand-overs are checked if it gives
 * them. law_check.h describes the method. */
#include "problems/transport/laws/law_check.h"

#include "problems/transport/rate_counter.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_FOLLOWED_ITEMS = 10000000, /* beyond this, items are only counted, unless under --laws */
    LEAST_PATIENCE = 4,             /* ticks, however short a second is */
};

typedef struct law_run {
    law_check check; /* its table is all zeros if items are only counted */
    uint32_t ticks;
    rate_check *rates; /* NULL unless under --laws */
    answer_set items;
    items_by_chain before, after;
    int64_t overhang; /* how far past the end of its tile an item may be listed */
    bool has_shown_items;
    int64_t reported_gain;
    bool reports_handovers;
} law_run;

void add_belt_breach(const law_check *check, belt_law law, const char *subject, bb_item at,
                     const char *what) {
    char on_lane[NOTE_BYTES] = "";
    if (at.offset != NO_OFFSET) {
        snprintf(on_lane, sizeof on_lane, ", lane %s, offset %d,", lane_name(at.lane), at.offset);
    }
    const int64_t tile = (int64_t)check->scenario->world.tile_pixels * BB_UNITS_PER_PIXEL;
    add_breach(check->findings, check->scenario, check->tolerance,
               (breach){.law = law, .tick = check->tick, .where = bb_cell_box(at.x, at.y, tile)},
               "tick %u, the %s at [%d, %d]%s %s", check->tick, subject, at.x, at.y, on_lane, what);
}

static void note_handover(void *context, const bb_handover *handover) {
    law_run *self = context;
    const bb_handover_type type = handover->type;
    self->reports_handovers = true;
    self->reported_gain += gain_of(type);
    const bb_layout *layout = self->check.table.layout;
    bb_place place;
    if ((type == BB_HANDOVER_SINK || type == BB_HANDOVER_BUILDING_IN) && layout != NULL &&
        bb_layout_locate(layout, &handover->item, &place)) {
        self->check.chains[place.chain].end.reported++;
    }
}

static void check_totals(const law_run *self, const bb_simulation *simulation, uint64_t items) {
    const law_check *check = &self->check;
    const bb_totals totals = bb_read_counters(simulation).totals;
    const int64_t reported = (int64_t)check->scenario->object_count + self->reported_gain;
    const breach lost = {.law = LAW_CONSERVATION, .tick = check->tick};
    if (totals.made > 0 &&
        totals.made != items + totals.in_buildings + totals.consumed + totals.returned) {
        add_breach(check->findings, check->scenario, check->tolerance, lost,
                   "tick %u, %" PRIu64 " made, but %" PRIu64 " on belts, %" PRIu64
                   " in buildings, %" PRIu64 " consumed and %" PRIu64 " returned",
                   check->tick, totals.made, items, totals.in_buildings, totals.consumed,
                   totals.returned);
    } else if (self->reports_handovers && reported != (int64_t)items) {
        add_breach(check->findings, check->scenario, check->tolerance, lost,
                   "tick %u, %" PRIu64 " items are on the belts, but the hand-overs leave %" PRId64,
                   check->tick, items, reported);
    }
}

/* Returns how long anything may be idle. That is a second, but a shorter run in which no item ever
 * appears must not pass either. */
static int64_t patience_of(const law_run *self) {
    const int64_t second = bb_max(self->check.scenario->tick_rate, LEAST_PATIENCE);
    return self->has_shown_items ? second : bb_min(second, self->ticks);
}

static void check_chains(law_run *self) {
    law_check *check = &self->check;
    sort_items_by_chain(&self->after, check->table.layout, &self->items, self->overhang);
    if (self->after.stray != NULL) {
        add_belt_breach(check, LAW_SPACING, "item", *self->after.stray, "is on no lane");
    }
    self->has_shown_items |= self->after.count > 0;
    check->patience = patience_of(self);
    for (uint32_t i = 0; i < check->chain_count; i++) {
        if (check->chains[i].path != NULL) {
            check->chains[i].before = items_of_chain(&self->before, i);
            check->chains[i].after = items_of_chain(&self->after, i);
            find_offer(check, &check->chains[i]);
        }
    }
    for (uint32_t i = 0; i < check->chain_count; i++) {
        if (check->chains[i].path != NULL) {
            follow_items(check, &check->chains[i]);
            check->chains[i].unknown = false;
        }
    }
    check_handovers(check);
    if (self->rates != NULL) {
        count_rates(self->rates);
    }
    const items_by_chain older = self->before;
    self->before = self->after;
    self->after = older;
}

/* Items keep their tile, lane and offset through an edit, so the last answers still hold. Designs
 * may differ on which to return of those that it crowds, or leaves just past the end of a tile. */
static void reload_chains(law_run *self) {
    law_check *check = &self->check;
    watch_chains(check);
    sort_items_by_chain(&self->before, check->table.layout, &self->items, self->overhang);
    items_by_chain within_tiles = {0};
    sort_items_by_chain(&within_tiles, check->table.layout, &self->items, 0);
    for (uint32_t i = 0; i < check->chain_count; i++) {
        watched_chain *chain = &check->chains[i];
        const item_slice items = items_of_chain(&self->before, i);
        chain->unknown =
            chain->path != NULL && (crowded_item(check, chain, items, 0) != NULL ||
                                    items_of_chain(&within_tiles, i).count < items.count);
    }
    items_by_chain_free(&within_tiles);
    if (self->rates != NULL) {
        note_edit_for_rates(self->rates);
    }
}

static bool append_items(void *context, const bb_item *items, size_t count) {
    answer_set *answers = context;
    answers->records =
        must_reserve(answers->records, &answers->capacity, answers->count + count, sizeof *items);
    memcpy((bb_item *)answers->records + answers->count, items, count * sizeof *items);
    answers->count += count;
    return true;
}

static void start_following(law_run *self) {
    law_check *check = &self->check;
    check->table = chains_at_tick(&check->scenario->world, 0);
    check->sources = must_allocate(check->input->source_count * 2, sizeof *check->sources);
    check->sinks = must_allocate(check->input->sink_count * 2, sizeof *check->sinks);
    check->buildings = watch_buildings(check->input);
    check->arms = watch_arms(check->input);
    check->pickups = must_allocate(check->input->arm_count * 2, sizeof *check->pickups);
    bb_visit_items(check->input, append_items, &self->items);
    reload_chains(self);
    if (check->tolerance.laws) {
        self->rates = open_rate_check(check, self->ticks);
    }
}

static void stop_following(law_run *self) {
    law_check *check = &self->check;
    if (self->rates != NULL) {
        close_rate_check(self->rates);
    }
    chain_table_free(&check->table);
    free(check->chains);
    free(check->entries);
    free(check->sources);
    free(check->sinks);
    free(check->buildings);
    free(check->arms);
    free(check->pickups);
    free(check->steps);
    free(check->fates);
    answer_set_free(&self->items);
    items_by_chain_free(&self->before);
    items_by_chain_free(&self->after);
}

/* The laws follow the items on from where the calls leave them. */
static bb_status check_calls(law_run *self, bb_simulation *simulation) {
    const law_check *check = &self->check;
    call_report report = {0};
    bb_status status = make_calls(&check->scenario->calls, simulation, &report);
    self->reported_gain += report.gain;
    if (report.fault != NULL) {
        add_belt_breach(check, LAW_CONSERVATION, "item", report.at, report.fault);
    }
    if (status == BB_OK && check->table.layout != NULL) {
        status = read_unsorted_answers(&self->items, check->scenario->problem, simulation, NULL);
        sort_items_by_chain(&self->before, check->table.layout, &self->items, self->overhang);
    }
    return status;
}

static bb_status check_tick(law_run *self, bb_simulation *simulation) {
    law_check *check = &self->check;
    const problem *problem = check->scenario->problem;
    const bool following = check->table.layout != NULL;
    bb_status status = check->scenario->calls.count > 0 ? check_calls(self, simulation) : BB_OK;
    if (following && edit_chains_until(&check->table, check->tick)) {
        reload_chains(self);
    }
    status = status == BB_OK ? bb_step(simulation, 1) : status;
    snapshot counted = {0};
    if (status == BB_OK) {
        status = following ? read_unsorted_answers(&self->items, problem, simulation, NULL)
                           : take_snapshot(&counted, problem, simulation);
    }
    if (status == BB_OK && following) {
        counted.count = self->items.count;
        check_chains(self);
    }
    if (status == BB_OK) {
        check_totals(self, simulation, counted.count);
        check->findings->checked += counted.count;
    }
    return status;
}

static void run_laws(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                     handover_list *inferred, findings *findings) {
    const tolerance tolerance = candidate->tolerance;
    /* With more slack than this, an item could not be told from its neighbour. */
    const int64_t slack = bb_min(tolerance_in_positions(&scenario->world, tolerance),
                                 scenario->world.transport->spacing / 2);
    /* Many designs stop an item at exactly the end of its tile, and a float may be rounded to it.
     */
    law_run self = {.check = {scenario, scenario->world.transport, tolerance, slack, findings,
                              .inferred = inferred},
                    .ticks = ticks,
                    .items = {.record_size = sizeof(bb_item)},
                    .overhang = tolerance.laws ? slack + 1 : 0};
    if (tolerance.laws || scenario->object_count <= MOST_FOLLOWED_ITEMS) {
        start_following(&self);
    }
    bb_options options = candidate_options(candidate);
    options.on_handover = note_handover;
    options.handover_context = &self;
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, &options, &simulation);
    while (status == BB_OK && self.check.tick < ticks) {
        self.check.tick++;
        status = check_tick(&self, simulation);
    }
    if (status != BB_OK) {
        add_fault(findings, self.check.tick, "tick %u: gave up: %s", self.check.tick,
                  bb_status_text(status));
    }
    bb_destroy(simulation);
    stop_following(&self);
}

void check_transport_laws(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                          findings *findings) {
    run_laws(scenario, candidate, ticks, NULL, findings);
}

handover_list infer_handovers(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                              findings *findings) {
    struct candidate by_laws = *candidate;
    by_laws.tolerance.laws = true;
    handover_list inferred = {0};
    run_laws(scenario, &by_laws, ticks, &inferred, findings);
    return inferred;
}
