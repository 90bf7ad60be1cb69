/* The law `under-rate`. It counts the most items that can have passed each source, sink and arm,
 * and holds that against the rule, which runs alongside, and against the rates in `expect`. */
#include "problems/transport/laws/law_check.h"

#include "problems/transport/expect/fact.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A count may fall short by this share of it, and by this many items more. */
#define SHARE_ALLOWED 0.02
#define ITEMS_ALLOWED 2

/* A chain that ends at a sink, and takes items only from a source at its start, if at all. What any
 * other sink gets depends on the turns and windows that a design may choose. */
typedef struct plain_line {
    uint64_t shape; /* a hash of its tiles and source; 0 if the sink's lane has no plain line */
    bb_item sink;
    /* A design may stop each item at the very start or end of the belt. It then needs whole ticks
     * to move one a spacing, and can lose a tick more on each beltful. It owes only the items that
     * the rule gives when they are spread out that much. */
    int64_t ticks_apart, capacity;
    int64_t owed, next_owed_tick;
} plain_line;

typedef struct watched_rate {
    fact fact;
    int64_t rule_before, seen_before; /* the counts at the tick `after` */
} watched_rate;

struct rate_check {
    const law_check *check;
    uint32_t ticks;
    rate_counter rule, seen;
    plain_line *lines; /* by lane_slot */
    watched_rate *rates;
    size_t rate_count;
};

static uint64_t add_to_hash(uint64_t hash, int64_t number) {
    return (hash ^ (uint64_t)number) * UINT64_C(0x100000001B3);
}

static plain_line line_of(const law_check *check, const watched_chain *chain) {
    const entry *entry = chain->entries;
    if (feeds_building(chain) || chain->targets[0] != NULL || chain->entry_count > 1 ||
        chain->pickup_count > 0 ||
        (entry != NULL &&
         (entry->type != ENTRY_SOURCE || entry->mid_belt || entry->place.position > 0))) {
        return (plain_line){0};
    }
    uint64_t hash = add_to_hash(1, entry != NULL ? (int64_t)entry->index : -1);
    for (size_t i = 0; i < chain->path->stretch_count; i++) {
        const stretch *stretch = &chain->path->stretches[i];
        hash = add_to_hash(add_to_hash(hash, stretch->x), stretch->y);
        hash = add_to_hash(add_to_hash(hash, stretch->end), stretch->speed);
    }
    return (plain_line){hash | 1U, chain->end.place,
                        .ticks_apart =
                            (check->input->spacing + chain->slowest - 1) / chain->slowest,
                        .capacity = bb_max(1, chain->path->info.length / check->input->spacing)};
}

static plain_line *find_lines(const law_check *check) {
    plain_line *lines = must_allocate(check->input->sink_count * 2, sizeof *lines);
    for (uint32_t i = 0; i < check->chain_count; i++) {
        const watched_chain *chain = &check->chains[i];
        if (chain->path != NULL && has_sink(chain)) {
            lines[lane_slot(chain->path->info.sink, chain->path->info.lane)] =
                line_of(check, chain);
        }
    }
    return lines;
}

static int64_t *count_by_sink_lane(const rate_counter *counter, size_t slots) {
    int64_t *items = must_allocate(slots, sizeof *items);
    for (size_t i = 0; i < counter->count; i++) {
        const handover_count *counted = &counter->counts[i];
        if (counted->role == BB_HANDOVER_SINK) {
            items[lane_slot(counted->index, counted->at.lane)] += (int64_t)counted->items;
        }
    }
    return items;
}

static double shortfall_allowed(double items) {
    return items * SHARE_ALLOWED + ITEMS_ALLOWED;
}

/* Judges each line that is not among `lasting` on the ticks counted so far, and then drops it. */
static void finish_lines(rate_check *self, const plain_line *lasting) {
    const size_t slots = self->check->input->sink_count * 2;
    int64_t *by_rule = count_by_sink_lane(&self->rule, slots);
    int64_t *seen = count_by_sink_lane(&self->seen, slots);
    for (size_t i = 0; i < slots; i++) {
        plain_line *line = &self->lines[i];
        if (line->shape == 0 || (lasting != NULL && lasting[i].shape == line->shape)) {
            continue;
        }
        const double owed = (double)line->owed;
        if ((double)seen[i] < owed - shortfall_allowed(owed)) {
            char what[NOTE_BYTES];
            snprintf(what, sizeof what, "has got %" PRId64 " items, and the rule gives it %" PRId64,
                     seen[i], by_rule[i]);
            add_belt_breach(self->check, LAW_UNDER_RATE, "sink", line->sink, what);
        }
        line->shape = 0;
    }
    free(by_rule);
    free(seen);
}

/* A rate is held against the design only if the rule shows it over the same ticks, and if they are
 * enough for a design to miss it. */
static void judge_rate(const rate_check *self, const watched_rate *rate) {
    const fact *fact = &rate->fact;
    const double per_item =
        items_per_second(1, fact->tick - fact->after, self->check->scenario->tick_rate);
    const double expected = fact->rate / per_item;
    const double by_rule = (double)(items_passed(&self->rule, fact) - rate->rule_before);
    const double seen = (double)(items_passed(&self->seen, fact) - rate->seen_before);
    const double allowed = fmax(shortfall_allowed(expected), fact->within / per_item);
    const double least = fmin(expected, by_rule) - allowed;
    if (fabs(by_rule - expected) > allowed || least <= 0) {
        return;
    }
    self->check->findings->facts_held++;
    if (seen < least) {
        char what[NOTE_BYTES];
        snprintf(what, sizeof what, "passed %s items/s on ticks %u to %u, and %s has %s",
                 format_significant(seen * per_item, 4).text, fact->after + 1, fact->tick,
                 fact_label(fact->place).text, format_significant(fact->rate, 6).text);
        const bb_item at = {
            .x = fact->filter.tile.x, .y = fact->filter.tile.y, .offset = NO_OFFSET};
        add_belt_breach(self->check, LAW_UNDER_RATE, role_name(fact->role), at, what);
    }
}

