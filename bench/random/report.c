#include "random/report.h"

#include "check/external_algorithm.h"
#include "check/result_table.h"
#include "draw/picture.h"
#include "util/console.h"
#include "util/number.h"

#include <inttypes.h>

verdict verdict_of(const outcome *outcome) {
    if (outcome->failing_world != 0) {
        return outcome->failure.verdict;
    }
    return outcome->worlds > 0 ? VERDICT_PASS : VERDICT_SKIPPED;
}

table outcome_table(void) {
    return table_create(CHECK_RESULT_COLUMNS
                        ",#worlds,#skipped_worlds,#failing_world,saved_as,note," LAW_COLUMNS);
}

void add_outcome(table *table, const problem *problem, const char *params, const outcome *outcome,
                 const failing_case *found) {
    check_result result = {outcome->candidate, verdict_of(outcome), found->failure.findings,
                           .ran = verdict_of(outcome) != VERDICT_SKIPPED};
    result.findings.checked = outcome->checked;
    add_common_cells(table, "random", params, &result, result.findings.first,
                     result.ran && problem->classify != NULL);
    table_add_count(table, outcome->worlds);
    table_add_count(table, outcome->skipped_worlds);
    add_count_if(table, outcome->failing_world != 0, outcome->failing_world);
    table_add(table, text_string(&found->path));
    table_add(table, outcome->why_skipped);
    result.ran &= outcome->failing_world != 0;
    add_law_cells(table, problem, &result);
}

void write_outcomes(const outcome_list *outcomes, FILE *stream) {
    table shown = table_create("algorithm,verdict,#worlds,#checked,#skipped worlds,first skip");
    for (size_t i = 0; i < outcomes->count; i++) {
        const outcome *row = &outcomes->rows[i];
        table_add(&shown, row->candidate.name);
        table_add(&shown, verdict_name(verdict_of(row)));
        add_grouped_if(&shown, true, row->worlds);
        add_grouped_if(&shown, true, row->checked);
        add_grouped_if(&shown, row->skipped_worlds > 0, row->skipped_worlds);
        table_add(&shown, row->why_skipped);
    }
    write_aligned(&shown, stream);
    table_free(&shown);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void write_summary(const outcome *outcome, const failing_case *found,
                          const scenario *scenario, FILE *stream) {
    text line = {0};
    text_format(&line, "%s went wrong in ", outcome->candidate.name);
    if (outcome->failing_world != 0) {
        text_format(&line, "world %s", format_grouped((int64_t)outcome->failing_world).text);
    } else {
        text_add(&line, "this scenario");
    }
    if (found->repeats) {
        const size_t tiles = scenario->world.tile_count;
        text_format(&line, ", which shrinks to %zu tile%s, %" PRIu64 " object%s and %u tick%s",
                    tiles, plural(tiles), scenario->object_count, plural(scenario->object_count),
                    total_ticks(scenario), plural(total_ticks(scenario)));
    } else if (!was_interrupted() && !found->kept_whole) {
        text_add(&line, ", but not when that world ran alone, so look for state that outlives "
                        "`destroy`, unset memory or a race");
    }
    text_format(&line, ": %s", found->failure.findings.first);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

/* Code that crashed or hung has nothing to show, so then the oracle is drawn alone. */
static void draw(const outcome *outcome, const failing_case *found, const scenario *scenario,
                 FILE *stream) {
    const bool has_answers =
        found->repeats && found->failure.kind == FAILURE_WRONG &&
        prepare_answers(scenario, &outcome->candidate, DEFAULT_PICTURE_SECONDS, &(error){0});
    const picture_request request = {
        .scenario = scenario,
        .candidates = {make_candidate(bb_algorithm_at(scenario->problem->id, 0), 0, 1),
                       outcome->candidate},
        .candidate_count = has_answers ? 2 : 1,
        .frames = 1,
        .every = 1,
        .seconds = DEFAULT_PICTURE_SECONDS};
    error undrawn = {0};
    if (write_picture(&request, stream, &undrawn)) {
        fputc('\n', stream);
    } else {
        say("It cannot be drawn: %s", undrawn.message);
    }
}

void write_failing_case(const problem_table *problems, const outcome *outcome,
                        const failing_case *found, FILE *stream) {
    sweep sweep;
    scenario scenario = {0};
    error refusal = {0};
    clear_progress();
    fputc('\n', stream);
    const char *name = found->path.length > 0 ? text_string(&found->path) : "random";
    if (sweep_parse(&sweep, problems, name, name, &found->yaml, &refusal)) {
        sweep_build(&sweep, 0, &scenario, &refusal);
    }
    write_summary(outcome, found, &scenario, stream);
    fprintf(stream, "\n%s\n", text_string(&found->yaml));
    if (scenario.problem != NULL && !failed(&refusal) && !was_interrupted() && !found->kept_whole) {
        draw(outcome, found, &scenario, stream);
    }

    scenario_free(&scenario);
    sweep_free(&sweep);
}
