#include "check/hang.h"

#include "internal/geometry.h"
#include "util/clock.h"

#include <math.h>

#define SHORTEST_HANG_SECONDS 1.0
#define SLOWEST_PLUGIN_IN_ORACLES 100.0
#define SLOWEST_PROGRAM_IN_ORACLES 2000.0 /* it may be interpreted, and it writes every answer */

typedef struct probe {
    const scenario *scenario;
    const candidate *candidate;
    double seconds; /* it starts no further call after this long */
} probe;

/* Each batch has as many ticks as all the earlier ones together, so no call should take longer than
 * the time that has already passed. */
static void probe_job(const void *context, void *result) {
    (void)result;
    const probe *self = context;
    const int64_t start = now_ns();
    const uint32_t last = total_ticks(self->scenario);
    bb_simulation *simulation = NULL;
    bb_status status = start_simulation(self->scenario, self->candidate, NULL, &simulation);
    for (uint32_t done = 0;
         status == BB_OK && done < last && seconds_since(start) < self->seconds;) {
        const uint32_t batch = (uint32_t)bb_min(bb_max(done, 1), last - done);
        snapshot ignored;
        status = bb_step(simulation, batch);
        status =
            status == BB_OK ? take_snapshot(&ignored, self->scenario->problem, simulation) : status;
        done += batch;
    }
    bb_destroy(simulation);
}

static bool oracle_finished(const judge *judge) {
    return judge->reference.algorithm == bb_algorithm_at(judge->scenario->problem->id, 0);
}

double seconds_of_hang(const judge *judge, const candidate *candidate) {
    const double slowest_tick =
        SLOWEST_PLUGIN_IN_ORACLES * judge->reference_seconds / judge->recording->last;
    const double ample = fmax(SHORTEST_HANG_SECONDS, judge->rules.row_seconds / 3);
    if (!oracle_finished(judge) || slowest_tick > 3 * ample) {
        return 0;
    }
    const double stall = fmax(ample, slowest_tick);
    const probe probe = {judge->scenario, candidate, judge->rules.run_seconds / 4};
    char nothing = 0;
    const child_result child =
        run_in_child(probe_job, &probe, &nothing, sizeof nothing, 2 * probe.seconds + stall);
    return child.end == CHILD_TIMED_OUT ? stall : 0;
}

bool had_ample_time(const judge *judge) {
    const double needed = SLOWEST_PROGRAM_IN_ORACLES * judge->reference_seconds;
    return oracle_finished(judge) &&
           judge->rules.row_seconds >= fmax(SHORTEST_HANG_SECONDS, needed);
}
