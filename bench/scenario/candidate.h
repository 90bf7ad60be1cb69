/* A candidate is an algorithm as the user chose it. For example, `substep-N` becomes substep-4. */
#ifndef BENCH_SCENARIO_CANDIDATE_H
#define BENCH_SCENARIO_CANDIDATE_H

#include "scenario/scenario.h"

#include <beltbench/simulation.h>

/* How far answers may be from the oracle's. With all zeros, they must be equal. */
typedef struct tolerance {
    int64_t units;
    bool laws;           /* only what any correct design keeps is judged */
    const char *allowed; /* a word list of the laws that are waived, or NULL */
} tolerance;

static inline bool has_tolerance(tolerance tolerance) {
    return tolerance.units > 0 || tolerance.laws;
}

typedef struct candidate {
    const bb_algorithm *algorithm;
    uint32_t parameter;
    uint32_t threads; /* how many it will use */
    char name[80];
    tolerance tolerance;
    /* Optional: makes an algorithm from outside the program callable in this process. */
    void (*load)(const bb_algorithm *algorithm);
} candidate;

/* `parameter` is 0 for the default. */
candidate make_candidate(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads);

/* Returns the problem's last exact built-in algorithm. */
candidate most_tuned_candidate(bb_problem problem, uint32_t threads);

/* Returns the options to start with, so that a caller can add an allocator or a listener. */
bb_options candidate_options(const candidate *candidate);

/* `options` may be NULL for candidate_options. */
bb_status start_simulation(const scenario *scenario, const candidate *candidate,
                           const bb_options *options, bb_simulation **simulation);

static inline const char *promise_name(bb_promise promise) {
    return promise == BB_EXACT ? "exact" : "flawed";
}

static inline bool lacks_calls(const scenario *scenario, const candidate *candidate) {
    return scenario->calls.count > 0 && !takes_calls(candidate->algorithm);
}

/* Fails if the scenario needs a feature or calls that the candidate lacks. */
bool check_supported(const scenario *scenario, const candidate *candidate, error *error);

#endif
