#include "util/child.h"

#include "util/clock.h"
#include "util/process_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    EXIT_NOT_STARTED = 127, /* as shells have it */
    LONGEST_POLL_MS = 100,  /* bounds the wait for a signal that came just before the poll */
};

#define SECONDS_BETWEEN_SAMPLES 0.037 /* out of step with code that sleeps a round time */
#define LONGEST_SAMPLE_SECONDS 0.5    /* a longer gap means that this process was stopped */

typedef struct time_used {
    double counted, asleep; /* in seconds */
} time_used;

typedef struct child {
    pid_t process; /* 0 within the child itself, -1 if there is none */
    int pipe;      /* this side's end */
    time_limit limit;
    int64_t started_ns, sampled_ns;
    time_used used, at_last_output;
} child;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool was_interrupted(void) {
    return interrupted != 0;
}

child_result child_failure(const char *format, ...) {
    child_result result = {.end = CHILD_FAILED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.reason, sizeof result.reason, format, arguments);
    va_end(arguments);
    return result;
}

/* The child leads a process group, so that ending it also ends whatever it started. */
static child start_child(time_limit limit) {
    int ends[2];
    if (pipe(ends) != 0) {
        return (child){.process = -1};
    }
    fflush(NULL);
    const pid_t process = fork();
    if (process < 0) {
        close(ends[0]);
        close(ends[1]);
        return (child){.process = -1};
    }
    setpgid(process, process);
    if (process == 0) {
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
        signal(SIGTTOU, SIG_IGN);
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    }
    close(ends[process == 0 ? 0 : 1]);
    const int64_t now = now_ns();
    return (child){process, ends[process == 0 ? 1 : 0], limit, now, .sampled_ns = now};
}

static void count_time(child *child) {
    const double elapsed = seconds_since(child->started_ns);
    const double unsampled = seconds_since(child->sampled_ns);
    if (!child->limit.own_time) {
        child->used.counted = elapsed;
    } else if (unsampled >= SECONDS_BETWEEN_SAMPLES) {
        const tree_usage usage = read_tree_usage(child->process);
        child->sampled_ns = now_ns();
        if (usage.known && !usage.runnable) {
            child->used.asleep += fmin(unsampled, LONGEST_SAMPLE_SECONDS);
        }
        /* Several threads use CPU time faster than the clock runs. */
        const double own = fmin(elapsed, usage.cpu_seconds + child->used.asleep);
        child->used.counted = fmax(child->used.counted, usage.known ? own : elapsed);
    }
}

static bool is_over_limit(const child *child) {
    const time_limit *limit = &child->limit;
    if (limit->silent_seconds == 0) {
        return child->used.counted > limit->seconds;
    }
    return child->at_last_output.counted > limit->seconds ||
           child->used.counted - child->at_last_output.counted > limit->silent_seconds;
}

/* Returns CHILD_FINISHED while there is no reason to give up on the child. */
static child_end reason_to_stop(child *child) {
    if (was_interrupted()) {
        return CHILD_INTERRUPTED;
    }
    count_time(child);
    return is_over_limit(child) ? CHILD_TIMED_OUT : CHILD_FINISHED;
}

/* Samples keep their own pace. If output set it, they would always find the child awake. */
static double seconds_to_wait(const child *child) {
    return child->limit.own_time
               ? SECONDS_BETWEEN_SAMPLES - seconds_since(child->sampled_ns)
               : child->limit.seconds + child->limit.silent_seconds - child->used.counted;
}

static child_result read_until_closed(child *child, size_t limit, text *output) {
    char chunk[1 << 16];
    while (reason_to_stop(child) == CHILD_FINISHED) {
        struct pollfd readable = {.fd = child->pipe, .events = POLLIN};
        if (poll(&readable, 1,
                 (int)ceil(fmax(1, fmin(seconds_to_wait(child) * 1000, LONGEST_POLL_MS)))) <= 0) {
            continue;
        }
        const ssize_t got = read(child->pipe, chunk, sizeof chunk);
        if (got <= 0) {
            return (child_result){.end = CHILD_FINISHED};
        }
        count_time(child);
        child->at_last_output = child->used;
        text_append(output, chunk, (size_t)got);
        if (limit > 0 && output->length > limit) {
            return child_failure("wrote more than the limit on its output");
        }
    }
    return (child_result){.end = reason_to_stop(child)};
}

