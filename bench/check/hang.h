/* Tells code that hangs from code that is only slow, once it has run out of time. */
#ifndef BENCH_CHECK_HANG_H
#define BENCH_CHECK_HANG_H

#include "check/judge.h"

/* Runs the candidate again for a moment. Returns the seconds for which one call did not return, if
 * that is far beyond what the oracle needs; otherwise 0, as for any world too large for the oracle.
 */
double seconds_of_hang(const judge *judge, const candidate *candidate);

/* Returns whether the time limit was so generous that a command which overran it must have hung. */
bool had_ample_time(const judge *judge);

#endif
