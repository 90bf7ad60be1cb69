/* `validate --trace FILE` and `--exec COMMAND`: answers from a program in any language. */
#ifndef BENCH_FOREIGN_OUTSIDER_H
#define BENCH_FOREIGN_OUTSIDER_H

#include "cli/workload.h"

extern const option outsider_options[]; /* --trace, --exec, --without */

/* Admits `trace` or `exec` to every problem as a guest, if either was asked for. A trace file is
 * read at once, and limits the workload to the one parameter set that it is of. */
bool admit_outsider(workload *workload, const arguments *arguments, error *error);

/* Whether or not one was admitted. */
void dismiss_outsider(void);

#endif
