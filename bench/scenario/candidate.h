/* An algorithm as the user chose it: `substep-N` enters as substep-4. */
#ifndef BENCH_SCENARIO_CANDIDATE_H
#define BENCH_SCENARIO_CANDIDATE_H

#include "scenario/scenario.h"

#include <beltbench/simulation.h>

/* How far its answers may be from the oracle's. All zeros is not at all. */
typedef struct tolerance {
    int64_t units;
    bool laws; /* only what any correct design keeps is judged */
} tolerance;

static inline bool has_tolerance(tolerance tolerance) {
    return tolerance.units > 0 || tolerance.laws;
}

typedef struct candidate {
    const bb_algorithm *algorithm;
    uint32_t parameter;
    uint32_t threads; /* that it will use */
    char name[80];
    tolerance tolerance;
    /* Optional: makes an algorithm from outside the program callable in this process. */
    void (*load)(const bb_algorithm *algorithm);
} candidate;

/* `parameter` is 0 for the default. */
candidate make_candidate(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads);

/* The last exact built-in of the problem. */
candidate most_tuned_candidate(bb_problem problem, uint32_t threads);

/* To add an allocator or a hand-over listener to, before start_simulation. */
bb_options candidate_options(const candidate *candidate);

/* `options` may be NULL for candidate_options. */
bb_status start_simulation(const scenario *scenario, const candidate *candidate,
                           const bb_options *options, bb_simulation **simulation);

static inline const char *promise_name(bb_promise promise) {
    return promise == BB_EXACT ? "exact" : "flawed";
}

/* Fails if the scenario needs a feature that the candidate lacks. */
bool check_supported(const scenario *scenario, const candidate *candidate, error *error);

#endif
