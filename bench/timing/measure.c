#include "timing/measure.h"

#include "util/clock.h"
#include "util/console.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_RUNS = 10000,
    LONGEST_SAMPLE_IN_TARGETS = 5,
};

/* Samples beyond the fewest are taken only within this share of a row's time. */
#define SHARE_FOR_MORE_SAMPLES 0.5

typedef struct sampled_candidate {
    check_result result;
    bool judged;
    uint32_t runs; /* in each sample */
    sample samples[MAX_SAMPLES];
    size_t sample_count;
} sampled_candidate;

static uint32_t calibrate(const timed_run *trial, const timing_rules *rules) {
    const double target_ns = rules->sampler.target_ns;
    const double affordable_ns =
        fmin(target_ns * LONGEST_SAMPLE_IN_TARGETS, rules->judging.run_seconds * NS_PER_SECOND / 4);
    const double wanted = ceil(target_ns / fmax((double)trial->ticks_ns, 1));
    const double affordable = floor(affordable_ns / fmax((double)trial->whole_ns, 1));
    return (uint32_t)fmax(1, fmin(fmin(wanted, affordable), MOST_RUNS));
}

static bool wants_sample(const sampled_candidate *sampled, const timing_rules *rules) {
    return sampled->result.ran &&
           (sampled->sample_count < FEWEST_SAMPLES ||
            sampled->result.seconds_spent < rules->judging.row_seconds * SHARE_FOR_MORE_SAMPLES);
}

static void take_sample(const judge *judge, const timing_rules *rules, sampled_candidate *sampled) {
    check_result *result = &sampled->result;
    sample *next = &sampled->samples[sampled->sample_count];
    const int64_t started_ns = now_ns();
    const child_result child =
        rules->sampler.take(&rules->sampler, judge->scenario, result, sampled->runs,
                            rules->judging.row_seconds - result->seconds_spent, next);
    result->seconds_spent += seconds_since(started_ns);
    const bool has_enough = child.end == CHILD_TIMED_OUT && sampled->sample_count >= FEWEST_SAMPLES;
    if (was_interrupted() || has_enough || !accept_run(judge, result, &child, next->status)) {
        return;
    }
    sampled->sample_count++;
    if (!next->reproduced) {
        result->verdict = VERDICT_FAIL;
        result->findings.faults++;
        snprintf(result->note, sizeof result->note, "a timed sample gave another checksum");
    }
}

static double median_of_field(const sampled_candidate *sampled, size_t offset) {
    double values[MAX_SAMPLES];
    for (size_t i = 0; i < sampled->sample_count; i++) {
        memcpy(&values[i], (const char *)&sampled->samples[i] + offset, sizeof(double));
    }
    return estimate_median(values, sampled->sample_count).value;
}

static void fill_times(timing_row *row, const sampled_candidate *sampled, arena *arena) {
    double *samples = arena_allocate(arena, sampled->sample_count, sizeof *samples);
    for (size_t i = 0; i < sampled->sample_count; i++) {
        samples[i] = sampled->samples[i].ns_per_tick;
    }
    const estimate median = estimate_median(samples, sampled->sample_count);
    if (median.low <= 0) {
        row->note = row->note[0] != '\0' ? row->note : "too short to time; raise --ticks";
        return;
    }
    row->samples = samples;
    row->sample_count = sampled->sample_count;
    row->ns_per_tick = median.value;
    row->ns_low = median.low;
    row->ns_high = median.high;
    row->ns_per_object = row->n > 0 ? median.value / row->n : NAN;
    row->setup_ns = round(median_of_field(sampled, offsetof(sample, setup_ns)));
    row->read_screen_ns = median_of_field(sampled, offsetof(sample, extras.read_screen_ns));
    row->read_all_ns = median_of_field(sampled, offsetof(sample, extras.read_all_ns));
    row->edit_ns = median_of_field(sampled, offsetof(sample, extras.edit_ns));
}

