#include "util/stopwatch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static long count_sleeps(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

/* A system call often ends this process's turn on the CPU, so the next lap starts after them. */
static void read_cpu_clock(stopwatch *watch) {
    watch->sleeps = count_sleeps();
    watch->checked_cpu_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    watch->checked_ns = watch->lap_start_ns = now_ns();
}

stopwatch start_stopwatch(bool by_cpu) {
    stopwatch watch = {.by_cpu = by_cpu, .start_thread_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID)};
    read_cpu_clock(&watch);
    watch.start_cpu_ns = watch.checked_cpu_ns;
    return watch;
}

int64_t without_waiting(stopwatch *watch, int64_t lap_ns) {
    const stopwatch before = *watch;
    read_cpu_clock(watch);
    const int64_t waited_ns =
        (before.lap_start_ns - before.checked_ns) - (watch->checked_cpu_ns - before.checked_cpu_ns);
    if (watch->sleeps != before.sleeps || waited_ns <= 0) {
        return lap_ns;
    }
    /* Earlier short laps may have held some of the waiting, so this one could come out negative. */
    return lap_ns > waited_ns ? lap_ns - waited_ns : 0;
}

double with_other_threads(const stopwatch *watch, double timed_ns, double untimed_ns) {
    if (!watch->by_cpu) {
        return timed_ns;
    }
    const int64_t all_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - watch->start_cpu_ns;
    const int64_t own_ns = read_clock_ns(CLOCK_THREAD_CPUTIME_ID) - watch->start_thread_ns;
    return all_ns > own_ns ? fmax(timed_ns, (double)all_ns - untimed_ns) : timed_ns;
}

double empty_lap_ns(void) {
    enum {
        TRIES = 8,
        LAPS = 32,
    };
    stopwatch watch = {0};
    double least = INFINITY;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        int64_t total_ns = 0;
        end_lap(&watch);
        for (int lap = 0; lap < LAPS; lap++) {
            total_ns += end_lap(&watch);
        }
        least = fmin(least, (double)total_ns / LAPS);
    }
    return least;
}

cpu_wait read_cpu_wait(void) {
    cpu_wait found = {NAN, NAN};
    FILE *file = fopen("/proc/self/schedstat", "r");
    if (file == NULL) {
        return found;
    }
    char line[128];
    if (fgets(line, sizeof line, file) != NULL) {
        /* The file's first number is the running time, but it lags behind the clock's. */
        char *rest = line;
        strtod(line, &rest);
        found = (cpu_wait){(double)read_clock_ns(CLOCK_THREAD_CPUTIME_ID), strtod(rest, NULL)};
    }
    fclose(file);
    return found;
}

double waiting_share_since(cpu_wait start) {
    const cpu_wait now = read_cpu_wait();
    const double waiting_ns = now.waiting_ns - start.waiting_ns;
    return waiting_ns / (waiting_ns + now.running_ns - start.running_ns);
}
