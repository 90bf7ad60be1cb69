/* The storage interface, which decides how a queue holds positions. distances.h, gap.c and
 * event/offsets.h each define it. The rules are compiled into each algorithm's file over these
 * calls, so that they exist once and yet cost no call through a pointer. */
#ifndef BB_TRANSPORT_ENGINE_STORAGE_H
#define BB_TRANSPORT_ENGINE_STORAGE_H

#include "transport/engine/queue.h"

enum {
    BB_NO_GUESS = UINT16_MAX
};

/* These three return a position, and the item that they name must exist. */
BB_HOT int32_t queue_first(const bb_queue *queue);
BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing);
BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing);
/* Returns the positions of the item at `spot` and the three behind it, which must exist. */
BB_HOT bb_four queue_four(const bb_queue *queue, bb_spot spot, int32_t spacing);
/* Finds the first item below `limit`. `guess` is an index to start from, or BB_NO_GUESS. */
BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing);
BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing);
static inline void queue_drop_last(bb_queue *queue, int32_t spacing);
BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing);
/* Inserts ahead of the item at `spot`, pushing it and those behind it back as far as needed. */
static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing);
/* Removes an item other than the first. */
static inline void queue_remove(bb_queue *queue, uint32_t index, int32_t spacing);
/* Pushes the first item back to `limit`, and those behind it as far as needed. */
static inline void queue_push_back(bb_queue *queue, int32_t limit, int32_t spacing);
/* Takes over a queue whose slots hold plain positions. */
static void queue_adopt(bb_queue *queue, int32_t spacing);

#endif
