/* The pool runs a job once on each worker, and wakes the threads that have gone to sleep. */
#include "base/thread_pool.h"
#include "support/testing.h"

#include <stdatomic.h>
#include <time.h>

typedef struct record {
    uint32_t runs[4];
    atomic_uint done;
} record;

static void note_run(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    record *seen = context;
    seen->runs[worker]++;
    atomic_fetch_add(&seen->done, 1);
}

static void each_worker_runs_once(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    for (uint32_t workers = 1; workers <= 4; workers++) {
        bb_thread_pool *pool = bb_thread_pool_create(&allocator, workers);
        record seen = {0};
        for (uint32_t round = 1; round <= 2000; round++) {
            bb_thread_pool_run(pool, note_run, &seen);
            for (uint32_t worker = 0; worker < LENGTH(seen.runs); worker++) {
                assert_int_equal(seen.runs[worker], worker < workers ? round : 0);
            }
        }
        bb_thread_pool_destroy(pool);
    }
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

static void note_thread(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    atomic_uintptr_t *threads = context;
    static _Thread_local char own;
    atomic_store(&threads[worker], (uintptr_t)&own);
    while (atomic_load(&threads[1]) == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    }
}

/* The caller stays in its own share until the other has begun, so it cannot be the one to run it.
 */
static void a_helper_takes_its_share(void **state) {
    (void)state;
    const bb_allocator allocator = bb_default_allocator();
    bb_thread_pool *pool = bb_thread_pool_create(&allocator, 2);
    for (uint32_t round = 1; round <= 3; round++) {
        atomic_uintptr_t threads[2] = {0, 0};
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        bb_thread_pool_run(pool, note_thread, threads);
        assert_true(atomic_load(&threads[0]) != atomic_load(&threads[1]));
    }
    bb_thread_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_worker_runs_once),
        cmocka_unit_test(sleeping_threads_are_woken),
        cmocka_unit_test(a_helper_takes_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
