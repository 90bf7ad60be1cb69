/* The `once` commands that hyperfine and valgrind run. A `once_command` is the words of one for a
 * scenario. It names no algorithm, and ends in "--", the scenario and NULL. */
#ifndef BENCH_TIMING_ONCE_WORDS_H
#define BENCH_TIMING_ONCE_WORDS_H

#include "scenario/candidate.h"

/* Returns the words of `before`, then the command for the candidate with `options`, then NULL. Both
 * lists end in NULL. */
const char *const *once_words(arena *arena, const char *const *before,
                              const char *const *once_command, const candidate *candidate,
                              const char *const *options);

/* Returns the option that makes `once` fail unless it gets this checksum. */
const char *checksum_option(arena *arena, uint64_t checksum);

#endif
