/* An algorithm from outside the program: a plug-in, a trace or a command. Once admitted, it is
 * listed, chosen and judged as a built-in is. */
#ifndef BENCH_JUDGE_GUEST_H
#define BENCH_JUDGE_GUEST_H

#include "base/child.h"
#include "judge/findings.h"
#include "scenario/scenario.h"

#include <beltbench/algorithm.h>

enum {
    MAX_GUESTS = 96
};

typedef struct guest {
    bb_algorithm algorithm;
    const char *defect; /* why it cannot run at all, or NULL */
    bool judged_alone;  /* built-ins take part only if they are named */
    /* Optional: makes `algorithm` callable in this process. It may be called again and again. */
    void (*wake)(struct guest *guest);
    /* Optional: gets its answers to a scenario, before any simulation of it starts. */
    child_result (*prepare)(const scenario *scenario, double seconds);
} guest;

/* The guest must last until dismiss_guests. */
bool admit_guest(guest *guest, error *error);
void dismiss_guests(void);

/* NULL past the last. */
const guest *guest_at(size_t index);

/* NULL for a built-in or a peer. */
const guest *guest_of(const bb_algorithm *algorithm);

static inline bool is_broken_guest(const bb_algorithm *algorithm) {
    return guest_of(algorithm) != NULL && guest_of(algorithm)->defect != NULL;
}

/* Does nothing for a built-in or a peer. */
void wake_algorithm(const bb_algorithm *algorithm);

#endif
