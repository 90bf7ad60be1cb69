/* A fixed set of threads that all run one job and then wait for the next. */
#ifndef BB_BASE_THREAD_POOL_H
#define BB_BASE_THREAD_POOL_H

#include <beltbench/base.h>

/* Bytes to leave between what different threads write: a cache line, or a pair fetched as one. */
#define BB_CACHE_GAP 128

typedef struct bb_thread_pool bb_thread_pool;

typedef void (*bb_job)(void *context, uint32_t worker, uint32_t workers);

/* The caller is worker 0, so a pool of one starts no thread. Returns NULL on failure. */
bb_thread_pool *bb_thread_pool_create(const bb_allocator *allocator, uint32_t workers);
void bb_thread_pool_destroy(bb_thread_pool *pool);

/* Returns when `job` has run once for each worker; all that it wrote is then visible. The caller
 * may run several workers' shares in turn, so one share must never wait for another. */
void bb_thread_pool_run(bb_thread_pool *pool, bb_job job, void *context);

/* Returns where a worker's even share of `count` things starts. The next worker's start ends it. */
static inline size_t bb_share_start(size_t count, uint32_t worker, uint32_t workers) {
    return (size_t)((uint64_t)count * worker / workers);
}

#endif
