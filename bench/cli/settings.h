/* The options that change a scenario: `scenario_options`. */
#ifndef BENCH_CLI_SETTINGS_H
#define BENCH_CLI_SETTINGS_H

#include "cli/workload.h"

/* Fills the workload's `settings`, and applies them to every scenario in its catalog. */
void apply_settings(workload *workload, const arguments *arguments, error *error);

#endif
