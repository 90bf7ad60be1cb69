/* Work in a child process, under a deadline that the parent enforces. */
#ifndef BENCH_UTIL_CHILD_H
#define BENCH_UTIL_CHILD_H

#include "util/text.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum child_end {
    CHILD_FINISHED,
    CHILD_TIMED_OUT,
    CHILD_INTERRUPTED,
    CHILD_FAILED, /* it crashed, exited with an error or could not be started */
} child_end;

typedef struct child_result {
    child_end end;
    char reason[160]; /* for CHILD_FAILED, such as "crashed: Segmentation fault" */
    double seconds;   /* that counted towards its limit */
    /* The part of those since it last wrote anything, and how much of that part it slept or waited
     * for input. The second is known only under a limit on own time. */
    double silent_seconds, asleep_seconds;
    double all_asleep_seconds; /* as the last, but since it started */
} child_result;

typedef struct time_limit {
    double seconds;
    /* Only the child's own time counts: its CPU time, and the time in which it sleeps or waits for
     * input. That is the same on a busy machine. Without Linux's /proc, all time counts. */
    bool own_time;
    /* If this is not 0, the child is stopped when it has been silent for this long, and otherwise
     * not until it writes something after `seconds`. */
    double silent_seconds;
} time_limit;

static inline time_limit own_time_limit(double seconds) {
    return (time_limit){.seconds = seconds, .own_time = true};
}

#define UNFINISHED_CHILD "exited before it was done"

/* Returns a CHILD_FAILED result with this reason, cut to fit. */
__attribute__((format(printf, 1, 2))) child_result child_failure(const char *format, ...);

/* Fills `result`, which starts as the parent had it. Nothing else that it changes is kept. */
typedef void (*child_job)(const void *context, void *result);

/* Runs the job in a fork of this process. `result` is updated only if the child finishes. */
child_result run_in_child_within(child_job job, const void *context, void *result,
                                 size_t result_size, time_limit limit);

static inline child_result run_in_child(child_job job, const void *context, void *result,
                                        size_t result_size, double seconds) {
    return run_in_child_within(job, context, result, result_size, (time_limit){.seconds = seconds});
}

/* Runs a job whose result has no fixed size. What it writes to `parent` is added to `output`. */
child_result read_from_child(void (*job)(const void *context, FILE *parent), const void *context,
                             time_limit limit, text *output);

typedef struct program_call {
    const char *const *arguments; /* the program, found on PATH, then its arguments, then NULL */
    const char *directory;        /* to run in, or NULL */
    const char *input_path;       /* its standard input; NULL for none */
    bool capture_errors;          /* standard error joins the output, and is not passed through */
    size_t output_limit;          /* in bytes; 0 for no limit */
    double seconds;
    bool own_time; /* as in a time_limit */
} program_call;

/* Runs another program, with no shell between. Its standard output is added to `output`. */
child_result run_program(const program_call *call, text *output);

/* From now on Ctrl-C and SIGTERM only end the running child and make was_interrupted() true, so
 * that finished work can be saved. */
void catch_interrupts(void);
bool was_interrupted(void);

#endif
