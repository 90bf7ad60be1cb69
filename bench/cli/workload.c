#include "cli/workload.h"

#include "check/external_algorithm.h"
#include "external/plugin.h"
#include "external/program.h"
#include "external/trace_source.h"
#include "util/child.h"
#include "util/console.h"
#include "util/number.h"
#include "util/table.h"
#include "util/words.h"

#include <math.h>

const option algorithm_options[] = {
    {"--algorithms", "NAME,NAME", "Which algorithms to use; see `beltbench list`.", 'a'},
    PLUGIN_OPTION,
    {"--threads", "N", "Threads for the algorithms that can use them; default 1.", 0},
    {0},
};

const option verdict_options[] = {
    {"--timeout", "SECONDS",
     "The most that one algorithm may spend on one parameter set; default 6. A slower one is "
     "skipped, there and at larger sizes.",
     0},
    {"--strict", NULL,
     "Also exit with 1 when a flawed algorithm errs, or your own code runs out of time or memory.",
     0},
    LAW_OPTIONS,
    {"--shard", "K/N", "Do only part K of N. The algorithms of one parameter set stay together.",
     0},
    {0},
};

const char *option_words(const arguments *arguments, const char *name, arena *arena) {
    char *names = NULL;
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, name) == 0) {
            names = arena_format(arena, "%s %s", names ? names : "", arguments->options[i].value);
        }
    }
    for (char *comma = names; comma != NULL && (comma = strchr(comma, ',')) != NULL;) {
        *comma = ' ';
    }
    return names;
}

static const char *named_algorithms(const arguments *arguments, arena *arena, error *error) {
    const char *names = option_words(arguments, "--algorithms", arena);
    if (names != NULL && word_at(names, 0).text[0] == '\0') {
        fail(error, "`-a` names no algorithm; see `beltbench list`");
    }
    return names;
}

static void read_allowed_laws(workload *workload, const arguments *arguments, error *error) {
    const char *allowed = option_words(arguments, "--allow", &workload->arena);
    workload->tolerance.allowed = allowed;
    if (allowed != NULL && !workload->tolerance.laws) {
        fail(error, "`--allow` goes with `--laws` or `--log`");
    } else if (allowed != NULL && word_at(allowed, 0).text[0] == '\0') {
        fail(error, "`--allow` names no law");
    }
    const char *known = law_names(all_problems(), &workload->arena);
    for (word name; allowed != NULL && !failed(error) && next_word(&allowed, &name);) {
        if (word_index(known, name.text) < 0) {
            fail(error, "there is no law `%.60s`", name.text);
            suggest_word(error, known, name.text);
        }
    }
}

static shard read_shard(const arguments *arguments, error *error) {
    const char *written = option_text(arguments, "--shard");
    const char *slash = written != NULL ? strchr(written, '/') : NULL;
    if (slash == NULL) {
        if (written != NULL) {
            fail(error, "`--shard` needs K/N, such as 1/4, not `%.60s`", written);
        }
        return (shard){0, 1};
    }
    text part = {0};
    text_append(&part, written, (size_t)(slash - written));
    const int64_t count = read_integer(error, (place){0}, "N of --shard", slash + 1, 1, 1000000);
    const int64_t number =
        read_integer(error, (place){0}, "K of --shard", text_string(&part), 1, count);
    text_free(&part);
    return (shard){(size_t)number - 1, (size_t)count};
}

bool add_plugins(const arguments *arguments, arena *arena, error *error) {
    /* A library gets at least a second to load, however short the limit on a row is. */
    const double seconds =
        fmax(1, option_real(arguments, "--timeout", DEFAULT_TIMEOUT_SECONDS, 0.001, 1e6, error));
    for (size_t i = 0; i < arguments->option_count && !failed(error); i++) {
        if (strcmp(arguments->options[i].option->name, "--plugin") == 0) {
            add_plugin(all_problems(), arguments->options[i].value, seconds, arena, error);
        }
    }
    return !failed(error);
}

