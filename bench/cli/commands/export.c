#include "external/export.h"
#include "cli/workload.h"
#include "util/file.h"

static const option export_options[] = {
    {"--output", "FILE", "Write the world to a file, and not to standard output.", 'o'},
    {"--format", "json", "A world is always JSON.", 0},
    {"--mode", "trace|time", "The `mode` that the world asks of a program; default trace.", 0},
    {0},
};

static bool check_exportable(const scenario *scenario, error *error) {
    return scenario->calls.count == 0 ||
           fail(error, "a world cannot hold `calls`, which only built-ins and plug-ins take; "
                       "--set calls=0 leaves them out");
}

static exit_code run_export(const arguments *arguments, error *error) {
    option_choice(arguments, "--format", "json", 0, error);
    const world_mode mode =
        (world_mode)option_choice(arguments, "--mode", WORLD_MODE_WORDS, MODE_TRACE, error);
    workload workload;
    output_file file;
    if (workload_open(&workload, arguments, error) && workload_build_one(&workload, error) &&
        check_exportable(&workload.scenario, error) &&
        output_open(&file, option_text(arguments, "--output"), error)) {
        write_world(&workload.scenario, mode, file.stream);
        output_close(&file, error);
    }
    workload_close(&workload);
    return EXIT_FINE;
}

const command export_command = {
    .name = "export",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write a world as JSON, for a program of your own to read.",
    .details =
        "Every map, generator, import and default is worked out, for one parameter set. Have "
        "your program's answers judged with `validate --trace` or `validate --exec`.",
    .options = (const option *const[]){scenario_options, export_options, NULL},
    .examples = "beltbench export lookup/pico8-screen -o world.json",
    .run = run_export,
};