/* A steady rate is measured over the second half of the run. */
static void list_rates(rate_check *self) {
    const scenario *scenario = self->check->scenario;
    self->rates = must_allocate(scenario->expect->count, sizeof *self->rates);
    for (size_t i = 0; i < scenario->expect->count; i++) {
        fact fact = read_fact(scenario, scenario->expect->children[i], &(error){0});
        if (fact.form == FACT_STEADY) {
            fact.after = self->ticks / 2;
            fact.tick = self->ticks;
        }
        if (fact.form != FACT_STATE && fact.rate >= 0) {
            self->rates[self->rate_count++] = (watched_rate){.fact = fact};
        }
    }
}

rate_check *open_rate_check(const law_check *check, uint32_t ticks) {
    rate_check *self = must_allocate(1, sizeof *self);
    *self = (rate_check){.check = check, .ticks = ticks, .lines = find_lines(check)};
    const candidate rule = most_tuned_candidate(BB_TRANSPORT, 1);
    rate_counter_open(&self->rule, &check->scenario->world, &rule);
    rate_counter_open(&self->seen, &check->scenario->world, NULL);
    list_rates(self);
    return self;
}

void note_edit_for_rates(rate_check *rates) {
    plain_line *lasting = find_lines(rates->check);
    finish_lines(rates, lasting);
    free(lasting);
}

static void count_passage(rate_check *self, bb_handover_type type, uint32_t index, bb_side lane,
                          passage passed) {
    const bb_item item = {.lane = (uint16_t)lane,
                          .kind = passed.kind == ANY_KIND ? UNKNOWN_KIND : (uint16_t)passed.kind};
    const bb_handover handover = {self->check->tick, type, index, item};
    handover_list *list = self->check->inferred;
    if (passed.most > 0) {
        count_handover(&self->seen, &handover);
    }
    if (passed.most > 0 && list != NULL) {
        list->items = must_reserve(list->items, &list->capacity, list->count + 1, sizeof handover);
        list->items[list->count++] = handover;
    }
}

static void count_owed_items(rate_check *self) {
    const uint32_t tick = self->check->tick;
    const size_t slots = self->check->input->sink_count * 2;
    run_until_tick(&self->rule, tick);
    int64_t *by_rule = count_by_sink_lane(&self->rule, slots);
    for (size_t i = 0; i < slots; i++) {
        plain_line *line = &self->lines[i];
        if (line->shape != 0 && line->owed < by_rule[i] && tick >= line->next_owed_tick) {
            line->owed++;
            line->next_owed_tick = tick + line->ticks_apart + (line->owed % line->capacity == 0);
        }
    }
    free(by_rule);
}

static void count_arms(rate_check *self) {
    const law_check *check = self->check;
    for (uint32_t i = 0; i < check->input->arm_count; i++) {
        const arm_watch *watch = &check->arms[i];
        if (watch->from_building != BB_NO_INDEX) {
            count_passage(self, BB_HANDOVER_ARM_TAKE, i, BB_CENTER, watch->moved);
        }
        for (size_t side = 0; side < 2 && watch->pickups[side] != NULL && watch->moved.most > 0;
             side++) {
            const pickup *pickup = watch->pickups[side];
            count_passage(self, BB_HANDOVER_ARM_TAKE, i,
                          check->chains[pickup->chain].path->info.lane, pickup->taken);
        }
    }
}

void count_rates(rate_check *rates) {
    const law_check *check = rates->check;
    count_owed_items(rates);
    for (uint32_t i = 0; i < check->chain_count; i++) {
        const watched_chain *chain = &check->chains[i];
        if (chain->path != NULL && has_sink(chain)) {
            count_passage(rates, BB_HANDOVER_SINK, chain->path->info.sink, chain->path->info.lane,
                          chain->left);
        }
    }
    for (size_t i = 0; i < check->entry_count; i++) {
        const entry *entry = &check->entries[i];
        if (entry->type == ENTRY_SOURCE) {
            count_passage(rates, BB_HANDOVER_SOURCE, entry->index,
                          check->chains[entry->place.chain].path->info.lane, entry->given);
        }
    }
    count_arms(rates);
    for (size_t i = 0; i < rates->rate_count; i++) {
        watched_rate *rate = &rates->rates[i];
        if (rate->fact.after == check->tick) {
            rate->rule_before = items_passed(&rates->rule, &rate->fact);
            rate->seen_before = items_passed(&rates->seen, &rate->fact);
        } else if (rate->fact.tick == check->tick) {
            judge_rate(rates, rate);
        }
    }
    if (check->tick == rates->ticks) {
        finish_lines(rates, NULL);
    }
}

void close_rate_check(rate_check *rates) {
    if (rates->rule.status != BB_OK) {
        add_fault(rates->check->findings, 0, "the rule's own rates are unknown (%s)",
                  bb_status_text(rates->rule.status));
    }
    rate_counter_close(&rates->rule);
    rate_counter_close(&rates->seen);
    free(rates->lines);
    free(rates->rates);
    free(rates);
}
