#include "problems/transport/balance/balance.h"
#include "cli/results.h"
#include "cli/workload.h"

#include <math.h>

enum {
    DEFAULT_SUBSETS = 300
};

static const option balance_options[] = {
    {"--lanes", NULL, "Treat each lane as an input or output of its own, as lane balancers need.",
     0},
    {"--subsets", "N",
     "The most choices of inputs and outputs to try for unlimited throughput; default 300. With "
     "more than that, it samples.",
     0},
    {"--load", "FRACTION",
     "Feed each input at this share of its full rate, from 0.01 to 1; default 1.", 0},
    {"--shard", "K/N", "Judge only every Nth layout, starting with the Kth.", 0},
    {"--timeout", "SECONDS",
     "The most to spend on one balancer; no limit by default. One that takes longer is left out, "
     "and the exit code is 1.",
     0},
    {"--strict", NULL, "Exit with 1 if any verdict is no.", 0},
    {0},
};

static exit_code run_balance(const arguments *arguments, error *error) {
    balance_run self = {.by_lane = has_option(arguments, "--lanes"), .rows = balance_table()};
    self.most_subsets =
        (uint64_t)option_integer(arguments, "--subsets", DEFAULT_SUBSETS, 1, INT32_MAX, error);
    self.load = option_real(arguments, "--load", 1, 0.01, 1, error);
    if (has_option(arguments, "--ticks")) {
        fail(error, "`balance` runs each trial until it is steady, so it takes no --ticks");
    }
    results results;
    workload workload;
    if (workload_open(&workload, arguments, error) && results_open(&results, arguments, error)) {
        self.stream = shows_tables(&results) ? stdout : NULL;
        self.seconds = workload.timeout > 0 ? workload.timeout : INFINITY;
        self.shard_index = workload.shard.index;
        self.shard_count = workload.shard.count;
        catch_interrupts();
        for (size_t i = 0; i < workload.catalog.count && !failed(error) && !was_interrupted();
             i++) {
            judge_balancers(&self, &workload.catalog.sweeps[i], error);
        }
        /* One shard of several may rightly have nothing to judge. */
        if ((table_rows(&self.rows) > 0 || self.shard_count > 1) && !failed(error)) {
            results_write(&results, &self.rows, error);
        } else if (!self.any_unfinished && !was_interrupted()) {
            fail(error, "no blueprint could be judged");
        }
    }
    workload_close(&workload);
    table_free(&self.rows);
    const bool strict_failure = self.any_no && has_option(arguments, "--strict");
    return strict_failure || self.any_unfinished ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const command balance_command = {
    .name = "balance",
    .operands = "SCENARIO...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Judge a belt balancer: a scenario, a blueprint or a whole book.",
    .details = "It feeds some inputs, drains some outputs and measures the steady rates. Each no "
               "comes with the inputs, outputs and rates that show it.\n"
               "Inputs are the scenario's sources or, without any, the belts that nothing feeds. "
               "Outputs are its sinks, or the belts that feed nothing.",
    .options = (const option *const[]){balance_options, scenario_options, result_options, NULL},
    .examples = "beltbench balance transport/balancer\n"
                "beltbench balance transport/balancer --lanes --format csv",
    .run = run_balance,
};
