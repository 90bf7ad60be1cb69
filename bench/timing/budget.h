/* The largest size of a scenario that one algorithm runs within a budget, found by measuring. */
#ifndef BENCH_TIMING_BUDGET_H
#define BENCH_TIMING_BUDGET_H

#include "load/sweep.h"
#include "scenario/candidate.h"
#include "scenario/findings.h"

/* The most that one frame may cost. Either `ns` or `checks` may be 0, for no limit. */
typedef struct budget {
    double ns, checks;
    double probe_seconds; /* the most that building and measuring one size may take */
} budget;

typedef struct measured_size {
    int64_t size; /* the value of the sweep's first varied key; 0 if none fitted */
    uint64_t n, m;
    double ns_per_tick, ns_per_frame, checks_per_tick;
    bool failed;               /* a program crashed or gave a wrong answer, as `obstacle` says */
    bool whole_process;        /* a program was timed without a clock of its own */
    char obstacle[NOTE_BYTES]; /* what ended the search, if the budget did not */
} measured_size;

/* Returns the size that the search starts from. Fails if the sweep has no size that can grow. */
int64_t first_size_of(const sweep *sweep, error *error);

/* Grows the sweep's first varied key. The other varied keys keep their first value. */
measured_size find_largest_size(const sweep *sweep, const candidate *candidate,
                                const budget *budget);

#endif
