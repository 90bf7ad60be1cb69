/* The options with which `validate` judges the answers of a program in any language. */
#ifndef BENCH_CLI_TRACE_OPTIONS_H
#define BENCH_CLI_TRACE_OPTIONS_H

#include "cli/workload.h"
#include "external/trace_source.h"

extern const option trace_source_options[]; /* --trace, --exec, --without */

/* Adds the source that the options ask for, if any. A trace file is read at once, and limits the
 * workload to the one parameter set that it covers. */
bool add_trace_source(workload *workload, const arguments *arguments, error *error);

#endif
