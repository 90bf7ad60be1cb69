/* Work cut into pieces, which a pool's threads take from each other. Even shares wait for the
 * slowest thread, and cores do differ: some are small, or share their units with another program.
 * A piece stays with the thread that last ran it, whose cache holds its data. */
#ifndef BB_BASE_PIECES_H
#define BB_BASE_PIECES_H

#include "base/thread_pool.h"

#define BB_MOST_PIECES 64

typedef struct bb_pieces bb_pieces;

/* `count` is from 1 to BB_MOST_PIECES, and `workers` is the size of the pool that will run them.
 * NULL on failure; bb_release frees it. */
bb_pieces *bb_pieces_create(const bb_allocator *allocator, uint32_t count, uint32_t workers);

/* Calls job(context, piece, count) once for each piece, on the thread that has it. Returns when all
 * are done; all that they wrote is then visible. */
void bb_pieces_run(bb_pieces *pieces, bb_thread_pool *pool, bb_job job, void *context);

/* The same, but a thread that runs out of pieces takes some from the others, and keeps them. For
 * jobs that take longer than moving their data to another cache does. */
void bb_pieces_run_and_balance(bb_pieces *pieces, bb_thread_pool *pool, bb_job job, void *context);

#endif
