/* `when: {speed: 8}` limits a fact of `expect` to the parameter sets with those values. */
#ifndef BENCH_SCENARIO_WHEN_H
#define BENCH_SCENARIO_WHEN_H

#include "scenario/scenario.h"

/* Sets the scenario's `expect` to the facts that apply to it, each without its `when`. It refuses a
 * `when` that can match nothing, because that fact would never be checked. */
void select_facts(scenario *scenario, error *error);

#endif
