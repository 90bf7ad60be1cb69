#include "check/external_algorithm.h"
#include "cli/results.h"
#include "cli/workload.h"
#include "util/console.h"
#include "util/words.h"

#define LIST_NAMES "algorithms generators scenarios"

static const option list_options[] = {PLUGIN_OPTION, {0}};

static void say_missing_peers(const problem *problem) {
    word name;
    for (const char *rest = problem->peer_names; next_word(&rest, &name);) {
        if (!find_candidate(problem, name.text, 1, &(candidate){0})) {
            say("Not in this build: %s %s. Install Chipmunk2D (libchipmunk-dev) and build again.",
                bb_problem_name(problem->id), name.text);
        }
    }
}

static table list_algorithms(error *error) {
    (void)error;
    table rows = table_create("problem,algorithm,promise,summary");
    for (size_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        const bb_algorithm *algorithm = NULL;
        for (size_t j = 0; (algorithm = known_algorithm_at(all_problems()->by_id[i], j)) != NULL;
             j++) {
            if (is_broken_external(algorithm)) {
                continue;
            }
            table_add(&rows, bb_problem_name(algorithm->problem));
            table_add(&rows, algorithm->name);
            table_add(&rows, promise_name(algorithm->promise));
            table_add(&rows, algorithm->summary);
        }
        say_missing_peers(all_problems()->by_id[i]);
    }
    return rows;
}

static table list_generators(error *error) {
    (void)error;
    table rows = table_create("problem,generator,summary");
    for (size_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        for (const generator *next = all_problems()->by_id[i]->generators; next && next->name;
             next++) {
            table_add(&rows, bb_problem_name(all_problems()->by_id[i]->id));
            table_add(&rows, next->name);
            table_format(&rows, "%s (keys: %s)", next->summary, next->keys);
        }
    }
    return rows;
}

static table list_scenarios(error *error) {
    table rows = table_create("scenario,slow,description");
    catalog bundled = {.problems = all_problems()};
    catalog_add_all_bundled(&bundled, error);
    for (size_t i = 0; i < bundled.count; i++) {
        const node *description = child(bundled.sweeps[i].root, "description");
        table_add(&rows, bundled.sweeps[i].name);
        table_add(&rows, sweep_is_slow(&bundled.sweeps[i]) ? "yes" : "");
        table_add(&rows, description != NULL ? description->text : "");
    }
    catalog_free(&bundled);
    return rows;
}

static exit_code write_lists(const arguments *arguments, error *error) {
    static table (*const lists[])(struct error *) = {list_algorithms, list_generators,
                                                     list_scenarios};
    const bool all = arguments->operand_count == 0;
    const int32_t wanted = all ? 0 : word_index(LIST_NAMES, arguments->operands[0]);
    if (wanted < 0) {
        fail(error, "there is no list of `%.60s`", arguments->operands[0]);
        suggest_word(error, LIST_NAMES, arguments->operands[0]);
    }
    results results;
    if (!results_open(&results, arguments, error)) {
        return EXIT_BAD_INPUT;
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(lists); i++) {
        if (i != wanted && !(all && shows_tables(&results))) {
            continue;
        }
        table rows = lists[i](error);
        if (shows_tables(&results)) {
            fputs(i != wanted ? "\n" : "", stdout);
            write_aligned(&rows, stdout);
        }
        if (i == wanted) {
            results_write(&results, &rows, error);
        }
        table_free(&rows);
    }
    return EXIT_FINE;
}

static exit_code run_list(const arguments *arguments, error *error) {
    arena arena = {0};
    add_plugins(arguments, &arena, error);
    exit_code code = failed(error) ? EXIT_BAD_INPUT : write_lists(arguments, error);
    for (size_t i = 0; external_at(i) != NULL && !failed(error); i++) {
        if (external_at(i)->defect != NULL && external_at(i)->algorithm.problem == 0) {
            say("%s: %s", external_at(i)->algorithm.name, external_at(i)->defect);
            code = EXIT_CHECK_FAILED;
        }
    }
    clear_externals();
    arena_free(&arena);
    return code;
}

const command list_command = {
    .name = "list",
    .operands = "[algorithms|generators|scenarios]",
    .most_operands = 1,
    .summary = "List the algorithms, generators and bundled scenarios.",
    .details = "CSV and JSON hold one list: the algorithms, unless another is named.",
    .options = (const option *const[]){list_options, result_options, NULL},
    .examples = "beltbench list\nbeltbench list scenarios --format csv",
    .run = run_list,
};