static void fill_counts(timing_row *row, const problem *problem, const check_result *result) {
    const bb_counters *before = &result->batch_run.before;
    const bb_counters *after = &result->batch_run.after;
    row->peak_bytes = (double)result->batch_run.peak_bytes;
    if (result->candidate.algorithm->counters == NULL) {
        return;
    }
    row->checks_per_tick = (double)(after->checks - before->checks) / row->ticks;
    row->active_share = after->objects > 0 ? (double)after->moved / (double)after->objects : NAN;
    if (problem->counts_handovers) {
        row->handovers_per_tick = (double)(after->handovers - before->handovers) / row->ticks;
    }
}

static void fill_judgement(timing_row *row, const judge *judge, const check_result *result,
                           arena *arena) {
    row->faults = (double)result->findings.faults;
    row->checked = (double)result->findings.checked;
    const judged_extent extent = extent_of_judging(judge, &result->candidate);
    row->checked_against = arena_format(arena, "%s", extent.against);
    row->checked_ticks = extent.ticks;
    row->watched_ticks = extent.watched_ticks;
    row->checksum = arena_format(arena, "0x%016" PRIx64, checksum_of(&result->batch_run.answers));
    if (judge->scenario->problem->classify != NULL) {
        row->hits = (double)recorded_hits(judge->recording);
        for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
            row->fault_kinds[kind] = (double)result->findings.kinds[kind];
        }
    }
}

static void add_row(const judge *judge, const timing_rules *rules, const sampled_candidate *sampled,
                    timings *timings) {
    const scenario *scenario = judge->scenario;
    const check_result *result = &sampled->result;
    arena *arena = &timings->arena;
    timing_row *row = add_timing_row(timings);
    row->scenario = arena_format(arena, "%s", scenario->name);
    row->problem = bb_problem_name(scenario->problem->id);
    row->params = arena_format(arena, "%s", scenario->params);
    row->algorithm = arena_format(arena, "%s", result->candidate.name);
    row->promise = promise_name(result->candidate.algorithm->promise);
    row->n = (double)scenario->object_count;
    row->m = (double)scenario->world.tile_count;
    row->ticks = scenario->ticks;
    row->threads = result->candidate.threads;
    row->method = rules->sampler.method;
    row->verdict = verdict_name(result->verdict);
    row->note = arena_format(arena, "%s", result->note);
    if (result->ran) {
        fill_times(row, sampled, arena);
        fill_counts(row, judge->scenario->problem, result);
        fill_judgement(row, judge, result, arena);
    }
}

/* Each round takes one sample of every candidate, so that drift affects all alike. It starts one
 * place further on, so that no candidate always inherits the same neighbour's heat and cache. */
static void take_samples(const judge *judge, const timing_rules *rules, sampled_candidate *all,
                         size_t count) {
    for (uint32_t round = 0; round < rules->samples; round++) {
        for (size_t i = 0; i < count && !was_interrupted(); i++) {
            sampled_candidate *next = &all[(i + round) % count];
            if (wants_sample(next, rules)) {
                show_progress("%s: timing %s, sample %u", rules->status,
                              next->result.candidate.name, round + 1);
                take_sample(judge, rules, next);
            }
        }
    }
}

void measure_candidates(const scenario *scenario, const candidate_list *candidates,
                        const timing_rules *rules, timings *timings) {
    sampled_candidate *all = must_allocate(candidates->count, sizeof *all);
    judge judge;
    show_progress("%s: finding the right answers", rules->status);
    judge_open(&judge, scenario, rules->judging);
    for (size_t i = 0; i < candidates->count && !was_interrupted(); i++) {
        show_progress("%s: checking %s", rules->status, candidates->items[i].name);
        all[i].result = judge_candidate(&judge, &candidates->items[i]);
        all[i].judged = !was_interrupted();
        all[i].runs = calibrate(&all[i].result.batch_run, rules);
    }
    take_samples(&judge, rules, all, candidates->count);
    for (sampled_candidate *next = all; next < all + candidates->count; next++) {
        if (next->judged && (!next->result.ran || next->sample_count >= FEWEST_SAMPLES)) {
            note_if_self_checked(&judge, &next->result);
            add_row(&judge, rules, next, timings);
        }
    }
    judge_close(&judge);
    free(all);
}
