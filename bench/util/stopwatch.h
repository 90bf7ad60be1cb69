/* Times laps by the monotonic clock, and can leave out the time spent waiting for a CPU.
 *
 * The CPU clock is a system call, which costs more than many frames, so it is read only after a lap
 * that is long enough to hold a wait. A lap in which the process slept is counted whole. */
#ifndef BENCH_UTIL_STOPWATCH_H
#define BENCH_UTIL_STOPWATCH_H

#include "util/clock.h"

#include <stdbool.h>

enum {
    SHORTEST_WAIT_NS = 50000
};

typedef struct stopwatch {
    bool by_cpu;
    int64_t lap_start_ns;
    int64_t checked_ns, checked_cpu_ns; /* both clocks, after the last long lap */
    long sleeps;                        /* how often the process had slept by then */
    int64_t start_cpu_ns, start_thread_ns;
} stopwatch;

/* Without `by_cpu`, every lap is counted whole, as work on several threads must be. */
stopwatch start_stopwatch(bool by_cpu);

/* Only end_lap calls this. */
int64_t without_waiting(stopwatch *watch, int64_t lap_ns);

/* Returns the nanoseconds of the lap that ends now, and starts the next. */
static inline int64_t end_lap(stopwatch *watch) {
    const int64_t now = now_ns();
    const int64_t lap_ns = now - watch->lap_start_ns;
    watch->lap_start_ns = now;
    return lap_ns > SHORTEST_WAIT_NS && watch->by_cpu ? without_waiting(watch, lap_ns) : lap_ns;
}

/* Takes the sums of the laps that count and of the rest, and returns the first. If the watch goes
 * by CPU time and other threads have worked since its start, their work is included. */
double with_other_threads(const stopwatch *watch, double timed_ns, double untimed_ns);

/* Returns the nanoseconds of a lap with nothing in it. */
double empty_lap_ns(void);

/* How long this thread has run, and has been ready to run with no CPU free. */
typedef struct cpu_wait {
    double running_ns, waiting_ns;
} cpu_wait;

/* Both are not-a-number on a system other than Linux. */
cpu_wait read_cpu_wait(void);

/* Returns the waiting as a share of the running and waiting since `start`. */
double waiting_share_since(cpu_wait start);

#endif
