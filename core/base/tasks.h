/* Work stealing: a job is cut into tasks, and a thread that finishes its own takes some from the
 * others. With fixed shares all would wait for the slowest core. A task stays with the thread that
 * last ran it, whose cache holds its data. */
#ifndef BB_BASE_TASKS_H
#define BB_BASE_TASKS_H

#include "base/thread_pool.h"

#define BB_MAX_TASKS 64

typedef struct bb_tasks bb_tasks;

/* `count` is from 1 to BB_MAX_TASKS, and `workers` is the size of the pool that will run them.
 * Returns NULL on failure. Free the result with bb_release. */
bb_tasks *bb_tasks_create(const bb_allocator *allocator, uint32_t count, uint32_t workers);

/* Calls job(context, task, count) once for each task, on the thread that has it. Returns when all
 * are done; all that they wrote is then visible. */
void bb_tasks_run(bb_tasks *tasks, bb_thread_pool *pool, bb_job job, void *context);

/* Like bb_tasks_run, but a thread that runs out of tasks steals some and keeps them. Use it when a
 * task takes longer than moving its data to another cache. */
void bb_tasks_run_and_balance(bb_tasks *tasks, bb_thread_pool *pool, bb_job job, void *context);

#endif
