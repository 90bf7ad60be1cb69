#include "random/report.h"

#include "check/external_algorithm.h"
#include "check/result_table.h"
#include "draw/picture.h"
#include "timing/sampler.h"
#include "util/console.h"
#include "util/number.h"
#include "util/words.h"

#include <inttypes.h>

/* The options that bear on a verdict and are not written into the saved world. */
#define REPLAYED_OPTIONS "--plugin --exec --without --tolerance --laws --threads --timeout --strict"

verdict verdict_of(const standing *standing) {
    if (standing->failing_world != 0) {
        return standing->failure.verdict;
    }
    return standing->worlds > 0 ? VERDICT_PASS : VERDICT_SKIPPED;
}

table standings_table(void) {
    return table_create(CHECK_RESULT_COLUMNS
                        ",#worlds,#skipped_worlds,#failing_world,saved_as,note");
}

void add_standing(table *table, const problem *problem, const char *params,
                  const standing *standing, const specimen *specimen) {
    const bb_algorithm *algorithm = standing->candidate.algorithm;
    const findings *findings = &specimen->failure.findings;
    const bool judged = verdict_of(standing) != VERDICT_SKIPPED;
    const bool classified = judged && problem->classify;
    table_add(table, "random");
    table_add(table, bb_problem_name(algorithm->problem));
    table_add(table, params);
    table_add(table, standing->candidate.name);
    table_add(table, promise_name(algorithm->promise));
    table_add(table, verdict_name(verdict_of(standing)));
    add_count_if(table, judged, standing->checked);
    add_count_if(table, judged, findings->faults);
    table_add(table, findings->first);
    for (size_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        add_count_if(table, classified, findings->kinds[kind]);
    }
    table_add_count(table, standing->worlds);
    table_add_count(table, standing->skipped_worlds);
    add_count_if(table, standing->failing_world != 0, standing->failing_world);
    table_add(table, text_string(&specimen->path));
    table_add(table, standing->why_skipped);
}

void write_standings(const standings *standings, FILE *stream) {
    table shown = table_create("algorithm,verdict,#worlds,#checked,#skipped worlds,first skip");
    for (size_t i = 0; i < standings->count; i++) {
        const standing *row = &standings->rows[i];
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

static void write_replay(const candidate *candidate, const char *path, const arguments *arguments,
                         FILE *stream) {
    text line = {0};
    add_shell_word(&line, arguments->program);
    add_shell_word(&line, "validate");
    add_shell_word(&line, path);
    add_shell_word(&line, "-a");
    add_shell_word(&line, candidate->name);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const given_option *given = &arguments->options[i];
        if (word_index(REPLAYED_OPTIONS, given->option->name) >= 0) {
            add_shell_word(&line, given->option->name);
            if (given->option->value != NULL) {
                add_shell_word(&line, given->value);
            }
        }
    }
    fprintf(stream, "Replay it with: %s\n", text_string(&line));
    text_free(&line);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void write_summary(const standing *standing, const specimen *specimen,
                          const scenario *scenario, FILE *stream) {
    text line = {0};
    text_format(&line, "%s went wrong in world %s", standing->candidate.name,
                format_grouped((int64_t)standing->failing_world).text);
    if (specimen->repeats) {
        const size_t tiles = scenario->world.tile_count;
        text_format(&line, ", which shrinks to %zu tile%s, %" PRIu64 " object%s and %u tick%s",
                    tiles, plural(tiles), scenario->object_count, plural(scenario->object_count),
                    total_ticks(scenario), plural(total_ticks(scenario)));
    } else if (!was_interrupted()) {
        text_add(&line, ", but not when that world ran alone, so look for state that outlives "
                        "`destroy`, unset memory or a race");
    }
    text_format(&line, ": %s", specimen->failure.findings.first);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}

/* Code that crashed or hung has nothing to show, so then the oracle is drawn alone. */
static void draw(const standing *standing, const specimen *specimen, const scenario *scenario,
                 FILE *stream) {
    const external_algorithm *external = external_of(standing->candidate.algorithm);
    const bool has_answers =
        specimen->repeats && specimen->failure.kind == FAILURE_WRONG &&
        (external == NULL || external->prepare == NULL ||
         external->prepare(scenario, DEFAULT_PICTURE_SECONDS).end == CHILD_FINISHED);
    const picture_request request = {
        .scenario = scenario,
        .candidates = {make_candidate(bb_algorithm_at(scenario->problem->id, 0), 0, 1),
                       standing->candidate},
        .candidate_count = has_answers ? 2 : 1,
        /* With tolerance, earlier differences were no faults. */
        .has_tick = has_answers && has_tolerance(standing->candidate.tolerance),
        .tick = specimen->failure.findings.first_tick,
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

void write_specimen(const problem_table *problems, const standing *standing,
                    const specimen *specimen, const arguments *arguments, FILE *stream) {
    sweep sweep;
    scenario scenario = {0};
    error refusal = {0};
    clear_progress();
    fputc('\n', stream);
    const char *name = specimen->path.length > 0 ? text_string(&specimen->path) : "random";
    if (sweep_parse(&sweep, problems, name, name, &specimen->yaml, &refusal)) {
        sweep_build(&sweep, 0, &scenario, &refusal);
    }
    write_summary(standing, specimen, &scenario, stream);
    fprintf(stream, "\n%s\n", text_string(&specimen->yaml));
    if (scenario.problem != NULL && !failed(&refusal) && !was_interrupted()) {
        draw(standing, specimen, &scenario, stream);
    }
    if (specimen->path.length > 0) {
        write_replay(&standing->candidate, text_string(&specimen->path), arguments, stream);
    }
    scenario_free(&scenario);
    sweep_free(&sweep);
}
