#include "cli/workload.h"

#include "external/program.h"
#include "util/words.h"

enum {
    LONGEST_NAME = 63
};

const option program_options[] = {
    {"--exec", "COMMAND",
     "Add a shell command that reads the world as `export` writes it, from standard input or the "
     "file $BELTBENCH_WORLD, and prints its trace. May be repeated.",
     0},
    {"--name", "NAME", "The Nth of these names the Nth --exec; default exec, exec-2 and so on.", 0},
    {"--without", "FEATURE,FEATURE",
     "With --exec: skip worlds that need these features, such as splitters.", 0},
    {"--with", "FEATURE,FEATURE",
     "With --exec: let random worlds and bundled folders use these later features, such as "
     "body-changes.",
     0},
    {0},
};

static uint32_t read_features(const char *listed, arena *arena, error *error) {
    const char *names = "";
    for (uint32_t bit = 1; bb_feature_name((bb_feature)bit) != NULL; bit <<= 1) {
        names = arena_format(arena, "%s %s", names, bb_feature_name((bb_feature)bit));
    }
    uint32_t features = 0;
    for (word name; !failed(error) && next_word(&listed, &name);) {
        const int32_t index = word_index(names, name.text);
        if (index < 0) {
            fail(error, "there is no feature `%.60s`", name.text);
            suggest_word(error, names, name.text);
        } else {
            features |= 1U << index;
        }
    }
    return features;
}

/* Returns NULL if the option was not given that often. */
static const char *nth_value(const arguments *arguments, const char *name, size_t index) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, name) == 0 && index-- == 0) {
            return arguments->options[i].value;
        }
    }
    return NULL;
}

static const char *program_name(const arguments *arguments, size_t index, arena *arena) {
    const char *name = nth_value(arguments, "--name", index);
    if (name != NULL) {
        return name;
    }
    return index == 0 ? "exec" : arena_format(arena, "exec-%zu", index + 1);
}

const char *command_of_program(const arguments *arguments, const char *name) {
    arena arena = {0};
    size_t index = 0;
    while (nth_value(arguments, "--exec", index) != NULL &&
           strcmp(program_name(arguments, index, &arena), name) != 0) {
        index++;
    }
    arena_free(&arena);
    return nth_value(arguments, "--exec", index);
}

static bool check_name(const char *name, error *error) {
    text printable = {0};
    text_add_printable(&printable, name);
    const size_t length = strlen(name);
    if (length == 0 || length > LONGEST_NAME || name[0] == ' ' || name[length - 1] == ' ' ||
        strcmp(text_string(&printable), name) != 0) {
        fail(error, "`--name` needs 1 to %d bytes of text on one line, with no blank at either end",
             LONGEST_NAME);
    } else if (is_known_algorithm(all_problems(), name)) {
        fail(error, "there is already an algorithm `%s`; choose another --name", name);
    }
    text_free(&printable);
    return !failed(error);
}

bool add_programs(workload *workload, const arguments *arguments, bool beside_built_ins,
                  error *error) {
    arena *arena = &workload->arena;
    program_definition next = {.tolerance = workload->tolerance,
                               .beside_built_ins = beside_built_ins};
    for (const option *other = program_options + 1; other->name != NULL; other++) {
        if (has_option(arguments, other->name) && !has_option(arguments, "--exec")) {
            return fail(error, "`%s` goes with `--exec`", other->name);
        }
    }
    next.with = read_features(option_words(arguments, "--with", arena), arena, error);
    next.without = read_features(option_words(arguments, "--without", arena), arena, error);
    if ((next.with & next.without) != 0) {
        return fail(error, "`--with` and `--without` name the same feature");
    }
    size_t count = 0;
    for (; !failed(error) && (next.command = nth_value(arguments, "--exec", count)) != NULL;
         count++) {
        next.name = program_name(arguments, count, arena);
        if (next.command[strspn(next.command, " \t\n")] == '\0') {
            fail(error, "`--exec` needs a command");
        } else if (check_name(next.name, error)) {
            add_program(&next, arena, error);
        }
    }
    if (nth_value(arguments, "--name", count) != NULL) {
        fail(error, "there is a `--name` for each `--exec`, and `%.60s` is one too many",
             nth_value(arguments, "--name", count));
    }
    return !failed(error);
}
