/* An algorithm as the user chose it: `substep-N` enters as substep-4. */
#ifndef BENCH_JUDGE_ENTRANT_H
#define BENCH_JUDGE_ENTRANT_H

#include "scenario/scenario.h"

#include <beltbench/simulation.h>

/* How far its answers may be from the oracle's. All zeros is not at all. */
typedef struct leeway {
    int64_t tolerance; /* in units */
    bool laws;         /* only what any correct design keeps is judged */
} leeway;

static inline bool has_leeway(leeway leeway) {
    return leeway.tolerance > 0 || leeway.laws;
}

typedef struct entrant {
    const bb_algorithm *algorithm;
    uint32_t parameter;
    uint32_t threads; /* that it will use */
    char name[80];
    leeway leeway;
} entrant;

/* `parameter` is 0 for the default. */
entrant make_entrant(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads);

/* The last exact built-in of the problem. */
entrant most_tuned_entrant(bb_problem problem, uint32_t threads);

/* To add an allocator or a hand-over listener to, before start_simulation. */
bb_options entrant_options(const entrant *entrant);

/* `options` may be NULL for entrant_options. */
bb_status start_simulation(const scenario *scenario, const entrant *entrant,
                           const bb_options *options, bb_simulation **simulation);

static inline const char *promise_name(bb_promise promise) {
    return promise == BB_EXACT ? "exact" : "flawed";
}

#endif
