/* The four questions that are asked of a balancer. docs/flow.md defines them. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_VERDICTS_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_VERDICTS_H

#include "problems/transport/balance/terminals.h"

typedef enum quality {
    OUTPUT_BALANCED,
    INPUT_BALANCED,
    FULL_THROUGHPUT,
    THROUGHPUT_UNLIMITED,
    QUALITY_COUNT,
} quality;

typedef struct balance_verdicts {
    text evidence[QUALITY_COUNT]; /* empty for a yes; for a no, the trial that shows it */
    uint64_t subsets_tried;
    double subsets; /* that there are */
    bool sampled;   /* the last yes rests on only some of them */
} balance_verdicts;

balance_verdicts judge_balancer(const balancer *balancer, uint64_t most_subsets);
void balance_verdicts_free(balance_verdicts *verdicts);

#endif
