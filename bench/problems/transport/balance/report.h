/* What `balance` prints. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_REPORT_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_REPORT_H

#include "problems/transport/balance/verdicts.h"
#include "util/table.h"

typedef struct balance_row {
    const char *name; /* of the blueprint, or else of the scenario */
    const balancer *balancer;
    const balance_verdicts *verdicts;
    bool by_lane;
} balance_row;

table balance_table(void);
void add_balance_row(table *rows, const balance_row *row);

/* For people. */
void write_balance(const balance_row *row, FILE *stream);

#endif
