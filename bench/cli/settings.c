#include "cli/workload.h"

#include "util/words.h"
#include "yaml/text.h"

const option scenario_options[] = {
    {"--set", "KEY=VALUE",
     "Change a scenario key, such as bodies.count=500; the value is YAML, and null removes the "
     "key. A varied key takes only this value. May be repeated.",
     0},
    {"--vary", "KEY=A,B,C", "Run with each of these values of a key. May be repeated.", 0},
    {"--ticks", "N", "The same as --set ticks=N.", 0},
    {"--seed", "N", "The same as --set seed=N.", 0},
    {"--blueprint", "LABEL",
     "Which blueprint of a book: its label, or its number from 0. The same as --set "
     "import.blueprint=LABEL.",
     0},
    {0},
};

/* Quotes a label as a YAML value, so that one such as "[item=coal] 4: 4" stays text. */
static const char *as_label(const char *typed, arena *arena) {
    text value = {0};
    node *label = node_scalar(arena, typed, (place){0});
    label->style = STYLE_QUOTED;
    write_yaml_value(&value, label);
    return arena_adopt(arena, value.bytes);
}

/* Returns false for an option that is not a setting. */
static bool as_setting(const given_option *given, arena *arena, setting *setting, error *error) {
    const char *name = given->option->name;
    const char *equals = strchr(given->value, '=');
    setting->origin = arena_format(arena, "%s %.80s", name, given->value);
    if (word_index("--ticks --seed", name) >= 0) {
        setting->key = name + strlen("--");
        setting->value = given->value;
        return true;
    }
    if (strcmp(name, "--blueprint") == 0) {
        setting->key = "import.blueprint";
        setting->value = as_label(given->value, arena);
        return true;
    }
    if (word_index("--set --vary", name) < 0) {
        return false;
    }
    if (equals == NULL) {
        return fail(error, "`%s` needs %s, not `%.80s`", name, given->option->value, given->value);
    }
    const bool varies = strcmp(name, "--vary") == 0;
    setting->key = arena_format(arena, "%s%.*s", varies ? "vary." : "",
                                (int)(equals - given->value), given->value);
    setting->value = varies ? arena_format(arena, "[%s]", equals + 1) : equals + 1;
    return true;
}

void apply_settings(workload *workload, const arguments *arguments, error *error) {
    workload->settings = arena_allocate(&workload->arena, arguments->option_count, sizeof(setting));
    for (size_t i = 0; i < arguments->option_count && !failed(error); i++) {
        setting *next = &workload->settings[workload->setting_count];
        if (as_setting(&arguments->options[i], &workload->arena, next, error)) {
            workload->setting_count++;
            for (size_t j = 0; j < workload->catalog.count && !failed(error); j++) {
                sweep_apply(&workload->catalog.sweeps[j], next, error);
            }
        }
    }
}
