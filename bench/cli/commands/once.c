#include "check/timed_run.h"
#include "cli/results.h"
#include "cli/workload.h"
#include "util/console.h"

#include <inttypes.h>
#include <strings.h>

static const option once_options[] = {
    {"--repeat", "N", "Make the whole pass N times, to give a profiler more to see; default 1.", 0},
    {"--checksum", "HEX", "Exit with 1 unless every pass gives this checksum.", 0},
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

static exit_code repeat_runs(const scenario *scenario, const candidate *candidate, int64_t runs,
                             const char *wanted, const results *results, error *error) {
    char checksum[24] = "";
    for (int64_t i = 0; i < runs; i++) {
        const timed_run done = time_run(scenario, candidate, RUN_PLAIN);
        if (done.status != BB_OK) {
            fail(error, "%s gave up: %s", candidate->name, bb_status_text(done.status));
            return EXIT_BAD_INPUT;
        }
        snprintf(checksum, sizeof checksum, "0x%016" PRIx64, checksum_of(&done.answers));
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
        code = repeat_runs(&workload.scenario, &workload.candidates.items[0], runs,
                           option_text(arguments, "--checksum"), &results, error);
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
    .examples = "beltbench once lookup/thousand -a keyed-grid",
    .run = run_once,
};
