/* An algorithm's answers as CSV. */
#ifndef BENCH_CHECK_TRACE_H
#define BENCH_CHECK_TRACE_H

#include "scenario/problem.h"

#include <stdio.h>

/* Runs the candidate and writes a header, then one row an answer. */
bool write_trace(const scenario *scenario, const candidate *candidate, FILE *stream, error *error);

#endif
