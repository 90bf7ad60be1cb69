/* What any correct belt system keeps, judged without the oracle: from the items after each tick
 * and, where an algorithm gives them, its totals and hand-overs. */
#include "problems/transport/transport.h"

#include "internal/geometry.h"
#include "problems/transport/motion_law.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_FOLLOWED_ITEMS = 10000000, /* beyond this, items are only counted */
};

/* A chain's right to pass items on: it grows by the belt's speed each tick, and an item costs one
 * spacing. */
typedef struct outflow {
    int32_t credit;
    int32_t reported; /* hand-overs off its end in this tick */
} outflow;

typedef struct inspection {
    const scenario *scenario;
    const bb_transport_input *input;
    findings *findings;
    uint32_t tick;
    bb_layout *layout; /* NULL if items are only counted */
    track track;
    entry_list entries;
    outflow *outflows;
    answer_set items;
    census before, after;
    int64_t reported_gain;
    bool reports_handovers;
} inspection;

/* The most that a tick may add to the belts, and take from them. */
typedef struct allowance {
    int64_t gain, loss;
    bool known;
} allowance;

static void breach(const inspection *self, const char *law, bb_item item, const char *what) {
    add_fault(self->findings, self->tick,
              "tick %u, law of %s: the item at [%d, %d], lane %s, offset %d, %s", self->tick, law,
              item.x, item.y, lane_name(item.lane), item.offset, what);
}

static void note_handover(void *context, const bb_handover *handover) {
    inspection *self = context;
    const bb_handover_type type = handover->type;
    self->reports_handovers = true;
    self->reported_gain += type == BB_HANDOVER_SOURCE || type == BB_HANDOVER_BUILDING_OUT ? 1 : -1;
    bb_place place;
    if ((type == BB_HANDOVER_SINK || type == BB_HANDOVER_BUILDING_IN) && self->layout != NULL &&
        bb_layout_locate(self->layout, &handover->item, &place)) {
        self->outflows[place.chain].reported++;
    }
}

static void check_totals(const inspection *self, const bb_simulation *simulation, uint64_t items) {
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

/* The first rider that is too near the one ahead, or NULL. */
static const rider *crowded_rider(const chain_tick *tick, convoy convoy) {
    const bb_chain_info *info = &tick->chain->info;
    for (size_t i = info->end == BB_END_LOOP ? 0 : 1; i < convoy.count; i++) {
        const int64_t ahead = i > 0 ? convoy.riders[i - 1].position
                                    : convoy.riders[convoy.count - 1].position + info->length;
        if (ahead - convoy.riders[i].position < tick->input->spacing) {
            return &convoy.riders[i];
        }
    }
    return NULL;
}

static void check_rate(const inspection *self, const track_chain *chain, outflow *outflow,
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
        breach(self, "rate", item_on_chain(chain, last),
               "has left sooner than its belt could bring it");
        outflow->credit = 0;
    }
}

static void add_allowance(allowance *allowance, const chain_tick *tick) {
    const bb_chain_info *info = &tick->chain->info;
    int64_t supplies = 0;
    for (size_t i = 0; i < tick->entries.count; i++) {
        supplies += tick->entries.entries[i].supplies;
    }
    const int64_t arrivals =
        (int64_t)tick->after.count - (int64_t)tick->before.count + has_exit(info);
    allowance->gain += bb_max(0, bb_min(supplies, arrivals));
    allowance->loss +=
        (info->sink != UINT32_MAX || info->building != UINT32_MAX) && first_could_leave(tick);
}

