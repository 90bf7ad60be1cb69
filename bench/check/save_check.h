/* Judging saves. The reference saves midway through its run, and a candidate must write the same
 * bytes there, and have the recorded future after it loads them. */
#ifndef BENCH_CHECK_SAVE_CHECK_H
#define BENCH_CHECK_SAVE_CHECK_H

#include "check/judge.h"

/* Returns the tick after which to save, or 0 if the world is too large for that under the rules. */
uint32_t choose_save_tick(const scenario *scenario, judge_rules rules);

/* Returns whether the reference has saved, and the candidate promises to do the same. */
bool is_asked_to_save(const judge *judge, const candidate *candidate);

/* Adds the faults of a candidate that has passed the other checks. */
bb_status check_saving(const judge *judge, const candidate *candidate, findings *findings);

#endif
