#include "cli/validate.h"

#include "external/trace_source.h"
#include "util/words.h"
#include "yaml/text.h"

const option trace_source_options[] = {
    {"--trace", "FILE", "Judge a trace that another program wrote; - is standard input.", 0},
    {"--log", "FILE",
     "Judge the moves that a game printed on this level, by the laws: a CSV with the columns "
     "x,y,w,h,dx,dy,end_x,end_y, in pixels.",
     0},
    {0},
};

static bool open_trace(workload *workload, const char *path, error *error) {
    if (workload->catalog.count != 1 || workload->shard.count != 1) {
        return fail(error, "a trace is of one scenario; use --exec to judge a program on several");
    }
    text bytes = {0};
    if (workload_build_one(workload, error) && read_file(path, MAX_TRACE_BYTES, &bytes, error)) {
        load_replay(&workload->scenario, workload->tolerance, shown_path(path), &bytes, error);
    }
    workload->shard = (shard){0, workload->set_count};
    text_free(&bytes);
    return !failed(error);
}

/* The log takes the place of the scenario's bodies, and of all that is said about them. A scenario
 * does not load without a body, so it is given one that nothing judges or draws. */
static void leave_out_bodies(sweep *sweep, error *error) {
    static const char *const keys[] = {"bodies", "changes", "steer", "churn", "expect"};
    arena *arena = &sweep->arena;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        sweep->root = node_with_key(arena, sweep->root, keys[i], NULL);
        for (size_t j = sweep->vary->count; j > 0; j--) {
            if (starts_with(sweep->vary->children[j - 1]->key, keys[i])) {
                sweep->vary = node_with_child(arena, sweep->vary, j - 1, NULL);
            }
        }
    }
    sweep->root = node_with_key(arena, sweep->root, "bodies",
                                read_yaml_value(arena, "--log", "[{x: 0, y: 0}]", error));
}

static bool check_takes_logs(const sweep *sweep, error *error) {
    const node *name = child(sweep->fixed, "problem");
    name = name != NULL ? name : child(sweep->root, "problem");
    const problem *problem = name != NULL ? find_problem(sweep->problems, name->text) : NULL;
    const node *edits = child(sweep->root, "edits");
    if (problem != NULL && problem->terrain_of == NULL) {
        return fail_at(error, name->place,
                       "a log needs a level with walls to move among, not a %s scenario",
                       bb_problem_name(problem->id));
    }
    return edits == NULL ||
           fail_at(error, edits->key_place, "a log has no ticks, so its level cannot have `edits`");
}

static bool open_level_for_log(workload *workload, const arguments *arguments, error *error) {
    static const char *const rivals[] = {"--trace",  "--exec",  "--algorithms",
                                         "--plugin", "--shard", "--random"};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (has_option(arguments, rivals[i])) {
            return fail(error, "`--log` judges only the log; leave out `%s`", rivals[i]);
        }
    }
    if (workload->catalog.count != 1) {
        return fail(error, "a log is of one level, but %zu were named", workload->catalog.count);
    }
    sweep *level = &workload->catalog.sweeps[0];
    leave_out_bodies(level, error);
    workload->set_count = sweep_set_count(level);
    return check_takes_logs(level, error) && workload_build_one(workload, error) &&
           (workload->scenario.problem->terrain_of != NULL ||
            fail(error, "a log needs a level with walls to move among"));
}

bool add_trace_source(workload *workload, const arguments *arguments, error *error) {
    const char *path = option_text(arguments, "--trace");
    if (has_option(arguments, "--exec") && path != NULL) {
        return fail(error, "`--exec` takes the place of `--trace`; keep one");
    }
    if (!add_programs(workload, arguments, false, error)) {
        return false;
    }
    if (has_option(arguments, "--log")) {
        return open_level_for_log(workload, arguments, error);
    }
    return path == NULL ||
           (add_trace_file_source(&workload->arena, error) && open_trace(workload, path, error));
}
