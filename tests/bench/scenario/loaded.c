#include "bench/scenario/loaded.h"

#include "cli/problems.h"
#include "support/testing.h"

#include <string.h>

void load_yaml_set(loaded *loaded, const char *yaml, const char *const *settings, size_t set) {
    *loaded = (struct loaded){0};
    text source = {0};
    text_add(&source, yaml);
    bool good = sweep_parse(&loaded->sweep, all_problems(), "s", "s.yaml", &source, &loaded->error);
    text_free(&source);
    for (; good && settings != NULL && settings[0] != NULL; settings += 2) {
        const setting next = {.key = settings[0], .value = settings[1], .origin = "--set"};
        good = sweep_apply(&loaded->sweep, &next, &loaded->error);
    }
    if (good) {
        sweep_build(&loaded->sweep, set, &loaded->scenario, &loaded->error);
    }
}

void load_good_yaml(loaded *loaded, const char *yaml) {
    load_yaml_set(loaded, yaml, NULL, 0);
    assert_string_equal(loaded->error.message, "");
}

void unload(loaded *loaded) {
    scenario_free(&loaded->scenario);
    sweep_free(&loaded->sweep);
}

void assert_yaml_refused(const char *yaml, const char *start, const char *cause) {
    loaded result;
    load_yaml_set(&result, yaml, NULL, 0);
    unload(&result);
    if (!starts_with(result.error.message, start) || strstr(result.error.message, cause) == NULL) {
        fail_msg("wanted \"%s ... %s\", got \"%s\" for:\n%s", start, cause, result.error.message,
                 yaml);
    }
}
