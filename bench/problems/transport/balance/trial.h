/* One run of a balancer, with some inputs fed and some outputs drained. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_TRIAL_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_TRIAL_H

#include "problems/transport/balance/terminals.h"

typedef struct trial {
    bool open[2][MAX_TERMINALS];    /* by side: fed, or drained */
    double rates[2][MAX_TERMINALS]; /* steady items a second */
    double resolution;              /* by which a rate may be off, from counting whole items */
} trial;

/* Starts from empty belts, and fills in the rates. */
void run_trial(const balancer *balancer, trial *trial);

#endif
