/* Builds each layout that `balance` is given, and reports its verdicts. */
#include "problems/transport/balance/balance.h"

#include "load/import/json_fields.h"
#include "problems/transport/rate_counter.h"
#include "util/child.h"
#include "util/console.h"

#include <beltbench/algorithm.h>
#include <inttypes.h>
#include <strings.h>

enum {
    VERDICT_COLUMN = 24,
    EVIDENCE_COLUMN = VERDICT_COLUMN + 5,
};

typedef struct balance_row {
    const char *name; /* of the blueprint, or else of the scenario */
    const balancer *balancer;
    const balance_verdicts *verdicts;
    bool by_lane;
} balance_row;

table balance_table(void) {
    return table_create("blueprint,#inputs,#outputs,output_balanced,input_balanced,full_throughput,"
                        "throughput_unlimited,scenario,params,tested,#subsets_tried,sampled,"
                        "output_balanced_evidence,input_balanced_evidence,full_throughput_evidence,"
                        "throughput_unlimited_evidence,#load");
}

static const char *yes_or_no(bool yes) {
    return yes ? "yes" : "no";
}

static void add_balance_row(table *rows, const balance_row *row) {
    const balance_verdicts *verdicts = row->verdicts;
    table_add(rows, row->name);
    table_add_count(rows, row->balancer->sides[INPUTS].count);
    table_add_count(rows, row->balancer->sides[OUTPUTS].count);
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        table_add(rows, yes_or_no(verdicts->evidence[i].length == 0));
    }
    table_add(rows, row->balancer->scenario->name);
    table_add(rows, row->balancer->scenario->params);
    table_add(rows, row->by_lane ? "lanes" : "belts");
    table_add_count(rows, verdicts->subsets_tried);
    table_add(rows, yes_or_no(verdicts->sampled));
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        table_add(rows, text_string(&verdicts->evidence[i]));
    }
    table_add_real(rows, row->balancer->load);
}

static void write_heading(const balance_row *row, FILE *stream) {
    const char *params = row->balancer->scenario->params;
    const size_t inputs = row->balancer->sides[INPUTS].count;
    const size_t outputs = row->balancer->sides[OUTPUTS].count;
    const char *unit = row->by_lane ? "lane" : "belt";
    text line = {0};
    text_format(&line, "%s%s%s: %zu %s%s in, %zu out", row->name, params[0] != '\0' ? ", " : "",
                params, inputs, unit, inputs == 1 ? "" : "s", outputs);
    if (row->balancer->load < 1) {
        text_format(&line, ", at a load of %g", row->balancer->load);
    }
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

static void write_balance(const balance_row *row, FILE *stream) {
    static const char *const names[QUALITY_COUNT] = {"output balanced", "input balanced",
                                                     "full throughput", "throughput unlimited"};
    write_heading(row, stream);
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        const text *evidence = &row->verdicts->evidence[i];
        fprintf(stream, "  %-*s%s", VERDICT_COLUMN - 2, names[i],
                evidence->length ? "no   " : "yes");
        if (evidence->length > 0) {
            write_wrapped(text_string(evidence), EVIDENCE_COLUMN, EVIDENCE_COLUMN, stream);
        } else {
            fputs(i == THROUGHPUT_UNLIMITED && row->verdicts->sampled ? "  (sampled)\n" : "\n",
                  stream);
        }
    }
    fputc('\n', stream);
}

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
    if (self->stream != NULL) {
        write_balance(row, self->stream);
    }
}

typedef struct balance_job {
    const balancer *balancer;
    uint64_t most_subsets;
} balance_job;

/* Sends the verdicts, and then the text of each one's evidence. */
static void send_verdicts(const void *context, FILE *parent) {
    const balance_job *job = context;
    balance_verdicts verdicts = judge_balancer(job->balancer, job->most_subsets);
    fwrite(&verdicts, sizeof verdicts, 1, parent);
    for (size_t i = 0; i < QUALITY_COUNT; i++) {
        fwrite(text_string(&verdicts.evidence[i]), 1, verdicts.evidence[i].length + 1, parent);
        text_free(&verdicts.evidence[i]);
    }
}

