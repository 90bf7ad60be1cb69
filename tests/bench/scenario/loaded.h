/* A scenario loaded from a string, as the file "s.yaml". */
#ifndef TESTS_BENCH_SCENARIO_LOADED_H
#define TESTS_BENCH_SCENARIO_LOADED_H

#include "load/sweep.h"

typedef struct loaded {
    sweep sweep;
    scenario scenario;
    error error;
} loaded;

/* Builds one parameter set. `settings` are keys and values in turn, ending in NULL; may be NULL. */
void load_yaml_set(loaded *loaded, const char *yaml, const char *const *settings, size_t set);

/* The first set. Fails the test on an error. */
void load_good_yaml(loaded *loaded, const char *yaml);

void unload(loaded *loaded);

/* Fails the test unless loading fails with a message that starts with `start` and holds `cause`. */
void assert_yaml_refused(const char *yaml, const char *start, const char *cause);

#endif
