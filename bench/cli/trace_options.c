#include "cli/validate.h"

#include "external/trace_source.h"
#include "util/words.h"

const option trace_source_options[] = {
    {"--trace", "FILE", "Judge a trace that another program wrote; - is standard input.", 0},
    {"--exec", "COMMAND",
     "Judge a shell command that reads the world as `export` writes it, from standard input or the "
     "file $BELTBENCH_WORLD, and prints its trace.",
     0},
    {"--without", "FEATURE,FEATURE",
     "With --exec: skip worlds that need these features, such as splitters.", 0},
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

static uint32_t read_features(const char *lacking, arena *arena, error *error) {
    const char *names = "";
    for (uint32_t bit = 1; bb_feature_name((bb_feature)bit) != NULL; bit <<= 1) {
        names = arena_format(arena, "%s %s", names, bb_feature_name((bb_feature)bit));
    }
    uint32_t features = UINT32_MAX;
    for (word name; !failed(error) && next_word(&lacking, &name);) {
        const int32_t index = word_index(names, name.text);
        if (index < 0) {
            fail(error, "there is no feature `%.60s`", name.text);
            suggest_word(error, names, name.text);
        } else {
            features &= ~(1U << index);
        }
    }
    return features;
}

bool add_trace_source(workload *workload, const arguments *arguments, error *error) {
    const char *command = option_text(arguments, "--exec");
    const char *path = option_text(arguments, "--trace");
    const char *lacking = option_words(arguments, "--without", &workload->arena);
    if (command != NULL && path != NULL) {
        return fail(error, "`--exec` takes the place of `--trace`; keep one");
    }
    if (command == NULL && lacking != NULL) {
        return fail(error, "`--without` goes with `--exec`");
    }
    if (path != NULL) {
        return add_trace_file_source(&workload->arena, error) && open_trace(workload, path, error);
    }
    const uint32_t features = read_features(lacking, &workload->arena, error);
    return command == NULL ||
           add_command_source(command, features, workload->tolerance, &workload->arena, error);
}
