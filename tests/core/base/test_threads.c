/* The pool wakes its threads, and each task of a job runs once however they are dealt. */
#include "base/tasks.h"
#include "internal/memory.h"
#include "support/testing.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

typedef struct record {
    uint32_t runs[BB_MAX_TASKS];
    pthread_t runner[BB_MAX_TASKS];
    atomic_uint done;
} record;

static void note_run(void *context, uint32_t task, uint32_t count) {
    (void)count;
    record *seen = context;
    seen->runs[task]++;
    seen->runner[task] = pthread_self();
    atomic_fetch_add(&seen->done, 1);
}

static void assert_each_runs_once(uint32_t count, uint32_t workers) {
    const bb_allocator allocator = bb_default_allocator();
    bb_thread_pool *pool = bb_thread_pool_create(&allocator, workers);
    bb_tasks *tasks = bb_tasks_create(&allocator, count, workers);
    record seen = {0};
    for (uint32_t round = 1; round <= 9; round++) {
        (round % 3 == 1 ? bb_tasks_run : bb_tasks_run_and_balance)(tasks, pool, note_run, &seen);
        for (uint32_t task = 0; task < BB_MAX_TASKS; task++) {
            assert_int_equal(seen.runs[task], task < count ? round : 0);
        }
    }
    bb_release(&allocator, tasks);
    bb_thread_pool_destroy(pool);
}

static void each_task_runs_once(void **state) {
    (void)state;
    for (uint32_t workers = 1; workers <= 4; workers++) {
        assert_each_runs_once(1, workers);
        assert_each_runs_once(7, workers);
        assert_each_runs_once(BB_MAX_TASKS, workers);
    }
}

/* The helper's first task lasts until the caller has taken all that it may. The caller's first
 * lasts until the helper has begun, since there is nothing to take before that. */
static void stall_the_helper(void *context, uint32_t task, uint32_t count) {
    note_run(context, task, count);
    record *seen = context;
    const uint32_t awaited = task == 0 ? 2 : task == count / 2 ? count - 1 : 0;
    while (atomic_load(&seen->done) < awaited) {
        sched_yield();
    }
}

static void a_slow_thread_loses_tasks_for_good(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    bb_thread_pool *pool = bb_thread_pool_create(&allocator, 2);
    bb_tasks *tasks = bb_tasks_create(&allocator, 16, 2);
    record stalled = {0};
    record later = {0};
    bb_tasks_run_and_balance(tasks, pool, stall_the_helper, &stalled);
    bb_tasks_run(tasks, pool, note_run, &later);
    for (uint32_t task = 0; task < 16; task++) {
        const bool by_caller = pthread_equal(stalled.runner[task], pthread_self()) != 0;
        assert_int_equal(by_caller, task != 8 && task != 9);
        assert_true(pthread_equal(stalled.runner[task], later.runner[task]));
    }
    bb_release(&allocator, tasks);
    bb_thread_pool_destroy(pool);
}

/* Each worker in turn takes so long that the others stop polling. */
static void nap_in_turn(void *context, uint32_t worker, uint32_t workers) {
    record *seen = context;
    if (seen->runs[worker] == worker) {
        nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
    }
    note_run(context, worker, workers);
}

static void sleeping_threads_are_woken(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    bb_thread_pool *pool = bb_thread_pool_create(&allocator, 3);
    record seen = {0};
    for (uint32_t round = 1; round <= 4; round++) {
        bb_thread_pool_run(pool, nap_in_turn, &seen);
        assert_int_equal(atomic_load(&seen.done), 3 * round);
    }
    bb_thread_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once),
        cmocka_unit_test(a_slow_thread_loses_tasks_for_good),
        cmocka_unit_test(sleeping_threads_are_woken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
