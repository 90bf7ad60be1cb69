/* The items of one segment, front first. A segment is a stretch of one chain at one
 * speed. Positions count from its start, and a storage (storage.h) decides how they are stored. */
#ifndef BB_TRANSPORT_ENGINE_QUEUE_H
#define BB_TRANSPORT_ENGINE_QUEUE_H

#include "internal/geometry.h"

#include <beltbench/transport.h>

#include <string.h>

/* BB_HOT is for the small steps of a hand-over, where a call would cost as much as the step.
 * BB_NOINLINE keeps a function out of a hot loop, which then has the registers to itself. */
#define BB_HOT static inline __attribute__((always_inline))
#define BB_NOINLINE static __attribute__((noinline))
#define BB_SELDOM(condition) __builtin_expect(!!(condition), 0)

enum {
    BB_LONGEST_SEGMENT = 64000, /* so that a place fits 16 bits, with room to overshoot */
};

typedef struct bb_slot {
    uint16_t place; /* where the item is, as the storage encodes it */
    uint16_t kind;
} bb_slot;

/* The items slide along a buffer, and are moved back to its start when they reach its end. It has
 * more slots than items fit, so that is seldom, and no index ever wraps. Fields that change
 * together lie apart, or the compiler updates them as a vector, which is slower. */
typedef struct bb_queue {
    bb_slot *items;
    int32_t head;    /* the first item's position, in the storages that keep it */
    uint16_t packed; /* in those, how many items at the front are known to be a spacing apart */
    uint16_t capacity;
    union {
        int32_t last; /* gap.c: the last item's position */
        struct {
            int32_t travel;     /* event/offsets.h: how far the belt has moved, modulo 2^16 */
            int32_t free_reach; /* event/catch_up.h: `head` meets nothing below this position */
        };
    };
    uint16_t count;
    uint16_t length;
    uint16_t spare; /* slots behind the last item */
    uint16_t speed;
} bb_queue;

/* An item of a queue, or with `index` equal to the count, the place after the last. */
typedef struct bb_spot {
    uint32_t index;
    int32_t position;
} bb_spot;

/* One number for each of four items in a row. Every common CPU has vectors of this width. */
typedef int32_t bb_four __attribute__((vector_size(4 * sizeof(int32_t))));

/* Returns the four slots from `index` on, each as one word. */
BB_HOT bb_four bb_four_slots(const bb_queue *queue, uint32_t index) {
    bb_four slots;
    memcpy(&slots, &queue->items[index], sizeof slots);
    return slots;
}

BB_HOT bb_four bb_four_places(const bb_queue *queue, uint32_t index) {
    const int32_t shift = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 16 : 0;
    return bb_four_slots(queue, index) >> shift & UINT16_MAX;
}

static inline uint32_t bb_slots_ahead(const bb_queue *queue) {
    return (uint32_t)(queue->capacity - queue->count - queue->spare);
}

static inline void bb_slots_drop_first(bb_queue *queue, uint32_t count) {
    queue->items += count;
    queue->count = (uint16_t)(queue->count - count);
}

static inline void bb_slots_drop_last(bb_queue *queue, uint32_t count) {
    queue->count = (uint16_t)(queue->count - count);
    queue->spare = (uint16_t)(queue->spare + count);
}

BB_HOT void bb_fetch_front(const bb_queue *queue) {
    __builtin_prefetch(queue->items);
}

BB_HOT void bb_fetch_back(const bb_queue *queue) {
    __builtin_prefetch(queue->items + queue->count);
}

/* Prefetches the slot at `index`, or the last one if `index` is beyond it. */
BB_HOT void bb_fetch_near(const bb_queue *queue, uint32_t index) {
    __builtin_prefetch(queue->items + bb_min(index, queue->count));
}

/* Moves the items to the start of the buffer. */
void bb_slots_rewind(bb_queue *queue);

static inline void bb_slots_append(bb_queue *queue, int32_t place, uint16_t kind) {
    if (BB_SELDOM(queue->spare == 0)) {
        bb_slots_rewind(queue);
    }
    queue->spare--;
    queue->items[queue->count++] = (bb_slot){(uint16_t)place, kind};
}

/* Inserts at `index` by shifting whichever side has fewer items, if it has room. */
static inline void bb_slots_insert(bb_queue *queue, uint32_t index, int32_t place, uint16_t kind) {
    const uint32_t behind = queue->count - index;
    if (index < behind && bb_slots_ahead(queue) > 0) {
        memmove(queue->items - 1, queue->items, index * sizeof(bb_slot));
        queue->items--;
    } else {
        if (BB_SELDOM(queue->spare == 0)) {
            bb_slots_rewind(queue);
        }
        memmove(&queue->items[index + 1], &queue->items[index], behind * sizeof(bb_slot));
        queue->spare--;
    }
    queue->count++;
    queue->items[index] = (bb_slot){(uint16_t)place, kind};
}

/* Removes the slot at `index` by shifting whichever side has fewer items. */
static inline void bb_slots_remove(bb_queue *queue, uint32_t index) {
    const uint32_t behind = queue->count - index - 1;
    if (index < behind) {
        memmove(queue->items + 1, queue->items, index * sizeof(bb_slot));
        bb_slots_drop_first(queue, 1);
    } else {
        memmove(&queue->items[index], &queue->items[index + 1], behind * sizeof(bb_slot));
        bb_slots_drop_last(queue, 1);
    }
}

#endif
