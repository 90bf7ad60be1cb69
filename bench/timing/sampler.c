#include "timing/sampler.h"

#include "util/clock.h"

#include <math.h>

enum {
    MOST_RUNS = 10000,
    LONGEST_SAMPLE_IN_TARGETS = 5,
};

sample empty_sample(void) {
    return (sample){.reproduced = true,
                    .ns_per_tick = NAN,
                    .ns_per_frame = NAN,
                    .worst_frame_ns = NAN,
                    .setup_ns = NAN,
                    .waiting_share = NAN,
                    .extras = {NAN, NAN, NAN}};
}

uint32_t runs_for_target(const sample_request *request, double target_ns, double timed_ns,
                         double whole_ns) {
    const double affordable_ns =
        fmin(target_ns * LONGEST_SAMPLE_IN_TARGETS, request->run_seconds * NS_PER_SECOND / 8);
    const double wanted = ceil(target_ns / fmax(timed_ns, 1));
    const double affordable = floor(affordable_ns / fmax(whole_ns, 1));
    return (uint32_t)fmax(1, fmin(fmin(wanted, affordable), MOST_RUNS));
}
