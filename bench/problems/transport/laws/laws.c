/* Checks the laws that any correct belt system keeps. It needs no oracle, only the items after each
 * tick and, where an algorithm gives them, its totals and hand-overs. */
#include "problems/transport/transport.h"

#include "internal/geometry.h"
#include "problems/transport/laws/motion_law.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_FOLLOWED_ITEMS = 10000000, /* beyond this, items are only counted */
};

/* Limits how fast items leave a chain. The credit grows by the belt's speed each tick, and each
 * item that leaves costs one spacing. */
typedef struct outflow {
    int32_t credit;
    int32_t reported; /* hand-overs off its end in this tick */
} outflow;

typedef struct law_check {
    const scenario *scenario;
    const bb_transport_input *input;
    findings *findings;
    uint32_t tick;
    chain_table table; /* all zeros if items are only counted */
    outflow *outflows;
    answer_set items;
    items_by_chain before, after;
    int64_t reported_gain;
    bool reports_handovers;
} law_check;

/* The most that a tick may add to the belts, and take from them. */
typedef struct change_limit {
    int64_t gain, loss;
    bool known;
} change_limit;

static void add_violation(const law_check *self, const char *law, bb_item item, const char *what) {
    add_fault(self->findings, self->tick,
              "tick %u, law of %s: the item at [%d, %d], lane %s, offset %d, %s", self->tick, law,
              item.x, item.y, lane_name(item.lane), item.offset, what);
}

static void note_handover(void *context, const bb_handover *handover) {
    law_check *self = context;
    const bb_handover_type type = handover->type;
    self->reports_handovers = true;
    self->reported_gain += type == BB_HANDOVER_SOURCE || type == BB_HANDOVER_BUILDING_OUT ? 1 : -1;
    bb_place place;
    if ((type == BB_HANDOVER_SINK || type == BB_HANDOVER_BUILDING_IN) &&
        self->table.layout != NULL &&
        bb_layout_locate(self->table.layout, &handover->item, &place)) {
        self->outflows[place.chain].reported++;
    }
}

static void check_totals(const law_check *self, const bb_simulation *simulation, uint64_t items) {
    const bb_totals totals = bb_read_counters(simulation).totals;
    const int64_t reported = (int64_t)self->scenario->object_count + self->reported_gain;
    if (totals.made > 0 &&
        totals.made != items + totals.in_buildings + totals.consumed + totals.returned) {
        add_fault(
            self->findings, self->tick,
            "tick %u, law of conservation: %" PRIu64 " made, but %" PRIu64 " on belts, %" PRIu64
            " in buildings, %" PRIu64 " consumed and %" PRIu64 " returned",
            self->tick, totals.made, items, totals.in_buildings, totals.consumed, totals.returned);
    } else if (self->reports_handovers && reported != (int64_t)items) {
        add_fault(self->findings, self->tick,
                  "tick %u, law of conservation: %" PRIu64
                  " items are on the belts, but the hand-overs leave %" PRId64,
                  self->tick, items, reported);
    }
}

/* Returns the first item that is too near the one ahead, or NULL. */
static const chain_item *crowded_item(const chain_tick *tick, item_slice slice) {
    const bb_chain_info *info = &tick->chain->info;
    for (size_t i = info->end == BB_END_LOOP ? 0 : 1; i < slice.count; i++) {
        const int64_t ahead = i > 0 ? slice.items[i - 1].position
                                    : slice.items[slice.count - 1].position + info->length;
        if (ahead - slice.items[i].position < tick->input->spacing) {
            return &slice.items[i];
        }
    }
    return NULL;
}

static void check_rate(const law_check *self, const chain_path *chain, outflow *outflow,
                       bool first_left) {
    const int64_t last = chain->info.length - 1;
    const int32_t spacing = self->input->spacing;
    /* A spacing can be longer than the last tile, so those before it may set the pace. */
    int64_t speed = 0;
    for (size_t i = chain->stretch_count;
         i > 0 && chain->stretches[i - 1].end > last - BB_TILE_LENGTH + 1; i--) {
        speed = bb_max(speed, chain->stretches[i - 1].speed);
    }
    outflow->credit = (int32_t)(bb_min(outflow->credit + speed, spacing) -
                                spacing * bb_max(first_left, outflow->reported));
    if (outflow->credit < -spacing) {
        add_violation(self, "rate", item_on_chain(chain, last),
                      "has left sooner than its belt could bring it");
        outflow->credit = 0;
    }
}

