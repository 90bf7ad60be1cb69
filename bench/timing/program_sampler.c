/* Times a program by its own clock or, if it has none, as a whole process. */
#include "timing/sampler.h"

#include "external/program.h"
#include "util/clock.h"
#include "util/number.h"

#include <math.h>

/* A timed run does less than the run that was judged. It has hung if it overruns a limit of at
 * least a second that is this many times as long as that run was, or sleeps for half of one. */
#define HANG_IN_JUDGED_RUNS 4.0

/* A program's clock is not believed if it misses both this much time and this share of the time. */
#define MOST_UNREPORTED_SECONDS 0.25
#define MOST_UNREPORTED_SHARE 0.9

typedef struct timing_job {
    const sample_request *request;
    const bb_algorithm *algorithm;
    double seconds_left;
} timing_job;

static numeral duration_of(double seconds) {
    return format_duration(seconds * NS_PER_SECOND);
}

static program_run run_within_limit(timing_job *job, const scenario *scenario, bool reads_rows) {
    const double limit = job->seconds_left;
    program_run run = run_program_timed(job->algorithm, scenario, reads_rows, limit);
    job->seconds_left -= run.own_seconds;
    /* Where all ticks are alike, the trace that was judged had only one. */
    const double judged = history_of_program(job->algorithm).trace_seconds *
                          (scenario->ticks_alike ? total_ticks(scenario) : 1);
    const bool stalled =
        limit >= HANG_IN_JUDGED_RUNS * judged || run.child.asleep_seconds >= limit / 2;
    if (run.child.end == CHILD_TIMED_OUT && limit >= 1 && stalled) {
        run.child = child_failure("when timed, it " HANG_NOTE, format_significant(limit, 2).text);
    }
    return run;
}

static program_run run_and_check(timing_job *job, const scenario *scenario) {
    program_run run = run_within_limit(job, scenario, true);
    if (run.child.end != CHILD_FINISHED) {
        return run;
    }
    const check_result *result = job->request->result;
    const timed_run replayed = time_run(scenario, &result->candidate, RUN_PLAIN);
    const snapshot *expected = &result->batch_run.answers;
    if (replayed.answers.digest != expected->digest || replayed.answers.count != expected->count) {
        run.child = child_failure("when timed, it printed wrong rows for its last tick, %u",
                                  total_ticks(scenario));
    } else if (run.reported_seconds > fmax(run.wall_seconds, run.cpu_seconds)) {
        run.child = child_failure("it reported %s, but its whole process took %s",
                                  duration_of(run.reported_seconds).text,
                                  duration_of(run.wall_seconds).text);
    }
    return run;
}

static program_run run_shorter(timing_job *job, const scenario *shorter) {
    program_run run = run_within_limit(job, shorter, false);
    if (run.child.end == CHILD_FAILED) {
        run.child = child_failure("with `ticks` cut to %u, it %.120s", total_ticks(shorter),
                                  run.child.reason);
    }
    return run;
}

/* A run of one tick reads and prints as much as the whole run did, so the two differ by the other
 * ticks alone. CPU time is compared, because load changes it least. */
static child_result check_clock(timing_job *job, const program_run *run) {
    scenario one_tick = *job->request->scenario;
    one_tick.ticks = 1;
    const double reported = run->reported_seconds;
    const double believable =
        fmax(reported + MOST_UNREPORTED_SECONDS, reported / (1 - MOST_UNREPORTED_SHARE));
    if (run->cpu_seconds <= believable || job->request->scenario->ticks == 1) {
        return run->child;
    }
    const program_run shorter = run_shorter(job, &one_tick);
    const double on_ticks = run->cpu_seconds - shorter.cpu_seconds;
    if (shorter.child.end == CHILD_FINISHED && on_ticks > fmax(believable, shorter.cpu_seconds)) {
        return child_failure("it reported %s, but its process spent %s on those ticks",
                             duration_of(reported).text, duration_of(on_ticks).text);
    }
    return shorter.child;
}

/* Where all ticks are alike, a program need only run one, whatever `ticks` says. So it is timed on
 * one, less a run with no bodies. */
static child_result time_whole_process(timing_job *job, program_run run, sample *sample) {
    scenario shorter = *job->request->scenario;
    if (shorter.ticks_alike) {
        shorter.ticks = 1;
        shorter.warmup = 0;
        run = run_and_check(job, &shorter);
        shorter.world.body_count = 0;
    }
    if (run.child.end != CHILD_FINISHED) {
        return run.child;
    }
    const uint32_t ticks = shorter.ticks;
    shorter.ticks = 0;
    const program_run idle = run_shorter(job, &shorter);
    sample->ns_per_tick = fmax(0, run.own_seconds - idle.own_seconds) * NS_PER_SECOND / ticks;
    return idle.child;
}

child_result sample_program(const sample_request *request, sample *sample) {
    timing_job job = {request, request->result->candidate.algorithm, request->seconds};
    const bool lacked_clock = history_of_program(job.algorithm).lacks_clock;
    *sample = empty_sample();
    const program_run run = run_and_check(&job, request->scenario);
    child_result child = run.child;
    if (child.end != CHILD_FINISHED) {
        return child;
    }
    const bool lacks_clock = isnan(run.reported_seconds);
    if (request->previous != NULL && lacks_clock != lacked_clock) {
        return child_failure("it printed `# seconds:` in only some of its timed runs");
    }
    if (lacks_clock) {
        child = time_whole_process(&job, run, sample);
    } else {
        sample->ns_per_tick = run.reported_seconds * NS_PER_SECOND / request->scenario->ticks;
        child = request->previous == NULL ? check_clock(&job, &run) : child;
    }
    sample->ns_per_frame = sample->ns_per_tick;
    sample->waiting_share = 1 - run.own_seconds / run.wall_seconds;
    return child;
}

const char *program_method(const bb_algorithm *algorithm) {
    return history_of_program(algorithm).lacks_clock ? "process" : "self";
}

const char *program_note(const bb_algorithm *algorithm, const scenario *scenario) {
    if (!history_of_program(algorithm).lacks_clock) {
        return "";
    }
    return scenario->ticks_alike ? WHOLE_PROCESS_NOTE ", as is reading the bodies"
                                 : WHOLE_PROCESS_NOTE;
}
