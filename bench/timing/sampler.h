/* A way to take one timed sample, in a process of its own. */
#ifndef BENCH_TIMING_SAMPLER_H
#define BENCH_TIMING_SAMPLER_H

#include "check/judge.h"

typedef struct sample {
    bb_status status;
    bool reproduced; /* every run gave the checksum that was checked */
    double ns_per_tick;
    double setup_ns;
    extra_times extras;
} sample;

typedef struct sampler {
    const char *method; /* for the `method` column */
    /* A sample repeats the run until it has timed this long, or has taken five times as long. */
    double target_ns;
    child_result (*take)(const struct sampler *sampler, const scenario *scenario,
                         const check_result *result, uint32_t runs, double seconds, sample *sample);
    /* hyperfine runs these words, which are a `once` command for this scenario and end in NULL. */
    const char *const *once_command;
} sampler;

/* Times the ticks alone, by the monotonic clock. */
sampler clock_sampler(void);

/* Times `once` as a whole process, less the same process with no ticks. */
sampler hyperfine_sampler(const char *const *once_command);

bool check_hyperfine(error *error);

/* Adds a word so that a POSIX shell, and hyperfine, read it back as exactly that word. */
void add_shell_word(text *command, const char *word);

#endif
