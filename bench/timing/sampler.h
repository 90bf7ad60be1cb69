/* A way to take one timed sample, in a process of its own. */
#ifndef BENCH_TIMING_SAMPLER_H
#define BENCH_TIMING_SAMPLER_H

#include "check/judge.h"

/* A figure that a sampler does not take is not-a-number. */
typedef struct sample {
    bb_status status;
    bool reproduced;       /* every run gave the checksum that was checked, and the same frames */
    uint64_t frame_digest; /* see check/frames.h; 0 if the sampler has none to be checked */
    double ns_per_tick, ns_per_frame, worst_frame_ns;
    double setup_ns;
    double waiting_share; /* of its time, in which it waited for a CPU */
    extra_times extras;
    /* These two are for the sampler itself, which gets them back in the next request. */
    bool ticks_from_frames;
    uint32_t frame_runs;
} sample;

sample empty_sample(void);

typedef struct sample_request {
    const scenario *scenario;
    const check_result *result;
    const sample *previous; /* of this candidate, or NULL */
    double run_seconds;     /* the longest that one run may take */
    double seconds;         /* for the whole sample */
} sample_request;

typedef struct sampler {
    const char *method; /* for the `method` column */
    child_result (*take)(const struct sampler *sampler, const sample_request *request,
                         sample *sample);
    const char *const *once_command; /* see timing/once_words.h */
} sampler;

/* Returns how often to repeat a run that timed `timed_ns` of its `whole_ns`, so that a sample times
 * `target_ns`. It is less often if the sample would take five times as long. */
uint32_t runs_for_target(const sample_request *request, double target_ns, double timed_ns,
                         double whole_ns);

/* Times the ticks and the frames alone, from within the process. */
sampler clock_sampler(void);

/* Times `once` as a whole process, less the same process with no ticks. */
sampler hyperfine_sampler(const char *const *once_command);

/* Takes a sample of a program, for which it stands in for any sampler. It fails unless the last
 * tick's rows are the answers of the result's `batch_run`. */
child_result sample_program(const sample_request *request, sample *sample);

#define WHOLE_PROCESS_NOTE "timed as a whole process, so printing is included"

/* These give the `method` and the `note` of a program, as of its last sample. */
const char *program_method(const bb_algorithm *algorithm);
const char *program_note(const bb_algorithm *algorithm, const scenario *scenario);

bool check_hyperfine(error *error);

/* Adds a word so that a POSIX shell, and hyperfine, read it back as exactly that word. */
void add_shell_word(text *command, const char *word);

#endif
