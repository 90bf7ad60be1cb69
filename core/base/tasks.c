#include "base/tasks.h"

#include "internal/memory.h"

#include <stdatomic.h>

/* Moving a task's data between caches can take longer than running it, so a thread that is only
 * this far behind is left to finish. */
enum {
    TASKS_NEVER_STOLEN = 1
};

/* One thread's tasks, as sets with a bit for each task. */
typedef struct queue {
    char gap[BB_CACHE_GAP];
    _Atomic uint64_t waiting;
    uint64_t assigned;
} queue;

struct bb_tasks {
    bb_job job;
    void *context;
    uint32_t count;
    queue queues[];
};

static uint64_t even_share(uint32_t count, uint32_t worker, uint32_t workers) {
    const size_t begin = bb_share_start(count, worker, workers);
    const size_t length = bb_share_start(count, worker + 1, workers) - begin;
    return length == 0 ? 0 : UINT64_MAX >> (64 - length) << begin;
}

bb_tasks *bb_tasks_create(const bb_allocator *allocator, uint32_t count, uint32_t workers) {
    bb_tasks *tasks =
        bb_allocate(allocator, 1, sizeof *tasks + workers * sizeof(queue) + BB_CACHE_GAP);
    if (tasks == NULL) {
        return NULL;
    }
    tasks->count = count;
    for (uint32_t worker = 0; worker < workers; worker++) {
        atomic_init(&tasks->queues[worker].waiting, 0);
        tasks->queues[worker].assigned = even_share(count, worker, workers);
    }
    return tasks;
}

/* Runs the task and returns its bit, or returns 0 if another thread claimed it first. */
static uint64_t try_task(const bb_tasks *tasks, queue *from, int task) {
    const uint64_t bit = UINT64_C(1) << task;
    if ((atomic_fetch_and(&from->waiting, ~bit) & bit) == 0) {
        return 0;
    }
    tasks->job(tasks->context, (uint32_t)task, tasks->count);
    return bit;
}

/* Steals from the end of another thread's queue, and returns the tasks that it ran. Tasks of this
 * thread's first share go first, so that each thread's tasks stay adjacent. */
static uint64_t steal(const bb_tasks *tasks, queue *other, uint64_t first_share) {
    uint64_t ran = 0;
    for (;;) {
        const uint64_t waiting = atomic_load(&other->waiting);
        if (__builtin_popcountll(waiting) <= TASKS_NEVER_STOLEN) {
            return ran;
        }
        ran |= try_task(tasks, other,
                        (waiting & first_share) != 0 ? __builtin_ctzll(waiting & first_share)
                                                     : 63 - __builtin_clzll(waiting));
    }
}

static void run_own(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    const bb_tasks *tasks = context;
    for (uint64_t left = tasks->queues[worker].assigned; left != 0; left &= left - 1) {
        tasks->job(tasks->context, (uint32_t)__builtin_ctzll(left), tasks->count);
    }
}

static void run_own_then_steal(void *context, uint32_t worker, uint32_t workers) {
    bb_tasks *tasks = context;
    queue *own = &tasks->queues[worker];
    uint64_t ran = 0;
    atomic_store(&own->waiting, own->assigned);
    for (uint64_t waiting = own->assigned; waiting != 0; waiting = atomic_load(&own->waiting)) {
        ran |= try_task(tasks, own, __builtin_ctzll(waiting));
    }
    const uint64_t first_share = even_share(tasks->count, worker, workers);
    for (uint32_t step = 1; step < workers; step++) {
        ran |= steal(tasks, &tasks->queues[(worker + step) % workers], first_share);
    }
    own->assigned = ran;
}

void bb_tasks_run(bb_tasks *tasks, bb_thread_pool *pool, bb_job job, void *context) {
    tasks->job = job;
    tasks->context = context;
    bb_thread_pool_run(pool, run_own, tasks);
}

void bb_tasks_run_and_balance(bb_tasks *tasks, bb_thread_pool *pool, bb_job job, void *context) {
    tasks->job = job;
    tasks->context = context;
    bb_thread_pool_run(pool, run_own_then_steal, tasks);
}
