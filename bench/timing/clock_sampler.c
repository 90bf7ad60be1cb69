#include "timing/sampler.h"

#include "util/clock.h"
#include "util/statistics.h"

#include <stdlib.h>

typedef struct sample_job {
    const scenario *scenario;
    const check_result *result;
    uint32_t runs;
} sample_job;

static timed_run time_checked_run(const sample_job *job, run_extra extra, sample *sample) {
    const timed_run done = time_run(job->scenario, &job->result->candidate, extra);
    sample->status = done.status != BB_OK ? done.status : sample->status;
    sample->reproduced &=
        checksum_of(&done.answers) == checksum_of(&job->result->batch_run.answers);
    return done;
}

static void sample_in_child(const void *context, void *result) {
    const sample_job *job = context;
    sample *sample = result;
    *sample = (struct sample){.reproduced = true};
    /* A run so short that it must be repeated is preceded by an untimed run to warm the caches. */
    const uint32_t untimed = job->runs > 1 ? 1 : 0;
    const uint32_t all = untimed + job->runs;
    double *ticks_ns = must_allocate(all, sizeof *ticks_ns);
    for (uint32_t i = 0; i < all; i++) {
        const timed_run done =
            time_checked_run(job, i + 1 == all ? RUN_TIME_EXTRAS : RUN_PLAIN, sample);
        /* Only the first set-up is alike at every size: later ones may reuse its pages. */
        if (i == 0) {
            sample->setup_ns = (double)done.setup_ns;
        }
        ticks_ns[i] = (double)done.ticks_ns;
        sample->extras = done.extras;
    }
    sample->ns_per_tick =
        estimate_median(ticks_ns + untimed, job->runs).value / job->scenario->ticks;
    free(ticks_ns);
}

static child_result take_by_clock(const sampler *sampler, const scenario *scenario,
                                  const check_result *result, uint32_t runs, double seconds,
                                  sample *sample) {
    (void)sampler;
    return run_in_child(sample_in_child, &(sample_job){scenario, result, runs}, sample,
                        sizeof *sample, seconds);
}

sampler clock_sampler(void) {
    return (sampler){.method = "clock", .target_ns = 6 * NS_PER_MS, .take = take_by_clock};
}