static void judge_and_report(balance_run *self, const balancer *balancer, const char *name) {
    text received = {0};
    if (measure_in_child(send_verdicts, &(balance_job){balancer, self->most_subsets}, name,
                         self->seconds, &received)) {
        balance_verdicts verdicts;
        memcpy(&verdicts, received.bytes, sizeof verdicts);
        bool has_no = false;
        char *next = received.bytes + sizeof verdicts;
        for (size_t i = 0; i < QUALITY_COUNT; i++) {
            verdicts.evidence[i].bytes = next;
            next += verdicts.evidence[i].length + 1;
            has_no |= verdicts.evidence[i].length > 0;
        }
        self->any_no |= has_no;
        self->all_yes += !has_no;
        report(self, &(balance_row){name, balancer, &verdicts, self->by_lane});
    } else {
        self->any_unfinished = true;
    }
    text_free(&received);
}

/* `blueprint` is NULL for a scenario that imports none. */
static void judge_layout(balance_run *self, const sweep *sweep, size_t set,
                         const level_part *blueprint, const char *name, error *error) {
    balancer balancer;
    scenario scenario;
    show_progress("Judging %s", name);
    const bool built = blueprint != NULL
                           ? sweep_build_blueprint(sweep, set, blueprint->number, &scenario, error)
                           : sweep_build(sweep, set, &scenario, error);
    if (built && scenario.world.problem != BB_TRANSPORT) {
        fail(error, "`balance` is for belts that carry items, and %s is a %s scenario", name,
             bb_problem_name(scenario.world.problem));
    } else if (built && find_terminals(&balancer, &scenario, self->by_lane, self->load, error)) {
        judge_and_report(self, &balancer, name);
    }
    scenario_free(&scenario);
}

static bool is_dealt_here(balance_run *self) {
    return self->layouts_dealt++ % self->shard_count == self->shard_index;
}

/* Books hold all sorts of things, so one that is no balancer does not stop the rest. */
static void judge_book(balance_run *self, const sweep *sweep, size_t set,
                       const level_part *blueprints, size_t count) {
    const size_t rows_before = table_rows(&self->rows);
    const size_t yes_before = self->all_yes;
    size_t dealt = 0;
    for (size_t i = 0; i < count && !was_interrupted(); i++) {
        if (!is_dealt_here(self)) {
            continue;
        }
        dealt++;
        error refusal = {0};
        if (blueprints[i].has_belts) {
            judge_layout(self, sweep, set, &blueprints[i], blueprints[i].label, &refusal);
        }
        if (failed(&refusal) || !blueprints[i].has_belts) {
            say("%s is left out: %s", blueprints[i].path,
                failed(&refusal) ? refusal.message : "it has no belts");
        }
    }
    const size_t judged = table_rows(&self->rows) - rows_before;
    say("%s: %zu of %zu blueprints were judged, and %zu of those got four yeses", sweep->name,
        judged, dealt, self->all_yes - yes_before);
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

void judge_balancers(balance_run *self, sweep *sweep, error *error) {
    allow_bare_map(sweep);
    const level_part *blueprints = NULL;
    const size_t count = sweep_blueprints(sweep, &blueprints, error);
    for (size_t set = 0; set < sweep_set_count(sweep) && !failed(error) && !was_interrupted();
         set++) {
        if (count > 1) {
            judge_book(self, sweep, set, blueprints, count);
        } else if (!is_dealt_here(self)) {
            continue;
        } else if (count == 1) {
            const bool labelled = text_field(blueprints->json, "label")[0] != '\0';
            judge_layout(self, sweep, set, blueprints, labelled ? blueprints->label : sweep->name,
                         error);
        } else {
            judge_layout(self, sweep, set, NULL, sweep->name, error);
        }
    }
}