static void widen_limit(change_limit *limit, const chain_tick *tick) {
    const bb_chain_info *info = &tick->chain->info;
    const int64_t arrivals =
        (int64_t)tick->after.count - (int64_t)tick->before.count + has_exit(info);
    limit->gain += bb_max(0, bb_min(tick->chain->supplies, arrivals));
    limit->loss +=
        (info->sink != UINT32_MAX || info->building != UINT32_MAX) && first_could_leave(tick);
}

static void check_chain(const law_check *self, uint32_t number, change_limit *limit) {
    const chain_tick tick = {self->input, &self->table.chains[number],
                             items_of_chain(&self->before, number),
                             items_of_chain(&self->after, number)};
    const chain_item *crowded = crowded_item(&tick, tick.after);
    if (crowded != NULL) {
        add_violation(self, "spacing", item_on_chain(tick.chain, crowded->position),
                      "is too near the item ahead");
    }
    /* Items are crowded before a tick when its edits are about to return some. */
    motion motion = {0};
    if (crowded == NULL && crowded_item(&tick, tick.before) == NULL) {
        motion = explain_motion(&tick);
        widen_limit(limit, &tick);
    } else {
        limit->known = false;
    }
    if (motion.violation != NULL) {
        add_violation(self, "motion", item_on_chain(tick.chain, motion.position), motion.violation);
    }
    check_rate(self, tick.chain, &self->outflows[number], motion.first_left);
    self->outflows[number].reported = 0;
}

static void check_chains(law_check *self) {
    sort_items_by_chain(&self->after, self->table.layout, &self->items);
    if (self->after.stray != NULL) {
        add_violation(self, "spacing", *self->after.stray, "is on no lane");
    }
    change_limit limit = {.known = true};
    for (uint32_t number = 0; number < self->table.chain_count; number++) {
        if (self->table.chains[number].stretch_count > 0) {
            check_chain(self, number, &limit);
        }
    }
    const int64_t gain = (int64_t)self->after.count - (int64_t)self->before.count;
    if (limit.known && (gain > limit.gain || -gain > limit.loss)) {
        add_fault(self->findings, self->tick,
                  "tick %u, law of conservation: the belts went from %zu items to %zu, which no %s "
                  "or building accounts for",
                  self->tick, self->before.count, self->after.count, gain > 0 ? "source" : "sink");
    }
    const items_by_chain older = self->before;
    self->before = self->after;
    self->after = older;
}

/* Items keep their tile, lane and offset through an edit, so the last answers still hold. */
static void reload_chains(law_check *self) {
    list_entries(&self->table);
    sort_items_by_chain(&self->before, self->table.layout, &self->items);
    free(self->outflows);
    self->outflows = must_allocate(self->table.chain_count, sizeof *self->outflows);
    for (uint32_t i = 0; i < self->table.chain_count; i++) {
        self->outflows[i].credit = self->input->spacing;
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

static bb_status check_tick(law_check *self, bb_simulation *simulation) {
    const problem *problem = self->scenario->problem;
    bb_status status = bb_step(simulation, 1);
    snapshot counted = {0};
    if (status == BB_OK) {
        status = self->table.layout != NULL
                     ? read_unsorted_answers(&self->items, problem, simulation, NULL)
                     : take_snapshot(&counted, problem, simulation);
    }
    if (status == BB_OK && self->table.layout != NULL) {
        counted.count = self->items.count;
        check_chains(self);
    }
    if (status == BB_OK) {
        check_totals(self, simulation, counted.count);
        self->findings->checked += counted.count;
    }
    return status;
}

void check_transport_laws(const scenario *scenario, const candidate *candidate, uint32_t ticks,
                          findings *findings) {
    law_check self = {scenario, scenario->world.transport, findings,
                      .items = {.record_size = sizeof(bb_item)}};
    if (scenario->object_count <= MOST_FOLLOWED_ITEMS) {
        self.table = chains_at_tick(&scenario->world, 0);
        bb_visit_items(self.input, append_items, &self.items);
        reload_chains(&self);
    }
    bb_options options = candidate_options(candidate);
    options.on_handover = note_handover;
    options.handover_context = &self;
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, &options, &simulation);
    while (status == BB_OK && self.tick < ticks) {
        self.tick++;
        if (self.table.layout != NULL && edit_chains_until(&self.table, self.tick)) {
            reload_chains(&self);
        }
        status = check_tick(&self, simulation);
    }
    if (status != BB_OK) {
        add_fault(findings, self.tick, "tick %u: gave up: %s", self.tick, bb_status_text(status));
    }
    bb_destroy(simulation);
    chain_table_free(&self.table);
    free(self.outflows);
    answer_set_free(&self.items);
    items_by_chain_free(&self.before);
    items_by_chain_free(&self.after);
}
