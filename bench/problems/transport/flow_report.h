/* What `flow` prints. */
#ifndef BENCH_PROBLEMS_TRANSPORT_FLOW_REPORT_H
#define BENCH_PROBLEMS_TRANSPORT_FLOW_REPORT_H

#include "problems/transport/gauges.h"
#include "util/table.h"

typedef struct flow_window {
    uint64_t warmup;
    uint32_t ticks;
} flow_window;

table flow_table(void);
void add_flow_rows(table *rows, const scenario *scenario, const gauge_list *list,
                   flow_window window);

/* For people: the first rows, the totals and the bottlenecks. */
void write_flow(const char *title, const scenario *scenario, const gauge_list *list,
                flow_window window, FILE *stream);

#endif
