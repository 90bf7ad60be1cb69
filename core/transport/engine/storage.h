/* What an algorithm supplies. The headers beside this one are written over these calls and compiled
 * into each algorithm's file, so that the rules exist once and yet cost no call through a pointer.
 */
#ifndef BB_TRANSPORT_ENGINE_STORAGE_H
#define BB_TRANSPORT_ENGINE_STORAGE_H

#include "transport/engine/queue.h"

enum {
    BB_NO_GUESS = UINT16_MAX
};

/* How a queue stores positions. Those that name an item need it to exist. */

BB_HOT int32_t queue_first(const bb_queue *queue);
BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing);
/* The position of the item behind the one at `spot`. */
BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing);
/* The first item whose position is below `limit`. `guess` is any index, or BB_NO_GUESS. */
BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing);
BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing);
static inline void queue_drop_last(bb_queue *queue, int32_t spacing);
BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing);
/* Inserts ahead of the item at `spot`, pushing it and those behind it back as far as needed. */
static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing);
/* Pushes the first item back to `limit`, and those behind it as far as needed. */
static inline void queue_push_back(bb_queue *queue, int32_t limit, int32_t spacing);
/* See bb_method.adopt. */
static void queue_adopt(bb_queue *queue, int32_t spacing);

#endif