bool workload_open(workload *workload, const arguments *arguments, error *error) {
    *workload = (struct workload){.catalog.problems = all_problems()};
    workload->algorithms = named_algorithms(arguments, &workload->arena, error);
    workload->threads =
        (uint32_t)option_integer(arguments, "--threads", 1, 1, BB_MAX_THREADS, error);
    workload->timeout = option_real(arguments, "--timeout", 0, 0.001, 1e6, error);
    workload->shard = read_shard(arguments, error);
    const double pixels = option_real(arguments, "--tolerance", 0, 0, BB_MAX_TILE_PIXELS, error);
    workload->tolerance =
        (tolerance){.units = (int64_t)ceil(pixels * BB_UNITS_PER_PIXEL),
                    .laws = has_option(arguments, "--laws") || has_option(arguments, "--log")};
    read_allowed_laws(workload, arguments, error);
    add_plugins(arguments, &workload->arena, error);
    for (size_t i = 0; i < arguments->operand_count && !failed(error); i++) {
        catalog_add(&workload->catalog, arguments->operands[i], error);
    }
    apply_settings(workload, arguments, error);
    for (size_t i = 0; i < workload->catalog.count && !failed(error); i++) {
        workload->set_count += sweep_set_count(&workload->catalog.sweeps[i]);
    }
    return !failed(error);
}

void workload_close(workload *workload) {
    scenario_free(&workload->scenario);
    remove_programs();
    unload_replay();
    clear_externals();
    catalog_free(&workload->catalog);
    arena_free(&workload->arena);
}

typedef struct problem_set {
    const problem *problems[BB_PROBLEM_COUNT];
    size_t count;
} problem_set;

static void include_problem(problem_set *set, const problem *problem) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->problems[i] == problem) {
            return;
        }
    }
    set->problems[set->count++] = problem;
}

const sweep *workload_only_sweep(const workload *workload, error *error) {
    if (workload->catalog.count != 1) {
        fail(error, "this command takes one scenario, but %zu were named", workload->catalog.count);
        return NULL;
    }
    return &workload->catalog.sweeps[0];
}

bool workload_candidates_of(const workload *workload, const problem *problem, const node *listed,
                            candidate_list *candidates, error *error) {
    choose_candidates(problem, listed, workload->algorithms, workload->threads, candidates, error);
    for (size_t i = 0; i < candidates->count; i++) {
        candidates->items[i].tolerance = workload->tolerance;
    }
    return !failed(error);
}

static bool choose_for_scenario(const workload *workload, const scenario *scenario,
                                candidate_list *candidates, error *error) {
    const problem *problem = scenario->problem;
    const node *listed = child(scenario->root, "algorithms");
    workload_candidates_of(workload, problem, listed, candidates, error);
    if (listed == NULL && workload->algorithms == NULL && problem->unsuited_algorithms != NULL) {
        const char *unsuited = problem->unsuited_algorithms(scenario);
        size_t kept = 0;
        for (size_t i = 0; i < candidates->count; i++) {
            candidates->items[kept] = candidates->items[i];
            kept += word_index(unsuited, candidates->items[i].algorithm->name) < 0;
        }
        candidates->count = kept;
    }
    return !failed(error);
}

bool workload_choose_candidates(workload *workload, error *error) {
    const scenario *scenario = &workload->scenario;
    return choose_for_scenario(workload, scenario, &workload->candidates, error) &&
           check_algorithm_names(&scenario->problem, 1, workload->algorithms, error);
}

double workload_timeout(const workload *workload, const scenario *scenario) {
    const double own = scenario->timeout > 0 ? scenario->timeout : DEFAULT_TIMEOUT_SECONDS;
    return workload->timeout > 0 ? workload->timeout : own;
}

bool check_has_ticks(const scenario *scenario, error *error) {
    const node *ticks = child(scenario->root, "ticks");
    return ticks == NULL || scenario->ticks > 0 ||
           fail_at(error, ticks->place, "with no ticks, nothing would be checked");
}

typedef struct walk {
    const workload *workload;
    work_visitor visit; /* NULL to only check */
    void *context;
    problem_set problems;
    size_t done;
} walk;

