/* `validate --faults FILE`: a CSV row for every fault, with its place in the world. */
#ifndef BENCH_DRAW_FAULT_LIST_H
#define BENCH_DRAW_FAULT_LIST_H

#include "check/judge.h"
#include "draw/fault_locator.h"

void write_fault_list_header(FILE *stream);

/* The faults of one algorithm on one parameter set. */
typedef struct fault_list {
    FILE *stream;
    const char *algorithm;
    fault_locator locator;
    uint64_t count;
    text line;
} fault_list;

/* Between these two calls, every fault that this process finds is written to the stream. */
void fault_list_begin(fault_list *list, FILE *stream, const scenario *scenario,
                      const char *algorithm);
void fault_list_end(fault_list *list);

/* Writes the faults behind a verdict, and nothing for a pass. It judges the candidate again, so
 * that the time spent on writing cannot change a verdict. */
bool list_faults(const judge *judge, const check_result *result, FILE *stream, error *error);

#endif
