#include "timing/sampler.h"

#include "util/statistics.h"
#include "util/stopwatch.h"

#include <math.h>
#include <stdlib.h>

#define TARGET_NS (3 * NS_PER_MS) /* for the ticks, and again for the frames */

/* A slow algorithm cannot afford two runs a sample, and usually gains nothing from a batch. If so,
 * the steps within its frames serve as its ticks. */
#define SLOW_RUN_NS (10 * NS_PER_MS)
#define SLOW_TICK_NS 5000.0
#define MOST_GAIN_FROM_A_BATCH 1.1

static void note_run(const sample_request *request, const timed_run *done, sample *sample) {
    sample->status = done->status != BB_OK ? done->status : sample->status;
    sample->reproduced &=
        checksum_of(&done->answers) == checksum_of(&request->result->batch_run.answers);
    /* Only the first set-up is alike at every size: later ones may reuse its pages. */
    if (isnan(sample->setup_ns)) {
        sample->setup_ns = (double)done->setup_ns;
    }
}

/* A run so short that it must be repeated is preceded by an untimed run to warm the caches. */
static void sample_ticks(const sample_request *request, sample *sample) {
    const timed_run *trial = &request->result->batch_run;
    const uint32_t runs =
        runs_for_target(request, TARGET_NS, (double)trial->ticks_ns, (double)trial->whole_ns);
    const uint32_t untimed = runs > 1 ? 1 : 0;
    double *times = must_allocate(untimed + runs, sizeof *times);
    for (uint32_t i = 0; i < untimed + runs; i++) {
        const timed_run done = time_run(request->scenario, &request->result->candidate, RUN_PLAIN);
        note_run(request, &done, sample);
        times[i] = (double)done.ticks_ns / request->scenario->ticks;
    }
    sample->ns_per_tick = estimate_median(times + untimed, runs).value;
    free(times);
}

static timed_run checked_frames(const sample_request *request, frame_loop *loop, run_extra extra,
                                sample *sample) {
    const timed_run done = time_frames(loop, &request->result->candidate, extra);
    note_run(request, &done, sample);
    sample->reproduced &= sample->frame_digest == 0 || sample->frame_digest == done.frames.digest;
    sample->frame_digest = done.frames.digest;
    return done;
}

/* The first run has warmed the caches. If laps are then lengthened, the one run before that gives
 * the worst frame. */
static void repeat_frames(const sample_request *request, frame_loop *loop, uint32_t runs,
                          sample *sample) {
    double *times = must_allocate(runs, sizeof *times);
    double *worst = must_allocate(runs, sizeof *worst);
    uint32_t singles = 0;
    for (uint32_t i = 0; i < runs; i++) {
        const frame_totals frames = checked_frames(request, loop, RUN_PLAIN, sample).frames;
        times[i] = frames.all_ns / request->scenario->ticks;
        if (loop->frames_a_lap == 1) {
            worst[singles++] = frames.worst_ns;
            lengthen_laps(loop, &frames);
        }
    }
    const uint32_t dropped = singles < runs ? singles : 0;
    sample->ns_per_frame = estimate_median(times + dropped, runs - dropped).value;
    sample->worst_frame_ns =
        singles > 0 ? estimate_median(worst, singles).value : sample->worst_frame_ns;
    free(times);
    free(worst);
}

/* Returns the time a tick of the steps within the frames, if the mode gives one. */
static double sample_frames(const sample_request *request, frame_mode mode, sample *sample) {
    const double ticks = request->scenario->ticks;
    frame_loop loop = open_frame_loop(request->scenario, mode);
    const timed_run first = checked_frames(request, &loop, RUN_TIME_EXTRAS, sample);
    sample->extras = first.extras;
    sample->ns_per_frame = first.frames.all_ns / ticks;
    sample->worst_frame_ns = first.frames.worst_ns;
    const uint32_t runs =
        runs_for_target(request, TARGET_NS, first.frames.all_ns, (double)first.whole_ns);
    if (runs == 1) {
        lengthen_laps(&loop, &first.frames);
    }
    if (first.status == BB_OK && (runs > 1 || loop.frames_a_lap > 1)) {
        repeat_frames(request, &loop, runs, sample);
    }
    close_frame_loop(&loop);
    return first.frames.steps_ns / ticks;
}

static void sample_in_child(const void *context, void *result) {
    const sample_request *request = context;
    sample *sample = result;
    *sample = empty_sample();
    const cpu_wait start = read_cpu_wait();
    const double batch_ns = (double)request->result->batch_run.ticks_ns;
    const double judged_ns = batch_ns / request->scenario->ticks;
    const bool slow = batch_ns >= SLOW_RUN_NS && judged_ns >= SLOW_TICK_NS;
    const bool settled = request->previous != NULL && request->previous->ticks_from_frames;
    if (!settled && (!slow || request->previous != NULL)) {
        sample_ticks(request, sample);
    }
    const double step_ns =
        sample_frames(request, slow ? FRAMES_TIMED_IN_PARTS : FRAMES_TIMED, sample);
    /* A slow algorithm's first sample has no batch of its own, and takes the judge's. */
    const double tick_ns = isnan(sample->ns_per_tick) ? judged_ns : sample->ns_per_tick;
    sample->ticks_from_frames =
        settled || fmax(step_ns / tick_ns, tick_ns / step_ns) <= MOST_GAIN_FROM_A_BATCH;
    sample->ns_per_tick =
        isnan(sample->ns_per_tick) && sample->ticks_from_frames ? step_ns : tick_ns;
    sample->waiting_share = waiting_share_since(start);
}

static child_result take_by_clock(const sampler *sampler, const sample_request *request,
                                  sample *sample) {
    (void)sampler;
    return run_in_child(sample_in_child, request, sample, sizeof *sample, request->seconds);
}

sampler clock_sampler(void) {
    return (sampler){.method = "clock", .take = take_by_clock};
}