static void visit_item(const walk *walk, work_item *item, arena *arena, error *error) {
    const scenario *scenario = item->scenario;
    item->timeout = workload_timeout(walk->workload, scenario);
    item->title = arena_format(arena, "%s%s%s", scenario->name, scenario->params[0] ? ", " : "",
                               scenario->params);
    item->status =
        arena_format(arena, "[%zu/%zu] %s", walk->done, walk->workload->set_count, item->title);
    slow_list_move_to(item->slow, item->sweep, item->set);
    if (item->candidates->count > 0) {
        walk->visit(walk->context, item, error);
    } else if (item->set == 0 && walk->workload->set_count > 1) {
        say("%s is left out: it has none of the algorithms named", scenario->name);
    }
}

static void walk_sweep(walk *walk, const sweep *sweep, error *error) {
    slow_list slow = {0};
    candidate_list candidates;
    for (size_t set = 0; set < sweep_set_count(sweep) && !failed(error) && !was_interrupted();
         set++) {
        const shard shard = walk->workload->shard;
        if (walk->visit != NULL && walk->done++ % shard.count != shard.index) {
            continue;
        }
        show_progress("%s %s", walk->visit != NULL ? "Building" : "Checking", sweep->name);
        scenario scenario;
        if (sweep_build(sweep, set, &scenario, error) && check_has_ticks(&scenario, error) &&
            choose_for_scenario(walk->workload, &scenario, &candidates, error)) {
            include_problem(&walk->problems, scenario.problem);
            if (walk->visit != NULL) {
                work_item item = {sweep, set, &scenario, &candidates, .slow = &slow};
                visit_item(walk, &item, &scenario.arena, error);
            }
        }
        scenario_free(&scenario);
    }
    slow_list_free(&slow);
}

static bool walk_all(walk walk, error *error) {
    for (size_t i = 0; i < walk.workload->catalog.count; i++) {
        walk_sweep(&walk, &walk.workload->catalog.sweeps[i], error);
    }
    return !failed(error) && (walk.visit != NULL || was_interrupted() ||
                              check_algorithm_names(walk.problems.problems, walk.problems.count,
                                                    walk.workload->algorithms, error));
}

bool workload_visit(const workload *workload, work_visitor visit, void *context, error *error) {
    /* A single world is not built twice: it may be very large, and its errors come first anyway. */
    const bool check_first =
        workload->set_count > 1 || workload->algorithms != NULL || external_at(0) != NULL;
    return (!check_first || walk_all((walk){.workload = workload}, error)) &&
           walk_all((walk){.workload = workload, .visit = visit, .context = context}, error);
}

bool workload_build_one(workload *workload, error *error) {
    scenario *scenario = &workload->scenario;
    candidate_list *candidates = &workload->candidates;
    const sweep *sweep = workload_only_sweep(workload, error);
    if (sweep == NULL || !sweep_build(sweep, 0, scenario, error) ||
        !workload_choose_candidates(workload, error)) {
        return false;
    }
    if (workload->algorithms == NULL && !keep_only_externals(candidates)) {
        candidates->items[0] = make_candidate(bb_algorithm_at(scenario->problem->id, 0), 0, 1);
        candidates->count = 1;
    }
    if (workload->set_count > 1) {
        say("Using the first of %zu parameter sets, %s; choose another with --set.",
            workload->set_count, scenario->params);
    }
    return true;
}

bool check_single_candidate(const candidate_list *candidates, const char *command_name,
                            error *error) {
    return candidates->count == 1 ||
           fail(error, "`%s` takes one algorithm, but %zu were named; choose with -a", command_name,
                candidates->count);
}

void write_item_heading(const work_item *item, const char *remark, FILE *stream) {
    const scenario *scenario = item->scenario;
    text line = {0};
    clear_progress();
    if (item->set == 0 && scenario->description[0] != '\0') {
        text_format(&line, "== %s: %s", scenario->name, scenario->description);
        write_wrapped(text_string(&line), 0, 3, stream);
        fputc('\n', stream);
        text_clear(&line);
    }
    text_format(&line, "%s: n = %s, m = %s, %s tick%s%s", item->title,
                format_grouped((int64_t)scenario->object_count).text,
                format_grouped((int64_t)scenario->world.tile_count).text,
                format_grouped(scenario->ticks).text, scenario->ticks == 1 ? "" : "s", remark);
    write_wrapped(text_string(&line), 0, 2, stream);
    text_free(&line);
}