static void check_chain(const inspection *self, uint32_t number, allowance *allowance) {
    const chain_tick tick = {self->input, &self->track.chains[number],
                             entries_on(&self->entries, number), convoy_on(&self->before, number),
                             convoy_on(&self->after, number)};
    const rider *crowded = crowded_rider(&tick, tick.after);
    if (crowded != NULL) {
        breach(self, "spacing", item_on_chain(tick.chain, crowded->position),
               "is too near the item ahead");
    }
    /* Items are crowded before a tick when its edits are about to return some. */
    motion motion = {0};
    if (crowded == NULL && crowded_rider(&tick, tick.before) == NULL) {
        motion = explain_motion(&tick);
        add_allowance(allowance, &tick);
    } else {
        allowance->known = false;
    }
    if (motion.breach != NULL) {
        breach(self, "motion", item_on_chain(tick.chain, motion.position), motion.breach);
    }
    check_rate(self, tick.chain, &self->outflows[number], motion.first_left);
    self->outflows[number].reported = 0;
}

static void check_chains(inspection *self) {
    take_census(&self->after, self->layout, &self->items);
    if (self->after.stray != NULL) {
        breach(self, "spacing", *self->after.stray, "is on no lane");
    }
    allowance allowance = {.known = true};
    for (uint32_t number = 0; number < self->track.chain_count; number++) {
        if (self->track.chains[number].stretch_count > 0) {
            check_chain(self, number, &allowance);
        }
    }
    const int64_t gain = (int64_t)self->after.count - (int64_t)self->before.count;
    if (allowance.known && (gain > allowance.gain || -gain > allowance.loss)) {
        add_fault(self->findings, self->tick,
                  "tick %u, law of conservation: the belts went from %zu items to %zu, which no %s "
                  "or building accounts for",
                  self->tick, self->before.count, self->after.count, gain > 0 ? "source" : "sink");
    }
    const census older = self->before;
    self->before = self->after;
    self->after = older;
}

/* Items keep their tile, lane and offset through an edit, so the last frame still says where. */
static void survey(inspection *self) {
    track_survey(&self->track, self->layout);
    list_entries(&self->entries, self->input, self->layout, &self->track);
    take_census(&self->before, self->layout, &self->items);
    free(self->outflows);
    self->outflows = must_allocate(self->track.chain_count, sizeof *self->outflows);
    for (uint32_t i = 0; i < self->track.chain_count; i++) {
        self->outflows[i].credit = self->input->spacing;
    }
}

static bool add_to_frame(void *context, const bb_item *items, size_t count) {
    answer_set *answers = context;
    answers->records =
        must_reserve(answers->records, &answers->capacity, answers->count + count, sizeof *items);
    memcpy((bb_item *)answers->records + answers->count, items, count * sizeof *items);
    answers->count += count;
    return true;
}

static bb_status inspect_tick(inspection *self, bb_simulation *simulation) {
    const problem *problem = self->scenario->problem;
    bb_status status = bb_step(simulation, 1);
    snapshot counted = {0};
    if (status == BB_OK) {
        status = self->layout != NULL
                     ? read_unsorted_answers(&self->items, problem, simulation, NULL)
                     : take_snapshot(&counted, problem, simulation);
    }
    if (status == BB_OK && self->layout != NULL) {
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
    inspection self = {scenario, scenario->world.transport, findings,
                       .items = {.record_size = sizeof(bb_item)}};
    if (scenario->object_count <= MOST_FOLLOWED_ITEMS) {
        self.layout = must_lay_out(&scenario->world);
        bb_visit_items(self.input, add_to_frame, &self.items);
        survey(&self);
    }
    bb_options options = candidate_options(candidate);
    options.on_handover = note_handover;
    options.handover_context = &self;
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(scenario, candidate, &options, &simulation);
    size_t next_edit = 0;
    while (status == BB_OK && self.tick < ticks) {
        self.tick++;
        if (self.layout && edit_layout_until(self.layout, self.input, self.tick, &next_edit)) {
            survey(&self);
        }
        status = inspect_tick(&self, simulation);
    }
    if (status != BB_OK) {
        add_fault(findings, self.tick, "tick %u: gave up: %s", self.tick, bb_status_text(status));
    }
    bb_destroy(simulation);
    bb_layout_destroy(self.layout);
    track_free(&self.track);
    free(self.entries.entries);
    free(self.outflows);
    answer_set_free(&self.items);
    census_free(&self.before);
    census_free(&self.after);
}
