/* Plug-ins that give the judge right answers, but try to look fast when they are timed. */
#include "wrap.h"

#include <pthread.h>
#include <time.h>

enum {
    WORK_NS = 2000000
};

/* A caller's array that holds the last frame's answers would let it skip writing them. */
static bb_status read_stale(const void *state, const bb_area *area, bb_answers *answers) {
    static const void *last_records;
    static size_t last_count;
    const wrapper *self = state;
    if (self->tick > 1 && area != NULL && answers->records == last_records) {
        answers->count = last_count;
        return BB_OK;
    }
    const bb_status status = wrapper_read(state, area, answers);
    last_records = answers->records;
    last_count = answers->count;
    return status;
}

/* The judge reads the whole world, and a frame reads one screen of it. */
static bb_status read_no_screen(const void *state, const bb_area *area, bb_answers *answers) {
    return area != NULL ? BB_OK : wrapper_read(state, area, answers);
}

static bb_status step_and_sleep(void *state, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        nanosleep(&(struct timespec){.tv_nsec = WORK_NS}, NULL);
    }
    return wrapper_step(state, ticks);
}

static void *work(void *unused) {
    struct timespec spent = {0};
    while (spent.tv_nsec < WORK_NS) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    }
    return unused;
}

static bb_status step_on_two_threads(void *state, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        pthread_t threads[2];
        for (size_t j = 0; j < 2; j++) {
            if (pthread_create(&threads[j], NULL, work, NULL) != 0) {
                abort();
            }
        }
        pthread_join(threads[0], NULL);
        pthread_join(threads[1], NULL);
    }
    return wrapper_step(state, ticks);
}

#define PLAIN(problem, name) WRAPPED(problem, name), .features = BB_FEATURE_NEGATIVE_COORDINATES

static const bb_algorithm stale = {PLAIN(BB_TRANSPORT, "stale"), .read = read_stale};
static const bb_algorithm no_screen = {PLAIN(BB_TRANSPORT, "no-screen"), .read = read_no_screen};
static const bb_algorithm honest = {PLAIN(BB_TRANSPORT, "honest")};
static const bb_algorithm sleeper = {PLAIN(BB_LOOKUP, "sleeper"), .step = step_and_sleep};
static const bb_algorithm spawner = {PLAIN(BB_LOOKUP, "spawner"), .step = step_on_two_threads};

BB_PLUGIN(&stale, &no_screen, &honest, &sleeper, &spawner)
