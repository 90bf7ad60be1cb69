#include "check/timed_run.h"
#include "cli/results.h"
#include "cli/workload.h"
#include "util/console.h"

#include <inttypes.h>
#include <strings.h>

static const option once_options[] = {
    {"--repeat", "N", "Make the whole pass N times, to give a profiler more to see; default 1.", 0},
    {"--checksum", "HEX", "Exit with 1 unless every pass gives this checksum.", 0},
    {"--frames", NULL, "Run the ticks as a game does: one at a time, reading the answers of each.",
     0},
    {"--check-frames", NULL, "Run frames, and make the checksum cover what each of them read.", 0},
    {"--setup-only", NULL, "Stop after the warm-up, as a baseline to subtract.", 0},
    {0},
};

static void write_checksum(const scenario *scenario, const candidate *candidate,
                           const char *checksum, const results *results, error *error) {
    table row = table_create("scenario,params,algorithm,checksum");
    table_add(&row, scenario->name);
    table_add(&row, scenario->params);
    table_add(&row, candidate->name);
    table_add(&row, checksum);
    if (results_write(results, &row, error) && shows_tables(results)) {
        puts(checksum);
    }
    table_free(&row);
}

/* `loop` is NULL for the ticks in one batch. */
static exit_code repeat_runs(const workload *workload, frame_loop *loop, int64_t runs,
                             const char *wanted, const results *results, error *error) {
    const scenario *scenario = &workload->scenario;
    const candidate *candidate = &workload->candidates.items[0];
    char checksum[24] = "";
    for (int64_t i = 0; i < runs; i++) {
        const timed_run done = loop != NULL ? time_frames(loop, candidate, RUN_PLAIN)
                                            : time_run(scenario, candidate, RUN_PLAIN);
        if (done.status != BB_OK) {
            fail(error, "%s gave up: %s", candidate->name, bb_status_text(done.status));
            return EXIT_BAD_INPUT;
        }
        snprintf(checksum, sizeof checksum, "0x%016" PRIx64,
                 loop != NULL && loop->mode != FRAMES_BARE
                     ? checksum_with_frames(&done.answers, done.frames.digest)
                     : checksum_of(&done.answers));
        if (wanted != NULL && strcasecmp(wanted, checksum) != 0) {
            say("%s gave the checksum %s, not %s", candidate->name, checksum, wanted);
            return EXIT_CHECK_FAILED;
        }
    }
    write_checksum(scenario, candidate, checksum, results, error);
    return EXIT_FINE;
}

static exit_code run_once(const arguments *arguments, error *error) {
    const int64_t runs = option_integer(arguments, "--repeat", 1, 1, 1000000000, error);
    workload workload;
    results results;
    exit_code code = EXIT_BAD_INPUT;
    if (workload_open(&workload, arguments, error) && results_open(&results, arguments, error) &&
        workload_build_one(&workload, error) &&
        check_single_candidate(&workload.candidates, "once", error)) {
        if (has_option(arguments, "--setup-only")) {
            workload.scenario.ticks = 0;
        }
        const bool checked = has_option(arguments, "--check-frames");
        const bool frames = checked || has_option(arguments, "--frames");
        frame_loop loop = {0};
        if (frames) {
            loop = open_frame_loop(&workload.scenario, checked ? FRAMES_TIMED : FRAMES_BARE);
        }
        code = repeat_runs(&workload, frames ? &loop : NULL, runs,
                           option_text(arguments, "--checksum"), &results, error);
        close_frame_loop(&loop);
    }
    workload_close(&workload);
    return code;
}

const command once_command = {
    .name = "once",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Make one untimed pass and print its checksum, for hyperfine and profilers.",
    .details = "It runs one algorithm (default: the oracle) on one parameter set, in this process "
               "and with no time limit. All exact algorithms print the same checksum.",
    .options = (const option *const[]){algorithm_options, scenario_options, once_options,
                                       result_options, NULL},
    .examples = "beltbench once lookup/thousand -a keyed-grid\n"
                "beltbench once lookup/thousand -a keyed-grid --frames",
    .run = run_once,
};