static child_result result_of_status(int status) {
    if (WIFSIGNALED(status)) {
        return WTERMSIG(status) == SIGKILL
                   ? child_failure("was killed, perhaps for lack of memory")
                   : child_failure("crashed: %s", strsignal(WTERMSIG(status)));
    }
    if (WEXITSTATUS(status) == EXIT_NOT_STARTED) {
        return child_failure("could not be started; is it installed?");
    }
    return WEXITSTATUS(status) == 0 ? (child_result){.end = CHILD_FINISHED}
                                    : child_failure("exited with code %d", WEXITSTATUS(status));
}

static child_result wait_for_child(child *child, size_t output_limit, text *output) {
    child_result result = read_until_closed(child, output_limit, output);
    close(child->pipe);
    int status = 0;
    /* A child can close its pipe and still hang. */
    while (result.end == CHILD_FINISHED) {
        if (waitpid(child->process, &status, WNOHANG) != 0) {
            return result_of_status(status);
        }
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
        result.end = reason_to_stop(child);
    }
    kill_process_tree(child->process);
    waitpid(child->process, &status, 0);
    return result;
}

static child_result finish_child(child *child, size_t output_limit, text *output) {
    if (child->process < 0) {
        return child_failure("could not be started: %s", strerror(errno));
    }
    child_result result = wait_for_child(child, output_limit, output);
    result.seconds = child->used.counted;
    result.all_asleep_seconds = child->used.asleep;
    result.silent_seconds = child->used.counted - child->at_last_output.counted;
    result.asleep_seconds = child->used.asleep - child->at_last_output.asleep;
    return result;
}

child_result read_from_child(void (*job)(const void *context, FILE *parent), const void *context,
                             time_limit limit, text *output) {
    child child = start_child(limit);
    if (child.process == 0) {
        /* Standard output holds results, which a plug-in's stray printing must not join. */
        dup2(STDERR_FILENO, STDOUT_FILENO);
        FILE *parent = fdopen(child.pipe, "wb");
        if (parent == NULL) {
            _Exit(EXIT_FAILURE);
        }
        job(context, parent);
        fflush(stdout);
        _Exit(!ferror(parent) && fclose(parent) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return finish_child(&child, 0, output);
}

typedef struct sized_job {
    child_job job;
    const void *context;
    void *result;
    size_t result_size;
} sized_job;

static void run_sized_job(const void *context, FILE *parent) {
    const sized_job *self = context;
    self->job(self->context, self->result);
    fwrite(self->result, 1, self->result_size, parent);
}

child_result run_in_child_within(child_job job, const void *context, void *result,
                                 size_t result_size, time_limit limit) {
    text received = {0};
    child_result outcome = read_from_child(
        run_sized_job, &(sized_job){job, context, result, result_size}, limit, &received);
    if (outcome.end == CHILD_FINISHED && received.length != result_size) {
        outcome = child_failure(UNFINISHED_CHILD);
    } else if (outcome.end == CHILD_FINISHED) {
        memcpy(result, text_string(&received), result_size);
    }
    text_free(&received);
    return outcome;
}

static _Noreturn void become_program(const program_call *call, int output) {
    const int input = open(call->input_path != NULL ? call->input_path : "/dev/null", O_RDONLY);
    if (input >= 0 && (call->directory == NULL || chdir(call->directory) == 0)) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        if (call->capture_errors) {
            dup2(output, STDERR_FILENO);
        }
        close(output);
        execvp(call->arguments[0], (char *const *)call->arguments);
    }
    _Exit(EXIT_NOT_STARTED);
}

child_result run_program(const program_call *call, text *output) {
    child child = start_child((time_limit){.seconds = call->seconds, .own_time = call->own_time});
    if (child.process == 0) {
        become_program(call, child.pipe);
    }
    return finish_child(&child, call->output_limit, output);
}
