/* The items of one segment, front first, in a ring. A segment is a stretch of one chain at one
 * speed. Positions count from its start, and an algorithm decides how they are stored. */
#ifndef BB_TRANSPORT_ENGINE_QUEUE_H
#define BB_TRANSPORT_ENGINE_QUEUE_H

#include "base/geometry.h"

#include <string.h>

/* For the few steps that run once a hand-over, where a call costs as much as the step. */
#define BB_HOT static inline __attribute__((always_inline))
#define BB_APART static __attribute__((noinline)) /* to leave a loop its registers */
#define BB_SELDOM(condition) __builtin_expect(!!(condition), 0)

enum {
    BB_LONGEST_SEGMENT = 64000, /* so that a place fits 16 bits, with room to overshoot */
};

typedef struct bb_slot {
    uint16_t place; /* the algorithm's */
    uint16_t kind;
} bb_slot;

typedef struct bb_queue {
    bb_slot *slots;
    int32_t head; /* the algorithm's, as are `packed` and `mark` */
    uint16_t packed;
    uint16_t first, count;
    uint16_t capacity; /* one more than fit, so the ring never grows */
    uint16_t length, speed;
    int32_t mark;
    int32_t shortcut_reach; /* event: see make_at_start */
} bb_queue;

/* An item of a queue, or with `index` equal to the count, the place after the last. */
typedef struct bb_spot {
    uint32_t index;
    int32_t position;
} bb_spot;

static inline uint32_t bb_ring_wrap(const bb_queue *queue, uint32_t slot) {
    return slot < queue->capacity ? slot : slot - queue->capacity;
}

static inline bb_slot *bb_ring_at(const bb_queue *queue, uint32_t index) {
    return &queue->slots[bb_ring_wrap(queue, queue->first + index)];
}

static inline void bb_ring_drop_first(bb_queue *queue) {
    queue->first = (uint16_t)bb_ring_wrap(queue, queue->first + 1U);
    queue->count--;
}

static inline void bb_ring_append(bb_queue *queue, int32_t place, uint16_t kind) {
    bb_slot *slot = bb_ring_at(queue, queue->count);
    queue->count++;
    *slot = (bb_slot){(uint16_t)place, kind};
}

/* Copies `count` slots, from slot `from` on round the ring, each to the slot before it. */
static inline void bb_ring_shift_down(bb_queue *queue, uint32_t from, uint32_t count) {
    bb_slot *slots = queue->slots;
    while (count > 0) {
        const uint32_t piece = from > 0 ? (uint32_t)bb_min(count, queue->capacity - from) : 1;
        memmove(&slots[(from > 0 ? from : queue->capacity) - 1], &slots[from],
                piece * sizeof *slots);
        from = bb_ring_wrap(queue, from + piece);
        count -= piece;
    }
}

/* Copies the `count` slots that come before slot `end`, each to the slot after it. */
static inline void bb_ring_shift_up(bb_queue *queue, uint32_t end, uint32_t count) {
    bb_slot *slots = queue->slots;
    while (count > 0) {
        const uint32_t piece = end > 0 ? (uint32_t)bb_min(count, end) : 1;
        const uint32_t from = (end > 0 ? end : queue->capacity) - piece;
        memmove(&slots[bb_ring_wrap(queue, from + 1)], &slots[from], piece * sizeof *slots);
        end = from;
        count -= piece;
    }
}

/* Shifts whichever side has fewer items. */
static inline void bb_ring_insert(bb_queue *queue, uint32_t index, int32_t place, uint16_t kind) {
    if (index < queue->count - index) {
        bb_ring_shift_down(queue, queue->first, index);
        queue->first = (uint16_t)bb_ring_wrap(queue, queue->first + queue->capacity - 1U);
    } else {
        bb_ring_shift_up(queue, bb_ring_wrap(queue, queue->first + queue->count),
                         queue->count - index);
    }
    queue->count++;
    *bb_ring_at(queue, index) = (bb_slot){(uint16_t)place, kind};
}

#endif
