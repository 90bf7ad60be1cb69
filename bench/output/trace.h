/* An algorithm's answers as CSV. */
#ifndef BENCH_OUTPUT_TRACE_H
#define BENCH_OUTPUT_TRACE_H

#include "problems/problem.h"

#include <stdio.h>

/* Runs the entrant and writes a header, then one row an answer. */
bool write_trace(const scenario *scenario, const entrant *entrant, FILE *stream, error *error);

#endif
