/* Counts the instructions of a scenario's frames, by running `once` under valgrind. */
#ifndef BENCH_TIMING_INSTRUCTIONS_H
#define BENCH_TIMING_INSTRUCTIONS_H

#include "check/judge.h"

bool check_valgrind(error *error);

/* Returns the instructions a frame. The frames must read the answers that `frame_digest` sums up,
 * or the result fails. Without a count it returns not-a-number, and the result's note says why. */
double count_instructions(const judge *judge, const char *const *once_command, check_result *result,
                          uint64_t frame_digest);

#endif
