#ifndef BENCH_UTIL_CLOCK_H
#define BENCH_UTIL_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_SECOND 1e9
#define NS_PER_MS 1e6

/* On macOS, CLOCK_MONOTONIC steps by a whole microsecond, which is longer than many ticks. */
#ifdef __APPLE__
#define STEADY_CLOCK CLOCK_UPTIME_RAW
#else
#define STEADY_CLOCK CLOCK_MONOTONIC
#endif

static inline int64_t read_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* From an arbitrary start; never goes back. */
static inline int64_t now_ns(void) {
    return read_clock_ns(STEADY_CLOCK);
}

static inline double seconds_since(int64_t start_ns) {
    return (double)(now_ns() - start_ns) / NS_PER_SECOND;
}

#endif
