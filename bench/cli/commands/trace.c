#include "check/answer_set.h"
#include "check/external_algorithm.h"
#include "cli/workload.h"
#include "util/file.h"

#include <math.h>

static const option trace_options[] = {
    {"--output", "FILE", "Write the trace to a file, and not to standard output.", 'o'},
    {"--format", "csv", "A trace is always CSV.", 0},
    {0},
};

static bool run_if_program(const workload *workload, error *error) {
    const candidate *candidate = &workload->candidates.items[0];
    if (is_program(candidate->algorithm)) {
        catch_interrupts();
    }
    const bool ran = prepare_answers(&workload->scenario, candidate, INFINITY, error);
    if (was_interrupted()) {
        *error = (struct error){0};
    }
    return ran;
}

static exit_code run_trace(const arguments *arguments, error *error) {
    option_choice(arguments, "--format", "csv table json", 0, error);
    workload workload;
    output_file file;
    if (workload_open(&workload, arguments, error) &&
        add_programs(&workload, arguments, false, error) && workload_build_one(&workload, error) &&
        check_single_candidate(&workload.candidates, "trace", error) &&
        run_if_program(&workload, error) &&
        output_open(&file, option_text(arguments, "--output"), error)) {
        write_trace(&workload.scenario, &workload.candidates.items[0], file.stream, error);
        output_close(&file, error);
    }
    workload_close(&workload);
    return EXIT_FINE;
}

const command trace_command = {
    .name = "trace",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Print one algorithm's answers, tick by tick, as CSV.",
    .details = "It runs one algorithm (default: the oracle) on one parameter set, with no time "
               "limit. Ticks count from 1, and warm-up ticks are among them.",
    .options = (const option *const[]){algorithm_options, program_options, scenario_options,
                                       trace_options, NULL},
    .examples = "beltbench trace lookup/pico8-screen --ticks 2\n"
                "beltbench trace lookup/pico8-screen -a top-left -o top-left.csv",
    .run = run_trace,
};
