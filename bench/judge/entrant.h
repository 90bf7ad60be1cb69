/* An algorithm as the user chose it: `substep-N` enters as substep-4. */
#ifndef BENCH_JUDGE_ENTRANT_H
#define BENCH_JUDGE_ENTRANT_H

#include "scenario/scenario.h"

#include <beltbench/simulation.h>

typedef struct entrant {
    const bb_algorithm *algorithm;
    uint32_t parameter;
    uint32_t threads; /* that it will use */
    char name[80];
} entrant;

/* `parameter` is 0 for the default. */
entrant make_entrant(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads);

/* To add an allocator or a hand-over listener to, before start_simulation. */
bb_options entrant_options(const entrant *entrant);

/* `options` may be NULL for entrant_options. */
bb_status start_simulation(const scenario *scenario, const entrant *entrant,
                           const bb_options *options, bb_simulation **simulation);

static inline const char *promise_name(bb_promise promise) {
    return promise == BB_EXACT ? "exact" : "flawed";
}

#endif
