#include "cli/results.h"
#include "cli/workload.h"
#include "load/import/json_fields.h"
#include "problems/transport/balance/report.h"
#include "util/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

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
    {"--strict", NULL, "Exit with 1 if any verdict is no.", 0},
    {0},
};

typedef struct balance_run {
    bool by_lane;
    uint64_t most_subsets;
    results results;
    table rows;
    bool any_no;
} balance_run;

static void report(balance_run *self, const balance_row *row) {
    clear_progress();
    add_balance_row(&self->rows, row);
    if (row->balancer->stubs > 0) {
        say("%s: %zu unfed belts only make side-loads, and are not taken as inputs", row->name,
            row->balancer->stubs);
    }
    if (row->verdicts->sampled) {
        say("%s: sampled %" PRIu64 " of %.6g choices of inputs and outputs; --subsets tries more",
            row->name, row->verdicts->subsets_tried, row->verdicts->subsets);
    }
    if (shows_tables(&self->results)) {
        write_balance(row, stdout);
    }
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        self->any_no |= row->verdicts->evidence[i].length > 0;
    }
}

/* `blueprint` is NULL for a scenario that imports none. */
static void judge_layout(balance_run *self, const sweep *sweep, size_t set,
                         const level_part *blueprint, const char *name, error *error) {
    balancer *balancer = must_allocate(1, sizeof *balancer);
    scenario scenario;
    show_progress("Judging %s", name);
    const bool built = blueprint != NULL
                           ? sweep_build_blueprint(sweep, set, blueprint->number, &scenario, error)
                           : sweep_build(sweep, set, &scenario, error);
    if (built && scenario.world.problem != BB_TRANSPORT) {
        fail(error, "`balance` is for belts that carry items, and %s is a %s scenario", name,
             bb_problem_name(scenario.world.problem));
    } else if (built && find_terminals(balancer, &scenario, self->by_lane, error)) {
        balance_verdicts verdicts = judge_balancer(balancer, self->most_subsets);
        report(self, &(balance_row){name, balancer, &verdicts, self->by_lane});
        balance_verdicts_free(&verdicts);
    }
    scenario_free(&scenario);
    free(balancer);
}

/* Books hold all sorts of things, so one that is no balancer does not stop the rest. */
static void judge_book(balance_run *self, const sweep *sweep, size_t set,
                       const level_part *blueprints, size_t count) {
    for (size_t i = 0; i < count; i++) {
        error refusal = {0};
        if (blueprints[i].has_belts) {
            judge_layout(self, sweep, set, &blueprints[i], blueprints[i].label, &refusal);
        }
        if (failed(&refusal) || !blueprints[i].has_belts) {
            say("%s is left out: %s", blueprints[i].path,
                failed(&refusal) ? refusal.message : "it has no belts");
        }
    }
}

/* A balancer may be a bare map, which would not load with nothing on it. Trials ignore items. */
static void allow_bare_map(sweep *sweep) {
    const node *problem = child(sweep->root, "problem");
    if (problem == NULL || strcasecmp(problem->text, "transport") != 0 ||
        child(sweep->root, "items") != NULL) {
        return;
    }
    arena *arena = &sweep->arena;
    const place place = sweep->root->place;
    sweep->root = node_with_path(arena, sweep->root, "items.fill", node_scalar(arena, "1", place),
                                 place, &(error){0});
}

static void judge_sweep(balance_run *self, sweep *sweep, error *error) {
    allow_bare_map(sweep);
    const level_part *blueprints = NULL;
    const size_t count = sweep_blueprints(sweep, &blueprints, error);
    for (size_t set = 0; set < sweep_set_count(sweep) && !failed(error); set++) {
        if (count > 1) {
            judge_book(self, sweep, set, blueprints, count);
        } else if (count == 1) {
            const bool labelled = text_field(blueprints->json, "label")[0] != '\0';
            judge_layout(self, sweep, set, blueprints, labelled ? blueprints->label : sweep->name,
                         error);
        } else {
            judge_layout(self, sweep, set, NULL, sweep->name, error);
        }
    }
}

static exit_code run_balance(const arguments *arguments, error *error) {
    balance_run self = {.by_lane = has_option(arguments, "--lanes"), .rows = balance_table()};
    self.most_subsets =
        (uint64_t)option_integer(arguments, "--subsets", DEFAULT_SUBSETS, 1, INT32_MAX, error);
    if (has_option(arguments, "--ticks")) {
        fail(error, "`balance` runs each trial until it is steady, so it takes no --ticks");
    }
    workload workload;
    if (workload_open(&workload, arguments, error) &&
        results_open(&self.results, arguments, error)) {
        for (size_t i = 0; i < workload.catalog.count && !failed(error); i++) {
            judge_sweep(&self, &workload.catalog.sweeps[i], error);
        }
        if (table_rows(&self.rows) == 0) {
            fail(error, "no blueprint could be judged");
        } else if (!failed(error)) {
            results_write(&self.results, &self.rows, error);
        }
    }
    workload_close(&workload);
    table_free(&self.rows);
    return self.any_no && has_option(arguments, "--strict") ? EXIT_CHECK_FAILED : EXIT_FINE;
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
