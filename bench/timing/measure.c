#include "timing/measure.h"

#include "check/external_algorithm.h"
#include "timing/frame_check.h"
#include "timing/instructions.h"
#include "util/clock.h"
#include "util/console.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* A row that runs out of time with this many is still better than none. */
    FEWEST_SAMPLES_KEPT = 3
};

/* Samples beyond the fewest are taken only within this share of a row's time. */
#define SHARE_FOR_MORE_SAMPLES 0.5

typedef struct sampled_candidate {
    check_result result;
    bool judged;
    bool out_of_time;
    double instructions_per_frame;
    sample samples[MAX_SAMPLES];
    size_t sample_count;
} sampled_candidate;

static bool wants_sample(const sampled_candidate *sampled, const timing_rules *rules) {
    return sampled->result.ran && !sampled->out_of_time &&
           (sampled->sample_count < FEWEST_SAMPLES ||
            sampled->result.seconds_spent < rules->judging.row_seconds * SHARE_FOR_MORE_SAMPLES);
}

static void take_sample(const judge *judge, const timing_rules *rules, sampled_candidate *sampled) {
    check_result *result = &sampled->result;
    sample *next = &sampled->samples[sampled->sample_count];
    const int64_t started_ns = now_ns();
    const sample_request request = {
        judge->scenario, result, sampled->sample_count > 0 ? next - 1 : NULL,
        rules->judging.run_seconds, rules->judging.row_seconds - result->seconds_spent};
    const child_result child = is_program(result->candidate.algorithm)
                                   ? sample_program(&request, next)
                                   : rules->sampler.take(&rules->sampler, &request, next);
    result->seconds_spent += seconds_since(started_ns);
    sampled->out_of_time =
        child.end == CHILD_TIMED_OUT && sampled->sample_count >= FEWEST_SAMPLES_KEPT;
    if (was_interrupted() || sampled->out_of_time ||
        !accept_run(judge, result, &child, next->status)) {
        return;
    }
    sampled->sample_count++;
    if (!next->reproduced || next->frame_digest != sampled->samples[0].frame_digest) {
        fail_timed_row(result, "a timed sample gave another checksum");
    }
}

static bool is_sampled(const sampled_candidate *sampled) {
    return sampled->result.ran && (sampled->out_of_time || sampled->sample_count >= FEWEST_SAMPLES);
}

static void copy_field(const sampled_candidate *sampled, size_t offset, double *values) {
    for (size_t i = 0; i < sampled->sample_count; i++) {
        memcpy(&values[i], (const char *)&sampled->samples[i] + offset, sizeof(double));
    }
}

static double median_of_field(const sampled_candidate *sampled, size_t offset) {
    double values[MAX_SAMPLES];
    copy_field(sampled, offset, values);
    return estimate_median(values, sampled->sample_count).value;
}

/* Leaves the time empty if its interval reaches zero. */
static void fill_time(measured_time *time, const sampled_candidate *sampled, size_t offset,
                      arena *arena) {
    double *samples = arena_allocate(arena, sampled->sample_count, sizeof *samples);
    copy_field(sampled, offset, samples);
    const estimate median = estimate_median(samples, sampled->sample_count);
    if (median.low > 0) {
        *time =
            (measured_time){median.value, median.low, median.high, samples, sampled->sample_count};
    }
}

static void fill_times(timing_row *row, const sampled_candidate *sampled, arena *arena) {
    fill_time(&row->tick, sampled, offsetof(sample, ns_per_tick), arena);
    fill_time(&row->frame, sampled, offsetof(sample, ns_per_frame), arena);
    if (row->note[0] == '\0' && (isnan(row->tick.ns) || isnan(row->frame.ns))) {
        row->note = "too short to time; raise --ticks";
    } else if (row->note[0] == '\0' && sampled->sample_count < FEWEST_SAMPLES) {
        row->note = "too few samples for a 95% interval; raise --timeout";
    }
    row->ns_per_object = row->n > 0 ? row->tick.ns / row->n : NAN;
    row->worst_frame_ns = median_of_field(sampled, offsetof(sample, worst_frame_ns));
    row->instructions_per_frame = sampled->instructions_per_frame;
    row->waiting_share =
        round(100 * median_of_field(sampled, offsetof(sample, waiting_share))) / 100;
    row->setup_ns = round(median_of_field(sampled, offsetof(sample, setup_ns)));
    row->read_screen_ns = median_of_field(sampled, offsetof(sample, extras.read_screen_ns));
    row->read_all_ns = median_of_field(sampled, offsetof(sample, extras.read_all_ns));
    row->edit_ns = median_of_field(sampled, offsetof(sample, extras.edit_ns));
}

