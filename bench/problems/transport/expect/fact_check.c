#include "problems/transport/expect/fact.h"

#include "check/answer_set.h"
#include "internal/geometry.h"
#include "util/number.h"
#include "util/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A rate holds by default within this share of it, or this many items over the time measured. */
#define RATE_TOLERANCE 0.005
#define ITEM_TOLERANCE 2

typedef struct fact_run {
    const scenario *scenario;
    const fact *facts;
    size_t count;
    findings *findings;
    rate_counter counter;
} fact_run;

static bool passes_filter(const item_filter *filter, const bb_item *item) {
    return (!filter->has_tile || (item->x == filter->tile.x && item->y == filter->tile.y)) &&
           (filter->lane == BB_CENTER || item->lane == filter->lane) &&
           (filter->kind == UNSTATED || item->kind == filter->kind || item->kind == UNKNOWN_KIND) &&
           (filter->offset == UNSTATED || item->offset == filter->offset);
}

int64_t items_passed(const rate_counter *counter, const fact *fact) {
    int64_t items = 0;
    for (size_t i = 0; i < counter->count; i++) {
        const handover_count *counted = &counter->counts[i];
        if (counted->role == fact->role && passes_filter(&fact->filter, &counted->at)) {
            items += (int64_t)counted->items;
        }
    }
    return items;
}

static int64_t items_on_belts(fact_run *run, const item_filter *filter) {
    answer_set items = {0};
    const bb_area tile = {filter->tile.x, filter->tile.y, 1, 1};
    run->counter.status = read_unsorted_answers(
        &items, run->scenario->problem, run->counter.simulation, filter->has_tile ? &tile : NULL);
    int64_t count = 0;
    for (size_t i = 0; i < items.count; i++) {
        count += passes_filter(filter, answer_at(&items, i));
    }
    answer_set_free(&items);
    return count;
}

static void judge_state(fact_run *run, const fact *fact) {
    const bb_counters counters = bb_read_counters(run->counter.simulation);
    const int64_t got[COUNTED_LIMIT] = {
        [COUNTED_ITEMS] = items_on_belts(run, &fact->filter),
        [COUNTED_MADE] = (int64_t)counters.totals.made,
        [COUNTED_CONSUMED] = (int64_t)counters.totals.consumed,
        [COUNTED_RETURNED] = (int64_t)counters.totals.returned,
        [COUNTED_IN_BUILDINGS] = (int64_t)counters.totals.in_buildings,
        [COUNTED_MOVED] = (int64_t)counters.moved,
    };
    for (size_t i = 0; i < COUNTED_LIMIT; i++) {
        if (fact->counts[i] != UNSTATED && fact->counts[i] != got[i]) {
            add_fault(run->findings, fact->tick,
                      "%s: tick %u: expected %s=%" PRId64 ", got %" PRId64,
                      fact_label(fact->place).text, fact->tick, word_at(COUNT_WORDS, i).text,
                      fact->counts[i], got[i]);
            return;
        }
    }
}

static void judge_passed(const fact_run *run, const fact *fact, int64_t items, uint32_t ticks) {
    const bool is_rate = fact->rate >= 0;
    const double expected = is_rate ? fact->rate : (double)fact->counts[COUNTED_ITEMS];
    const uint32_t tick_rate = run->scenario->tick_rate;
    const double got = is_rate ? items_per_second((double)items, ticks, tick_rate) : (double)items;
    const double usual =
        fmax(expected * RATE_TOLERANCE, items_per_second(ITEM_TOLERANCE, ticks, tick_rate));
    const double within = fact->within >= 0 ? fact->within : usual;
    if (fabs(got - expected) > (is_rate ? within + 1e-9 : 0)) {
        add_fault(run->findings, fact->tick, "%s: the %s at [%d, %d]: expected %s items%s, got %s",
                  fact_label(fact->place).text, role_name(fact->role), fact->filter.tile.x,
                  fact->filter.tile.y, format_significant(expected, 6).text, is_rate ? "/s" : "",
                  format_significant(got, 4).text);
    }
}

/* Returns the first tick from `from` on at which a fact begins or ends, or else INT64_MAX. */
static int64_t next_stop(const fact_run *run, int64_t from) {
    int64_t next = INT64_MAX;
    for (const fact *fact = run->facts; fact < run->facts + run->count; fact++) {
        if (fact->form != FACT_STEADY && fact->tick >= from) {
            next = bb_min(next, fact->after >= from ? fact->after : fact->tick);
        }
    }
    return next;
}

static void check_timed_facts(fact_run *run) {
    int64_t *passed_before = must_allocate(run->count, sizeof *passed_before);
    for (int64_t tick = next_stop(run, 0); tick != INT64_MAX; tick = next_stop(run, tick + 1)) {
        run_until_tick(&run->counter, (uint64_t)tick);
        for (size_t i = 0; i < run->count && run->counter.status == BB_OK; i++) {
            const fact *fact = &run->facts[i];
            if (fact->form == FACT_STATE && fact->tick == tick) {
                judge_state(run, fact);
            } else if (fact->form == FACT_PASSED && fact->after == tick) {
                passed_before[i] = items_passed(&run->counter, fact);
            } else if (fact->form == FACT_PASSED && fact->tick == tick) {
                judge_passed(run, fact, items_passed(&run->counter, fact) - passed_before[i],
                             fact->tick - fact->after);
            }
        }
    }
    free(passed_before);
}

static void check_steady_facts(fact_run *run) {
    const uint32_t ticks = (uint32_t)bb_max(run->scenario->ticks, STEADY_TICKS);
    run_until_steady(&run->counter, run->scenario->warmup);
    count_over_ticks(&run->counter, ticks);
    for (size_t i = 0; i < run->count && run->counter.status == BB_OK; i++) {
        if (run->facts[i].form == FACT_STEADY) {
            judge_passed(run, &run->facts[i], items_passed(&run->counter, &run->facts[i]), ticks);
        }
    }
}

static void run_checks(fact_run *run, const candidate *candidate, void (*check)(fact_run *)) {
    rate_counter_open(&run->counter, &run->scenario->world, candidate);
    run->counter.calling = run->scenario;
    check(run);
    if (run->counter.status != BB_OK) {
        add_fault(run->findings, 0, "`expect`: no answer (%s)",
                  bb_status_text(run->counter.status));
    }
    rate_counter_close(&run->counter);
}

void check_transport_facts(const scenario *scenario, const candidate *candidate,
                           findings *findings) {
    const size_t count = scenario->expect->count;
    fact *facts = must_allocate(count, sizeof *facts);
    size_t steady = 0;
    for (size_t i = 0; i < count; i++) {
        facts[i] = read_fact(scenario, scenario->expect->children[i], &(error){0});
        steady += facts[i].form == FACT_STEADY;
    }
    fact_run run = {scenario, facts, count, findings, .counter = {0}};
    if (steady < count) {
        run_checks(&run, candidate, check_timed_facts);
    }
    /* A steady rate takes thousands of ticks, for which the oracle is usually too slow. */
    if (steady > 0) {
        const struct candidate fastest = most_tuned_candidate(BB_TRANSPORT, 1);
        run_checks(&run, &fastest, check_steady_facts);
    }
    findings->checked += count;
    free(facts);
}
