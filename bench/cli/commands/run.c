#include "cli/timing_session.h"
#include "cli/workload.h"

static const option run_options[] = {
    {"--samples", "N", "Timed processes a row, from 6; default 9. A row short of time takes 6.", 0},
    {"--hyperfine", NULL,
     "Time `once` as a whole process through hyperfine, less a run of no ticks.", 0},
    {"--instructions", NULL,
     "Also count the instructions of a frame, through valgrind. Other work on the machine does not "
     "change that count.",
     0},
    BASELINE_OPTION,
    {0},
};

static exit_code run_run(const arguments *arguments, error *error) {
    timing_session session = {.arguments = arguments, .default_samples = DEFAULT_SAMPLES};
    const bool saved =
        results_open(&session.results, arguments, error) && run_timing_session(&session, error);
    timings_free(&session.timings);
    return saved ? conclude(&session.tally, arguments) : EXIT_BAD_INPUT;
}

const command run_command = {
    .name = "run",
    .operands = "SCENARIO...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Check each algorithm's answers, then time it.",
    .details =
        "A frame is what a game pays for a tick: its changes, the step, and reading the answers. "
        "Each sample is a process of its own, and the algorithms take turns. The time shown "
        "is the median, +/- the wider side of its 95% interval; the speed-up is over --baseline or "
        "naive "
        "or, without it, the first exact row that has a time. Each scenario ends with the "
        "fastest exact choice and, after a sweep, how each algorithm grows.\n"
        "With -o FILE.csv, the machine and the build go in FILE.json. Ctrl-C keeps the rows "
        "that are finished.",
    .options = (const option *const[]){algorithm_options, program_options, scenario_options,
                                       verdict_options, run_options, result_options, NULL},
    .examples = "beltbench run lookup/pico8-screen\n"
                "beltbench run lookup/scaling --vary generate.belts=64,256 -a naive,keyed-grid -o "
                "timings.csv",
    .run = run_run,
};
