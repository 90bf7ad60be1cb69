#include "problems/transport/flow/flow.h"
#include "check/external_algorithm.h"
#include "cli/results.h"
#include "cli/workload.h"
#include "util/console.h"

#include <math.h>

static const option flow_options[] = {
    {"--warmup", "N",
     "Ticks to run before measuring. Default: until the belts neither fill nor drain.", 0},
    {"--timeout", "SECONDS",
     "The most to spend on one parameter set; no limit by default. One that takes longer is left "
     "out, and the exit code is 1.",
     0},
    {0},
};

typedef struct flow_run {
    const workload *workload;
    int64_t warmup; /* negative if not given */
    results results;
    table rows;
    bool any_unfinished;
} flow_run;

static bool check_item(const work_item *item, error *error) {
    const scenario *scenario = item->scenario;
    if (scenario->problem->id != BB_TRANSPORT) {
        return fail(error, "`flow` is for transport scenarios, and %s is a %s scenario",
                    scenario->name, bb_problem_name(scenario->problem->id));
    }
    const bb_transport_input *input = scenario->world.transport;
    if (input->source_count + input->sink_count + input->arm_count == 0) {
        say("%s has no source, sink or arm to measure", item->title);
        return false;
    }
    return true;
}

static void measure_candidate(flow_run *self, const work_item *item, const candidate *candidate,
                              const char *title, error *error) {
    show_progress("%s: measuring", item->status);
    const scenario *scenario = item->scenario;
    const node *given = item->sweep->fixed;
    const level_part *blueprints = NULL;
    const bool has_blueprint = sweep_blueprints(item->sweep, &blueprints, error) == 1;
    const flow_request request = {
        .title = title,
        .scenario = scenario,
        .candidate = candidate,
        .warmup = self->warmup >= 0 ? (uint64_t)self->warmup : scenario->warmup,
        .exact_warmup = self->warmup >= 0 || child(given, "warmup") != NULL,
        .exact_ticks = child(given, "ticks") != NULL,
        .lacks_machines = has_blueprint && blueprints->has_machines,
        .seconds = self->workload->timeout > 0 ? self->workload->timeout : INFINITY};
    self->any_unfinished |=
        !measure_flow(&request, &self->rows, shows_tables(&self->results) ? stdout : NULL, error);
}

/* Programs go beside the one algorithm that -a names, or else in place of the most tuned. */
static void measure_item(void *context, const work_item *item, error *error) {
    flow_run *self = context;
    candidate_list named = {0};
    candidate_list programs = {0};
    for (size_t i = 0; i < item->candidates->count; i++) {
        const candidate *next = &item->candidates->items[i];
        candidate_list *list = is_program(next->algorithm) ? &programs : &named;
        list->items[list->count++] = *next;
    }
    if (self->workload->algorithms == NULL) {
        named.items[0] = most_tuned_candidate(BB_TRANSPORT, self->workload->threads);
        named.count = programs.count == 0;
    }
    if (!check_item(item, error)) {
        return;
    }
    if (named.count > 0 && check_single_candidate(&named, "flow", error) &&
        check_supported(item->scenario, &named.items[0], error)) {
        measure_candidate(self, item, &named.items[0], item->title, error);
    }
    for (size_t i = 0; i < programs.count && !failed(error) && !was_interrupted(); i++) {
        text title = {0};
        text_format(&title, "%s, by %s", item->title, programs.items[i].name);
        measure_candidate(self, item, &programs.items[i], text_string(&title), error);
        text_free(&title);
    }
}

static exit_code run_flow(const arguments *arguments, error *error) {
    workload workload;
    flow_run self = {.workload = &workload, .rows = flow_table()};
    self.warmup = option_integer(arguments, "--warmup", -1, 0, MAX_TICKS, error);
    if (workload_open(&workload, arguments, error) &&
        add_programs(&workload, arguments, false, error) &&
        results_open(&self.results, arguments, error)) {
        catch_interrupts();
        if (workload_visit(&workload, measure_item, &self, error) && table_rows(&self.rows) > 0) {
            results_write(&self.results, &self.rows, error);
        } else if (!self.any_unfinished && !was_interrupted()) {
            fail(error, "nothing was measured; add `sources` or `sinks`, or an S or X to the map");
        }
    }
    workload_close(&workload);
    table_free(&self.rows);
    return self.any_unfinished ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const command flow_command = {
    .name = "flow",
    .operands = "SCENARIO...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Measure items a second at each source, sink and arm, and find bottlenecks.",
    .details =
        "It runs the most tuned exact algorithm, unless -a names another, and measures over "
        "7,200 ticks (two minutes), or the scenario's ticks if those are more, or --ticks.\n"
        "For each source that is held back, it follows the queue to the place that limits it.",
    .options = (const option *const[]){flow_options, scenario_options, algorithm_options,
                                       program_options, result_options, NULL},
    .examples = "beltbench flow transport/gap-filling\n"
                "beltbench flow transport/insertion --warmup 600 --ticks 3600 --format csv",
    .run = run_flow,
};
