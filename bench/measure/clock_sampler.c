#include "measure/sampler.h"

#include "base/clock.h"
#include "measure/statistics.h"

#include <stdlib.h>

typedef struct sample_job {
    const scenario *scenario;
    const ruling *ruling;
    uint32_t passes;
} sample_job;

static pass run_checked_pass(const sample_job *job, pass_extra extra, sample *sample) {
    const pass done = run_pass(job->scenario, &job->ruling->entrant, extra);
    sample->status = done.status != BB_OK ? done.status : sample->status;
    sample->reproduced &= checksum_of(&done.answers) == checksum_of(&job->ruling->trial.answers);
    return done;
}

static void sample_in_child(const void *context, void *result) {
    const sample_job *job = context;
    sample *sample = result;
    *sample = (struct sample){.reproduced = true};
    /* A pass too short to stand alone is also too short to warm the caches for itself. */
    const uint32_t untimed = job->passes > 1 ? 1 : 0;
    const uint32_t all = untimed + job->passes;
    double *ticks_ns = must_allocate(all, sizeof *ticks_ns);
    for (uint32_t i = 0; i < all; i++) {
        const pass done =
            run_checked_pass(job, i + 1 == all ? PASS_TIME_EXTRAS : PASS_PLAIN, sample);
        /* Only the first set-up is alike at every size: later ones may reuse its pages. */
        if (i == 0) {
            sample->setup_ns = (double)done.setup_ns;
        }
        ticks_ns[i] = (double)done.ticks_ns;
        sample->extras = done.extras;
    }
    sample->ns_per_tick =
        estimate_median(ticks_ns + untimed, job->passes).value / job->scenario->ticks;
    free(ticks_ns);
}

static child_result take_by_clock(const sampler *sampler, const scenario *scenario,
                                  const ruling *ruling, uint32_t passes, double seconds,
                                  sample *sample) {
    (void)sampler;
    return run_in_child(sample_in_child, &(sample_job){scenario, ruling, passes}, sample,
                        sizeof *sample, seconds);
}

sampler clock_sampler(void) {
    return (sampler){.method = "clock", .target_ns = 6 * NS_PER_MS, .take = take_by_clock};
}
