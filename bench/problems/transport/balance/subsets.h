/* The choices of k inputs and k outputs: all of them, or a seeded sample if they are too many. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_SUBSETS_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_SUBSETS_H

#include "problems/transport/balance/trial.h"

typedef struct subsets {
    size_t counts[2]; /* of terminals, by side */
    double total;     /* choices that there are */
    uint64_t most;    /* to give */
    uint64_t given;
    size_t size;        /* k */
    uint64_t remaining; /* of this size */
    bool samples_size;
    uint16_t members[2][MAX_TERMINALS]; /* the first `size` of each side are chosen */
    bb_random random;
} subsets;

subsets list_subsets(const balancer *balancer, uint64_t most);

/* Opens the next choice in the trial, smallest first. False after the last. */
bool next_subset(subsets *subsets, trial *trial);

#endif
