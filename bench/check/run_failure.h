/* Verdicts on algorithms that did not give all their answers. run_failure.c also defines
 * accept_run. */
#ifndef BENCH_CHECK_RUN_FAILURE_H
#define BENCH_CHECK_RUN_FAILURE_H

#include "check/judge.h"

/* Sets the verdict and the note, and returns false. */
__attribute__((format(printf, 3, 4))) bool set_verdict(check_result *result, verdict verdict,
                                                       const char *format, ...);

/* Gets an external algorithm ready. If the candidate cannot be judged, the check result says why.
 */
bool can_take_part(const judge *judge, check_result *result);

#endif
