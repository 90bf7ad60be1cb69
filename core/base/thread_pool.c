#include "base/thread_pool.h"

#include "internal/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* A tick can be shorter than waking a sleeping thread, so waiters first poll for a while. */
enum {
    POLLS_BEFORE_SLEEP = 100000,
    POLLS_BEFORE_YIELD = 1000,
};

typedef struct helper {
    pthread_t thread;
    bb_thread_pool *pool;
    uint32_t number;
    atomic_uint_fast64_t claimed; /* the last job for which some thread has taken this share */
    char gap[BB_CACHE_GAP];
} helper;

struct bb_thread_pool {
    bb_allocator allocator;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint_fast64_t jobs_posted;
    atomic_uint_fast64_t shares_done;
    atomic_uint sleepers;
    atomic_bool stopping;
    bb_job job;
    void *context;
    uint32_t helper_count;
    helper helpers[];
};

/* An idle helper yields, since it may be keeping the caller off their one CPU. The caller does not:
 * it waits only for shares that have begun, and a yield could cost it a whole time slice. */
static void wait_for(bb_thread_pool *pool, atomic_uint_fast64_t *counter, uint64_t target,
                     bool yields) {
    for (uint32_t poll = 1; poll < POLLS_BEFORE_SLEEP; poll++) {
        if (atomic_load(counter) >= target) {
            return;
        }
        if (yields && poll % POLLS_BEFORE_YIELD == 0) {
            sched_yield();
        }
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(counter) < target) {
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

/* A waiter adds to `sleepers` and then reads the counter, and this does the reverse, so no wake-up
 * is lost. While every waiter is still polling, the lock is never taken. */
static void count_up(bb_thread_pool *pool, atomic_uint_fast64_t *counter) {
    atomic_fetch_add(counter, 1);
    if (atomic_load(&pool->sleepers) > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->changed);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void run_share_if_unclaimed(helper *owner, uint64_t round) {
    bb_thread_pool *pool = owner->pool;
    uint_fast64_t last = round - 1;
    if (atomic_compare_exchange_strong(&owner->claimed, &last, round)) {
        pool->job(pool->context, owner->number, pool->helper_count + 1);
        count_up(pool, &pool->shares_done);
    }
}

static void *serve(void *argument) {
    helper *self = argument;
    bb_thread_pool *pool = self->pool;
    for (uint64_t round = 0;;) {
        wait_for(pool, &pool->jobs_posted, round + 1, true);
        round = atomic_load(&pool->jobs_posted);
        if (atomic_load(&pool->stopping)) {
            return NULL;
        }
        run_share_if_unclaimed(self, round);
    }
}

static bool init_signals(bb_thread_pool *pool) {
    atomic_init(&pool->jobs_posted, 0);
    atomic_init(&pool->shares_done, 0);
    atomic_init(&pool->sleepers, 0);
    atomic_init(&pool->stopping, false);
    if (pthread_mutex_init(&pool->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&pool->changed, NULL) != 0) {
        pthread_mutex_destroy(&pool->lock);
        return false;
    }
    return true;
}

bb_thread_pool *bb_thread_pool_create(const bb_allocator *allocator, uint32_t workers) {
    bb_thread_pool *pool = bb_allocate(allocator, 1, sizeof *pool + workers * sizeof(helper));
    if (pool == NULL || !init_signals(pool)) {
        bb_release(allocator, pool);
        return NULL;
    }
    pool->allocator = *allocator;
    for (uint32_t number = 1; number < workers; number++) {
        helper *next = &pool->helpers[number - 1];
        next->pool = pool;
        next->number = number;
        atomic_init(&next->claimed, 0);
        if (pthread_create(&next->thread, NULL, serve, next) != 0) {
            bb_thread_pool_destroy(pool);
            return NULL;
        }
        pool->helper_count++;
    }
    return pool;
}

void bb_thread_pool_destroy(bb_thread_pool *pool) {
    if (pool == NULL) {
        return;
    }
    atomic_store(&pool->stopping, true);
    count_up(pool, &pool->jobs_posted);
    for (uint32_t i = 0; i < pool->helper_count; i++) {
        pthread_join(pool->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    const bb_allocator allocator = pool->allocator;
    bb_release(&allocator, pool);
}

void bb_thread_pool_run(bb_thread_pool *pool, bb_job job, void *context) {
    if (pool->helper_count == 0) {
        job(context, 0, 1);
        return;
    }
    pool->job = job;
    pool->context = context;
    count_up(pool, &pool->jobs_posted);
    job(context, 0, pool->helper_count + 1);
    /* A helper that has not begun by now has no CPU, so its share is done here. */
    const uint64_t round = atomic_load(&pool->jobs_posted);
    for (uint32_t i = 0; i < pool->helper_count; i++) {
        run_share_if_unclaimed(&pool->helpers[i], round);
    }
    wait_for(pool, &pool->shares_done, round * pool->helper_count, false);
}
