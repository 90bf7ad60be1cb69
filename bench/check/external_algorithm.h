/* An algorithm from outside the program: a plug-in, a trace or a command. Once it is added, it is
 * listed, chosen and judged as a built-in is. */
#ifndef BENCH_CHECK_EXTERNAL_ALGORITHM_H
#define BENCH_CHECK_EXTERNAL_ALGORITHM_H

#include "scenario/candidate.h"
#include "scenario/findings.h"
#include "scenario/scenario.h"
#include "util/child.h"

#include <beltbench/algorithm.h>

enum {
    MAX_EXTERNALS = 768 /* a program counts once for each problem */
};

typedef struct external_algorithm {
    bb_algorithm algorithm;
    const char *defect; /* why it cannot run at all, or NULL */
    bool judged_alone;  /* built-ins take part only if they are named */
    bool is_trace;      /* it has given every tick's answers, so all of them are compared */
    /* Features that it has neither claimed nor refused. It gets them only in a scenario that the
     * user chose, and not in random worlds or a bundled folder. */
    uint32_t unclaimed;
    /* Optional: the features that a program has so far said it lacks. `prepare` may add some, and
     * then has no answers. */
    const uint32_t *declined;
    /* Optional: makes `algorithm` callable in this process. It may be called again and again. */
    void (*load)(struct external_algorithm *external);
    /* Optional: gets its answers to a scenario, before any simulation of it starts. */
    child_result (*prepare)(const struct external_algorithm *external, const scenario *scenario,
                            double seconds);
} external_algorithm;

/* The external algorithm must last until clear_externals. */
bool add_external(external_algorithm *external, error *error);
void clear_externals(void);

/* Returns NULL past the last. */
const external_algorithm *external_at(size_t index);

/* Returns NULL for a built-in or a peer. */
external_algorithm *external_of(const bb_algorithm *algorithm);

static inline bool is_broken_external(const bb_algorithm *algorithm) {
    return external_of(algorithm) != NULL && external_of(algorithm)->defect != NULL;
}

static inline bool is_trace(const bb_algorithm *algorithm) {
    return external_of(algorithm) != NULL && external_of(algorithm)->is_trace;
}

static inline bool is_program(const bb_algorithm *algorithm) {
    return external_of(algorithm) != NULL && external_of(algorithm)->prepare != NULL;
}

/* Returns the features of the scenario that the algorithm is known to lack. */
uint32_t lacking_features(const scenario *scenario, const bb_algorithm *algorithm);

/* Runs a program on the scenario, for a caller that wants its answers and no verdict. It does
 * nothing for any other candidate. */
bool prepare_answers(const scenario *scenario, const candidate *candidate, double seconds,
                     error *error);

/* Does nothing for a built-in or a peer. */
void load_algorithm(const bb_algorithm *algorithm);

#endif