static void fill_counts(timing_row *row, const problem *problem, const check_result *result) {
    const bb_counters *before = &result->batch_run.before;
    const bb_counters *after = &result->batch_run.after;
    row->peak_bytes = result->batch_run.peak_bytes > 0 ? (double)result->batch_run.peak_bytes : NAN;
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
    const bb_algorithm *algorithm = result->candidate.algorithm;
    arena *arena = &timings->arena;
    timing_row *row = add_timing_row(timings);
    row->scenario = arena_format(arena, "%s", scenario->name);
    row->problem = bb_problem_name(scenario->problem->id);
    row->params = arena_format(arena, "%s", scenario->params);
    row->algorithm = arena_format(arena, "%s", result->candidate.name);
    row->promise = promise_name(algorithm->promise);
    row->n = (double)scenario->object_count;
    row->m = (double)scenario->world.tile_count;
    row->ticks = scenario->ticks;
    row->tick_rate = scenario->tick_rate;
    row->threads = result->candidate.threads;
    row->method = is_program(algorithm) ? program_method(algorithm) : rules->sampler.method;
    row->verdict = verdict_name(result->verdict);
    row->ran_out = result->ran_out;
    row->note = arena_format(arena, "%s", result->note);
    if (result->ran) {
        fill_times(row, sampled, arena);
        fill_judgement(row, judge, result, arena);
    }
    if (result->ran && is_program(algorithm)) {
        const char *note = program_note(algorithm, scenario);
        const bool has_both = row->note[0] != '\0' && note[0] != '\0';
        row->note = arena_format(arena, "%s%s%s", row->note, has_both ? "; " : "", note);
    } else if (result->ran) {
        fill_counts(row, scenario->problem, result);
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

static void check_frames(const judge *judge, sampled_candidate *all, size_t count) {
    timed_frames *frames = must_allocate(count, sizeof *frames);
    size_t sampled = 0;
    for (sampled_candidate *next = all; next < all + count; next++) {
        if (is_sampled(next)) {
            frames[sampled++] = (timed_frames){&next->result, next->samples[0].frame_digest};
        }
    }
    if (sampled > 0) {
        check_timed_frames(judge, frames, sampled);
    }
    free(frames);
}

/* Valgrind runs threads in turn, so the count of several that wait for each other would vary. */
static void count_all_instructions(const judge *judge, const timing_rules *rules,
                                   sampled_candidate *all, size_t count) {
    for (sampled_candidate *next = all; next < all + count && !was_interrupted(); next++) {
        if (is_sampled(next) && next->samples[0].frame_digest != 0 &&
            next->result.candidate.threads <= 1) {
            show_progress("%s: counting the instructions of %s", rules->status,
                          next->result.candidate.name);
            next->instructions_per_frame = count_instructions(
                judge, rules->counted_command, &next->result, next->samples[0].frame_digest);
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
        all[i].instructions_per_frame = NAN;
    }
    take_samples(&judge, rules, all, candidates->count);
    check_frames(&judge, all, candidates->count);
    if (rules->counted_command != NULL) {
        count_all_instructions(&judge, rules, all, candidates->count);
    }
    for (sampled_candidate *next = all; next < all + candidates->count; next++) {
        if (next->judged && (!next->result.ran || is_sampled(next))) {
            note_if_self_checked(&judge, &next->result);
            add_row(&judge, rules, next, timings);
        }
    }
    judge_close(&judge);
    free(all);
}
